#include "backend/gpu/source/shaped_primes.hpp"

#include <optional>

namespace parcurve::detail::gpu {
namespace {

/// A number as a sum of these, each of which is 2^(32 place) or its opposite.
struct Power {
  std::size_t place;
  bool is_negative;
};
using Powers = std::vector<Power>;

/// The powers of p + 1, from the highest. Nothing if they are so many, or the lowest so low, that multiplying
/// would be cheaper.
std::optional<Powers> powers_above(const mpz_class& p) {
  constexpr std::size_t most = 4;
  Powers powers;
  mpz_class n = p + 1;
  for (std::size_t place = 0; n != 0; ++place, n >>= 32) {
    while (residue(n, power_of_two(32)) != 0) {
      if (powers.size() == most || place < 2) return std::nullopt;
      powers.insert(powers.begin(), {place, test_bit(n, 31)});
      n += powers.front().is_negative ? 1 : -1;
    }
  }
  return powers;
}

/// Puts a number in the first of the rows that has only zeros there. Each further row costs an addition.
void place_in_rows(std::vector<Limbs>& rows, const Limbs& a, std::size_t at, std::size_t size) {
  const auto has_room = [&](const Limbs& row) {
    return std::ranges::all_of(std::span(row).subspan(at, a.size()), [](Limb limb) { return limb.is(0); });
  };
  auto row = std::ranges::find_if(rows, has_room);
  if (row == rows.end()) row = rows.emplace(row, size);
  std::ranges::copy(a, &(*row)[at]);
}

/// Montgomery's reduction, several limbs at a time. The prime's low limbs are all ones, so the quotient that
/// clears as many limbs of a number is those limbs themselves.
Limbs reduced_by_powers(ChainWriter& w, const mpz_class& p, const Limbs& product) {
  const std::size_t n = limb_count(p);
  const Powers powers = *powers_above(p);
  // It starts from the low limbs, which would draw every row of the product forward.
  w.join_runs();
  Limbs low = limbs_below(product, n);
  for (std::size_t left = n; left > 0;) {
    const std::size_t step = std::min(left, powers.back().place);
    left -= step;
    const Limbs quotient = limbs_below(low, step);
    std::vector<Limbs> added{limbs_below(limbs_from(low, step), n)}, subtracted;
    for (const auto [place, is_negative] : powers)
      place_in_rows(is_negative ? subtracted : added, quotient, place - step, n);
    low = {};
    for (const Limbs& row : added) low = w.sum(low, row, n);
    for (const Limbs& row : subtracted) low = w.difference(low, row, n);
  }
  return reduced(w, p, w.sum(low, limbs_from(product, n), n + 1));
}

/// The prime is 2 to its length, less this.
mpz_class gap_of(const mpz_class& p) { return power_of_two(bit_length(p)) - p; }

/// The low `size` limbs of `total` plus a times a constant of two limbs.
Limbs plus_product(ChainWriter& w, const Limbs& total, const Limbs& a, const mpz_class& constant,
                   std::size_t size) {
  ProductSum sum(w, size + 2);
  std::ranges::copy(total, sum.totals[0].begin());
  const Limbs factors = limbs_of(constant, 2);
  if (factors[1].is(1)) std::ranges::copy(a, sum.totals[1].begin() + 1);
  for (std::size_t i = 0; i < (factors[1].value > 1 ? 2 : 1); ++i) sum.add_row(i, a, factors[i]);
  return sum.low_limbs(size);
}

Limbs reduced_by_wrapping(ChainWriter& w, const mpz_class& p, const Limbs& product) {
  const std::size_t n = limb_count(p);
  const std::size_t bits = bit_length(p);
  const std::size_t spare_bits = 32 * n - bits;
  const mpz_class gap = gap_of(p);
  const auto low_bits = [&](Limbs a) {
    a.resize(n);
    a.back() = w.bit_and(a.back(), Limb::constant(UINT32_MAX >> spare_bits));
    return a;
  };
  const Limbs folded =
      plus_product(w, limbs_below(product, n), limbs_from(product, n), gap << spare_bits, n + 2);
  // Folding the top again leaves less than 2p. With the gap added, that reaches 2^bits if it is p or more.
  const std::size_t top_bits = bit_length(gap + power_of_two(spare_bits));
  const Limbs top = w.shifted_down(folded, bits, divide_up(top_bits, 32));
  const Limbs excess = plus_product(w, limbs_of(gap, 2), top, gap, divide_up(top_bits + bit_length(gap), 32));
  const Limbs raised = w.sum(low_bits(folded), excess, n + 1);
  const Limb was_below = w.low_difference(w.shifted_down(raised, bits, 1)[0], Limb::constant(1));
  return w.difference(low_bits(raised), w.masked(limbs_of(gap, 2), was_below), n);
}

}  // namespace

bool wraps_round(const mpz_class& p) {
  const std::size_t spare_bits = 32 * limb_count(p) - bit_length(p);
  return limb_count(p) >= 4 && bit_length(gap_of(p)) + spare_bits <= 40;
}

bool has_shape(const mpz_class& p) { return wraps_round(p) || powers_above(p).has_value(); }

Limbs reduced_by_shape(ChainWriter& w, const mpz_class& p, const Limbs& product) {
  return wraps_round(p) ? reduced_by_wrapping(w, p, product) : reduced_by_powers(w, p, product);
}

}  // namespace parcurve::detail::gpu
