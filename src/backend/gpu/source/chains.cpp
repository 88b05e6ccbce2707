#include "backend/gpu/source/chains.hpp"

#include "backend/gpu/source/montgomery_sum.hpp"
#include "backend/gpu/source/shaped_primes.hpp"

namespace parcurve::detail::gpu {
namespace {

Limbs whole_product(ChainWriter& w, const Limbs& a, const Limbs& b) {
  ProductSum sum(w, 2 * a.size() + 1);
  for (std::size_t i = 0; i < b.size(); ++i) sum.add_row(i, a, b[i]);
  return sum.low_limbs(2 * a.size());
}

/// Twice the products of different limbs, and the limbs' squares.
Limbs whole_square(ChainWriter& w, const Limbs& a) {
  const std::size_t size = 2 * a.size();
  ProductSum sum(w, size + 1);
  for (std::size_t i = 0; i + 1 < a.size(); ++i) sum.add_row(2 * i + 1, limbs_from(a, i + 1), a[i]);
  const Limbs once = sum.low_limbs(size);
  Limbs total = w.sum(once, once, size);
  w.add_squares(total, a);
  return total;
}

}  // namespace

std::vector<Limb> limbs_of(const mpz_class& n, std::size_t count) {
  const std::vector<Word> words = words_of(n, divide_up(count, 2));
  Limbs limbs(count);
  for (std::size_t i = 0; i < count; ++i)
    limbs[i] = Limb::constant(static_cast<std::uint32_t>(bits_at(words, 32 * i, 32)));
  return limbs;
}

mpz_class radix_of(const mpz_class& p) { return wraps_round(p) ? 1 : power_of_two(32 * limb_count(p)); }

Chain sum_chain(const mpz_class& p) {
  ChainWriter w(p, 2);
  return w.finished(reduced(w, p, w.sum(w.input(0), w.input(1), limb_count(p) + 1)));
}

Chain difference_chain(const mpz_class& p) {
  const std::size_t n = limb_count(p);
  ChainWriter w(p, 2);
  const Limbs difference = w.difference(w.input(0), w.input(1), n + 1);
  return w.finished(w.sum(difference, w.masked(limbs_of(p, n), difference[n]), n));
}

Chain half_chain(const mpz_class& p) {
  const std::size_t n = limb_count(p);
  ChainWriter w(p, 1);
  const Limb is_odd = w.low_difference({}, w.bit_and(w.input(0)[0], Limb::constant(1)));
  return w.finished(w.shifted_down(w.sum(w.input(0), w.masked(limbs_of(p, n), is_odd), n + 1), 1, n));
}

Chain product_chain(const mpz_class& p) {
  ChainWriter w(p, 2);
  if (has_shape(p)) return w.finished(reduced_by_shape(w, p, whole_product(w, w.input(0), w.input(1))));
  MontgomerySum sum(w, p);
  for (std::size_t i = 0; i < limb_count(p); ++i) {
    sum.add_row(i, w.input(0), w.input(1)[i]);
    sum.clear(i);
  }
  return w.finished(sum.result());
}

Chain square_chain(const mpz_class& p) {
  const std::size_t n = limb_count(p);
  ChainWriter w(p, 1);
  const Limbs a = w.input(0);
  if (has_shape(p)) return w.finished(reduced_by_shape(w, p, whole_square(w, a)));
  // Row i is limb i times itself and twice the limbs above it.
  const Limbs doubled = w.sum(a, a, n + 1);
  MontgomerySum sum(w, p);
  for (std::size_t i = 0; i < n; ++i) {
    Limbs factors{a[i]};
    if (i + 1 < n) {
      // This one limb of the double must not have the bit that limb i shifted into it.
      factors.push_back(w.bit_and(doubled[i + 1], Limb::constant(UINT32_MAX - 1)));
      factors.insert(factors.end(), doubled.begin() + static_cast<std::ptrdiff_t>(i + 2), doubled.end());
    }
    sum.add_row(2 * i, factors, a[i]);
    sum.clear(i);
  }
  return w.finished(sum.result());
}

}  // namespace parcurve::detail::gpu
