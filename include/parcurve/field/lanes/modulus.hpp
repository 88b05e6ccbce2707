#pragma once

#include <array>
#include <cstdint>

#include "parcurve/field/element_table.hpp"

/// The plain data that a lane field shares with the kernels of every instruction set.
///
/// A number is n signed limbs of 29 bits, in Montgomery form with R = 2^(29 n) > 2p. It is *settled* when
/// each limb is in [-2^28, 2^28] and the whole is within p/2 (1 + 2^-16) of zero. A sum or difference of w
/// settled numbers has *weight* w. Kernels take bounded weights and give settled numbers.
namespace parcurve::detail {

inline constexpr int limb_bits = 29;
inline constexpr std::int64_t limb_mask = (std::int64_t{1} << limb_bits) - 1;
inline constexpr std::int64_t half_limb = std::int64_t{1} << (limb_bits - 1);
inline constexpr std::size_t max_limbs = 20;

constexpr std::size_t limbs_for_bits(std::size_t bits) { return bits / limb_bits + 1; }

/// Whether a b - c is within a kernel's bounds, given the weights of a b and of c.
constexpr bool weights_fit(std::size_t limbs, std::size_t product, std::size_t subtrahend) {
  // In units of 2^56, a column holds the limb products, 2 for each fold and 8 for the last step.
  const bool columns_fit = limbs * product + 2 * (limbs - 1) + 8 < 128;
  // The last step's quotient must fit 32 bits, so the unreduced result stays below 3.5 p.
  const bool quotient_fits = product + 4 * subtrahend <= 23;
  return columns_fit && quotient_fits;
}

/// One limb of four numbers.
struct alignas(32) Quad {
  std::array<std::int64_t, 4> lane;
};

/// Which limbs of the two reduction constants may be nonzero. Kernels skip the others.
struct LaneShape {
  std::size_t limbs;
  std::uint32_t fold = ~0U;
  std::uint32_t prime = ~0U;

  constexpr bool covers(const LaneShape& other) const {
    return limbs == other.limbs && (other.fold & ~fold) == 0 && (other.prime & ~prime) == 0;
  }
};

struct LaneModulus {
  /// 2^-29 modulo p, within p/2 of zero: a low limb times this replaces that limb, one place up.
  std::array<Quad, max_limbs> fold{};
  std::array<Quad, max_limbs> prime{};
  /// -1/p modulo 2^29.
  Quad minus_inverse{};
  /// -2^(28 + estimate_shift) over p's value in units of its top limb.
  Quad reciprocal{};
  Quad estimate_shift{};
  LaneShape shape{};
};

inline Quad broadcast(std::int64_t value) { return {{value, value, value, value}}; }

/// Writes n in balanced limbs and gives a bit for each that is not zero.
inline std::uint32_t split_balanced(mpz_class n, std::span<Quad> limbs) {
  std::uint32_t nonzero = 0;
  for (std::size_t i = 0; i < limbs.size(); ++i) {
    const mpz_class limb = i + 1 < limbs.size() ? mpz_class(((n + half_limb) & limb_mask) - half_limb) : n;
    limbs[i] = broadcast(limb.get_si());
    if (limb != 0) nonzero |= 1U << i;
    n = (n - limb) >> limb_bits;
  }
  return nonzero;
}

inline mpz_class centred_residue(const mpz_class& n, const mpz_class& p) {
  return residue(n + p / 2, p) - p / 2;
}

inline LaneModulus make_lane_modulus(const mpz_class& p) {
  const std::size_t limbs = limbs_for_bits(bit_length(p));
  const std::size_t shift = bit_length(p) - limb_bits * (limbs - 1) + 1;
  const mpz_class fold = centred_residue(inverse_vartime(power_of_two(limb_bits), p), p);
  LaneModulus m;
  m.shape = {limbs, split_balanced(fold, std::span(m.fold).first(limbs)),
             split_balanced(p, std::span(m.prime).first(limbs))};
  m.minus_inverse = broadcast(static_cast<std::int64_t>(negated_inverse(words_of(p, 1)[0]) & limb_mask));
  m.reciprocal = broadcast(-mpz_class(power_of_two(bit_length(p) + limb_bits) / p).get_si());
  m.estimate_shift = broadcast(static_cast<std::int64_t>(shift));
  return m;
}

/// For assertions: it branches on the limbs.
inline bool is_settled(const Quad* numbers, std::size_t groups, const LaneModulus& m) {
  const std::size_t limbs = m.shape.limbs;
  for (std::size_t lane = 0; lane < 4 * groups; ++lane) {
    double value = 0;
    double prime = 0;
    for (std::size_t j = limbs; j-- > 0;) {
      const std::int64_t limb = numbers[lane / 4 * limbs + j].lane[lane % 4];
      if (limb < -half_limb || limb > half_limb) return false;
      value = value * (1 << limb_bits) + double(limb);
      prime = prime * (1 << limb_bits) + double(m.prime[j].lane[0]);
    }
    if (2 * std::max(value, -value) > prime * (1 + 0x1p-16)) return false;
  }
  return true;
}

/// In each lane, a sum of the same source numbers with that lane's own small factors.
struct LaneSum {
  static constexpr std::size_t max_weight = 100;
  struct Term {
    Quad factors;
    std::size_t source;
  };
  const Term* terms;
  std::size_t count;
  bool settle;
};

/// The operations of one instruction set for one shape. An argument is `groups` numbers of four lanes each,
/// back to back, and an output may be one of the inputs.
struct LaneKernels {
  using Product = void(Quad* out, const Quad* a, const Quad* b, const Quad* c, std::size_t groups,
                       const LaneModulus& m);
  using Linear = void(Quad* out, const Quad* a, const Quad* b, std::size_t limbs);

  Product* multiply;  ///< a b - c; c may be null.
  Product* square;    ///< a a - c; c may be null.
  Product* settle;    ///< c.
  /// One group. A source points at the lowest limb of one lane of a settled number.
  void (*combine)(Quad* out, const LaneSum& sum, const std::int64_t* const* sources, const LaneModulus& m);
  /// From here on, two groups.
  Linear* add;
  Linear* subtract;
  /// out = a in the lanes whose mask is all ones.
  void (*blend)(Quad* out, const Quad* a, const std::uint32_t* masks, std::size_t limbs);
  /// Reads two groups from a table by a masked scan. The table has a row of `entries` quads for each limb,
  /// and it and `index` hold the first group in the low half of each slot and the second in the high half.
  void (*scan)(Quad* out, const Quad* table, const Quad* index, std::size_t entries, std::size_t limbs);
};

}  // namespace parcurve::detail
