// Euclid's algorithm on N and k, stopped halfway, in Lehmer's manner: a run of steps is found on
// approximations, and then applied to the whole numbers at once.
//
// Floating point only chooses the steps. Any integer combination of pairs (u, v) with u = v k is such a pair,
// and the combinations are exact, so an error of rounding can cost length, but never make an answer wrong.
#include "protocol/signatures/short_fraction.hpp"

#include <bit>
#include <cmath>

namespace parcurve::detail {
namespace {

/// Four words of two's complement.
using Signed256 = std::array<Word, 4>;

Word sign_mask(const Signed256& a) { return static_cast<Word>(static_cast<std::int64_t>(a[3]) >> 63); }

/// To some 50 bits.
double approximately(const Signed256& a) {
  // The words are read as signed, since those convert in one instruction. Each takes the sign of the one
  // below.
  double sum = 0;
#pragma GCC unroll 4
  for (std::size_t j = 4; j-- > 0;)
    sum = sum * 0x1p64 + static_cast<double>(static_cast<std::int64_t>(a[j])) +
          (j > 0 ? static_cast<int>(a[j - 1] >> 63) : 0);
  return sum;
}

/// -a if the mask is all ones.
Signed256 negated_if(Word mask, Signed256 a) {
  DoubleWord carry = mask & 1;
#pragma GCC unroll 4
  for (Word& word : a) {
    carry += word ^ mask;
    word = static_cast<Word>(carry);
    carry >>= 64;
  }
  return a;
}

/// f a + g b, for factors below 2^62 in size. It clears `fits` if that overflows.
[[gnu::always_inline]] inline Signed256 combination(std::int64_t f, const Signed256& a, std::int64_t g,
                                                    const Signed256& b, bool& fits) {
  // A word is read as signed, and the next makes up for it, since one instruction then gives each product.
  Signed256 sum;
  SignedDoubleWord carry = 0;
#pragma GCC unroll 4
  for (std::size_t j = 0; j < 4; ++j) {
    const auto x = static_cast<std::int64_t>(a[j]);
    const auto y = static_cast<std::int64_t>(b[j]);
    carry += SignedDoubleWord{f} * x + SignedDoubleWord{g} * y;
    sum[j] = static_cast<Word>(carry);
    carry = static_cast<std::int64_t>(carry >> 64) + (j < 3 ? (f & x >> 63) + (g & y >> 63) : 0);
  }
  fits &= static_cast<Word>(carry) == sign_mask(sum);
  return sum;
}

struct Fraction {
  Signed256 u, v;
};

/// Two fractions for one k, of which every other is a combination.
struct Basis {
  std::array<Fraction, 2> rows;
  bool is_exact = true;

  Fraction combined(double f, double g) {
    is_exact &= std::abs(f) < 0x1p60 && std::abs(g) < 0x1p60;
    if (!is_exact) return {};
    const auto whole = [](double factor) { return static_cast<std::int64_t>(factor); };
    return {combination(whole(f), rows[0].u, whole(g), rows[1].u, is_exact),
            combination(whole(f), rows[0].v, whole(g), rows[1].v, is_exact)};
  }
};

/// Each division waits for the last, so several bases take their steps side by side.
constexpr std::size_t bases_at_once = 16;
using TwoDoubles = double __attribute__((vector_size(16)));

/// For two bases: one row's numerator, roughly, and that row as a combination of those at the start of the
/// run.
struct RoughRow {
  TwoDoubles u;
  std::array<TwoDoubles, 2> factors;
};

using TwoMasks = decltype(TwoDoubles{} < TwoDoubles{});

/// Zero where the mask is. Without SSE4, a compiler makes branches of a conditional.
TwoDoubles masked(TwoDoubles a, TwoMasks mask) {
  return std::bit_cast<TwoDoubles>(std::bit_cast<TwoMasks>(a) & mask);
}
TwoDoubles size_of(TwoDoubles a) { return masked(a, TwoMasks{} + INT64_MAX); }

/// Takes the nearest multiple of `by` from the row, unless by's numerator is short enough, or the factors
/// would pass the half of a double's bits that can be trusted. A first step may pass that. Gives the
/// multiples' sizes.
[[gnu::always_inline]] inline TwoDoubles take_step(RoughRow& row, const RoughRow& by, double short_enough) {
  constexpr double rounder = 0x1.8p52;
  const TwoDoubles divisor = by.u + masked(TwoDoubles{} + 0x1p400, size_of(by.u) < short_enough);
  const TwoDoubles nearest = row.u / divisor + rounder - rounder;
  const TwoDoubles weight = size_of(by.factors[0]) + size_of(by.factors[1]);
  const TwoDoubles limit = 0x1p26 + masked(TwoDoubles{} + 0x1p50, weight == 1);
  const TwoDoubles quotient = masked(nearest, size_of(nearest) * weight < limit);
  row.u -= quotient * by.u;
  for (std::size_t j = 0; j < 2; ++j) row.factors[j] -= quotient * by.factors[j];
  return size_of(quotient);
}

/// Takes one run of steps on each basis, and says whether there were any.
bool take_run(std::span<Basis> bases, double short_enough) {
  std::array<std::array<RoughRow, 2>, bases_at_once / 2> room;
  const std::span rough = std::span(room).first(divide_up(bases.size(), 2));
  std::ranges::fill(rough, std::array<RoughRow, 2>{});
  for (std::size_t i = 0; i < bases.size(); ++i) {
    for (std::size_t row = 0; row < 2; ++row) {
      rough[i / 2][row].u[i % 2] = approximately(bases[i].rows[row].u);
      rough[i / 2][row].factors[row][i % 2] = 1;
    }
  }
  // A step gains a bit at least, so a run is over before this.
  constexpr std::size_t most_rounds = 20;
  std::size_t rounds = 0;
  for (; rounds < most_rounds; ++rounds) {
    TwoDoubles taken{};
    for (auto& rows : rough) taken += take_step(rows[0], rows[1], short_enough);
    for (auto& rows : rough) taken += take_step(rows[1], rows[0], short_enough);
    if (taken[0] + taken[1] == 0) break;
  }
  for (std::size_t i = 0; rounds != 0 && i < bases.size(); ++i) {
    const auto row = [&](std::size_t j) {
      return bases[i].combined(rough[i / 2][j].factors[0][i % 2], rough[i / 2][j].factors[1][i % 2]);
    };
    bases[i].rows = {row(0), row(1)};
  }
  return rounds != 0;
}

/// The row with the short numerator. If its v must be odd and is not, the other's is, so that row is
/// shortened by this one instead.
std::optional<Fraction> shortest_of(Basis basis, bool needs_odd) {
  auto& [first, other] = basis.rows;
  if (std::abs(approximately(other.u)) < std::abs(approximately(first.u))) std::swap(first, other);
  Fraction found = first;
  if (needs_odd && first.v[0] % 2 == 0) {
    const double u = approximately(first.u);
    const double v = approximately(first.v);
    const double along = (u * approximately(other.u) + v * approximately(other.v)) / (u * u + v * v + 1);
    found = basis.combined(-std::round(along), 1);
  }
  const bool is_short = std::abs(approximately(found.u)) + std::abs(approximately(found.v)) < 0x1p199;
  const bool is_usable = needs_odd ? found.v[0] % 2 == 1 : found.v != Signed256{};
  return basis.is_exact && is_short && is_usable ? std::optional(found) : std::nullopt;
}

}  // namespace

ShortFractions::ShortFractions(const PublicScalars& k, const mpz_class& modulus)
    : numerators(k.size(), 4), denominators(k.size(), 4), is_negative(k.size()) {
  const std::vector<Word> n = words_of(modulus, 4);
  const double short_enough = std::sqrt(modulus.get_d());
  const auto whole = [&](std::size_t i) { return Fraction{{k[i][0], k[i][1], k[i][2], k[i][3]}, {1}}; };
  for (std::size_t first = 0; first < k.size(); first += bases_at_once) {
    const std::size_t count = std::min(bases_at_once, k.size() - first);
    std::array<Basis, bases_at_once> bases{};
    for (std::size_t i = 0; i < count; ++i) {
      // N - k fits a signed number where N may not. If it does not either, k is short already.
      Fraction rest{{}, negated_if(~Word{0}, {1})};
      mpn_sub_n(rest.u.data(), n.data(), k[first + i].data(), 4);
      bases[i] = {{rest, whole(first + i)}, sign_mask(rest.u) == 0};
    }
    // A run gains some 22 bits.
    constexpr std::size_t most_runs = 16;
    for (std::size_t run = 0; run < most_runs && take_run(std::span(bases).first(count), short_enough);)
      ++run;
    for (std::size_t i = 0; i < count; ++i) {
      const auto [u, v] = shortest_of(bases[i], n[0] % 2 == 0).value_or(whole(first + i));
      is_negative[first + i] = (sign_mask(u) ^ sign_mask(v)) & 1;
      std::ranges::copy(negated_if(sign_mask(u), u), numerators[first + i].begin());
      std::ranges::copy(negated_if(sign_mask(v), v), denominators[first + i].begin());
    }
  }
}

}  // namespace parcurve::detail
