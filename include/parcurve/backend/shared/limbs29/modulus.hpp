#pragma once

#include <array>
#include <cstdint>

#include "parcurve/support/words.hpp"

/// The plain data that a lane field shares with the kernels of every instruction set.
///
/// A number is n signed limbs of 29 bits. It stands for itself if p is just below a power of two. Otherwise
/// it is in Montgomery form, with R = 2^(29 n) > 32 p. It is *settled* when its limbs, or their opposites,
/// are in [-2^28, 2^28), and the whole is within 0.95 p of zero. A sum or difference of w settled numbers
/// has *weight* w. Kernels take bounded weights and give settled numbers. docs/derivations.md derives the
/// bounds.
///
/// The limbs are signed and balanced so that a difference needs no bias, and one number bounds both the limbs
/// and the value. They are integers because three designs on floating-point FMA (24-bit limbs, plain or
/// scaled, and split 48-bit products) were all slower: there a carry takes four slow steps.
namespace parcurve::detail {

inline constexpr int limb_bits = 29;
inline constexpr std::int64_t limb_mask = (std::int64_t{1} << limb_bits) - 1;
inline constexpr std::int64_t half_limb = std::int64_t{1} << (limb_bits - 1);
inline constexpr std::size_t max_limbs = 20;
inline constexpr std::size_t karatsuba_limbs = 14;
/// Two independent groups of four lanes let the CPU overlap their carry chains.
inline constexpr std::size_t lane_groups = 2;

/// Keeps a column nonnegative, so that a logical shift can carry it. Each carry hands on 2^34 of it.
inline constexpr std::uint64_t first_bias = std::uint64_t{1} << 63;
inline constexpr std::uint64_t next_bias = first_bias - (first_bias >> limb_bits);
/// Also rounds the carry to the nearest, which leaves a balanced limb.
inline constexpr std::uint64_t limb_bias = next_bias + half_limb;

constexpr std::size_t limbs_for_bits(std::size_t bits) { return divide_up(bits + 5, limb_bits); }

/// Whether a b - c is within a kernel's bounds, given the weights of a b and of c.
constexpr bool weights_fit(std::size_t limbs, std::size_t product, std::size_t subtrahend) {
  // A column must stay below 2^63. In units of 2^56, it holds `limbs` products of up to `product` each, 2 for
  // each fold (2^29 by 2^28), and 8 for the last step (2^31 by 2^28). The unit left over covers the carries.
  const bool columns_fit = limbs * product + 2 * (limbs - 1) + 8 < 128;
  // The reduction leaves up to 0.75 p. a b / R adds 0.95^2 p / 32 for each unit of weight: 0.948 p for 7.
  const bool settles = product <= 7;
  // The last quotient is up to (0.75 + 0.95 subtrahend) 2^29, and a factor must be below 2^31.
  const bool quotient_fits = subtrahend <= 3;
  // Karatsuba's factors are differences of two limbs, below 2^29 for each unit of weight.
  const bool halves_fit = limbs < karatsuba_limbs || product <= 4;
  return columns_fit && settles && quotient_fits && halves_fit;
}

/// For p of k bits, x / p is estimated as x / 2^(k - estimate_bits) times 2^(k + 29) / p. Both factors must
/// be below 2^31, which allows any x below 64 p.
inline constexpr int estimate_bits = 25;
/// The estimate's bits after the binary point.
inline constexpr int ratio_bits = estimate_bits + limb_bits;

/// One limb of four numbers.
struct alignas(32) Quad {
  std::array<std::int64_t, 4> lane;
};

inline Quad broadcast(std::uint64_t value) {
  const auto slot = static_cast<std::int64_t>(value);
  return {{slot, slot, slot, slot}};
}

/// What kernels may take for granted about a modulus.
struct LaneShape {
  std::size_t limbs;
  /// Which limbs of the two Montgomery constants may be nonzero.
  std::uint32_t fold = ~0U;
  std::uint32_t prime = ~0U;
  /// p is -1 modulo 2^29.
  bool minus_one = false;
  /// If not zero, p = 2^k - c for a c of this many small limbs, and numbers stand for themselves.
  std::size_t wrap = 0;

  bool operator==(const LaneShape&) const = default;
  constexpr bool covers(const LaneShape& other) const {
    if (limbs != other.limbs) return false;
    return wrap != 0
               ? wrap == other.wrap
               : (other.fold & ~fold) == 0 && (other.prime & ~prime) == 0 && minus_one == other.minus_one;
  }
};

inline constexpr std::size_t max_wrap_limbs = 2;

/// Shapes that get kernels of their own. Any prime that one of them covers uses it.
inline constexpr std::array special_shapes{
    LaneShape{.limbs = 9, .wrap = 1},     // 2^255 - 19
    LaneShape{.limbs = 9, .wrap = 2},     // 2^256 - 2^32 - 977
    LaneShape{.limbs = 18, .wrap = 1},    // 2^521 - 1
    LaneShape{7, 0x22, 0x45, true},       // 2^192 - 2^64 - 1
    LaneShape{8, 0x44, 0x89},             // 2^224 - 2^96 + 1
    LaneShape{9, 0xe4, 0x1c9, true},      // 2^256 - 2^224 + 2^192 + 2^96 - 1
    LaneShape{9, 0xc6, 0x18d, true},      // 2^256 - 2^224 - 2^96 + 2^64 - 1
    LaneShape{14, 0x100d, 0x201b, true},  // 2^384 - 2^128 - 2^96 + 2^32 - 1
    LaneShape{16, 0x4040, 0x8081, true},  // 2^448 - 2^224 - 1
};

struct LaneModulus {
  /// One of special_shapes, or the dense shape.
  LaneShape shape{};
  std::array<Quad, max_limbs> prime{};
  /// 2^(k + 29) / p, and the shift that takes two top limbs to units of 2^(k - estimate_bits).
  Quad reciprocal{};
  Quad estimate_shift{};
  /// The first values of the result's n columns, then the least quotient of the last Montgomery step.
  std::array<Quad, max_limbs + 1> starts{};

  /// 2^-29 modulo p, within p/2 of zero: a low limb times this replaces that limb, one place up.
  std::array<Quad, max_limbs> fold{};
  /// -1/p modulo 2^29.
  Quad minus_inverse{};

  /// For p = 2^k - c: the limbs of c, then of 2^(29 n - k) c, then of 8 times that.
  std::array<Quad, max_wrap_limbs> gap{}, wrap{}, wrap_high{};
  /// The top limb's share of the k bits, and the biases of that part and of the rest.
  Quad top_bits{}, top_mask{}, leading_bias{}, top_bias{}, excess_bias{};

  /// A number stands for itself over 2 to this power.
  std::size_t radix_bits() const { return shape.wrap != 0 ? 0 : limb_bits * shape.limbs; }
};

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

/// The special shape that covers this one, or else the dense one.
inline LaneShape kernel_shape(const LaneShape& own) {
  const auto* special = std::find_if(special_shapes.begin(), special_shapes.end(),
                                     [&](const LaneShape& shape) { return shape.covers(own); });
  return special != special_shapes.end() ? *special : LaneShape{own.limbs};
}

/// Sets the shape and constants for p = 2^k - c, or says that p does not suit them.
inline bool prepare_wrapping(const mpz_class& p, LaneModulus& m) {
  const mpz_class gap = power_of_two(bit_length(p)) - p;
  const std::size_t top_bits = bit_length(p) % limb_bits;
  m.shape =
      kernel_shape({.limbs = bit_length(p) / limb_bits + 1, .wrap = divide_up(bit_length(gap), limb_bits)});
  // The last carry, up to 2^6, must be small beside the top limb.
  if (m.shape.wrap == 0 || top_bits < 16) return false;
  for (std::size_t j = 0; j < m.shape.wrap; ++j) {
    const Word limb = mpz_class(gap >> (limb_bits * j) & limb_mask).get_ui();
    const Word wrap = limb << (limb_bits - top_bits);
    // Then what wraps into a column is within its share of weights_fit.
    if (wrap >= 1U << 24) return false;
    m.gap[j] = broadcast(limb);
    m.wrap[j] = broadcast(wrap);
    m.wrap_high[j] = broadcast(wrap << (32 - limb_bits));
  }
  m.top_bits = broadcast(top_bits);
  m.top_mask = broadcast((Word{1} << top_bits) - 1);
  m.top_bias = broadcast((Word{1} << (top_bits - 1)) + (first_bias >> limb_bits));
  m.excess_bias = broadcast(first_bias >> (top_bits + limb_bits));
  m.leading_bias = broadcast((Word{1} << (top_bits - 1)) - half_limb + (first_bias >> (2 * limb_bits)));
  return true;
}

inline LaneModulus make_lane_modulus(const mpz_class& p) {
  const std::size_t bits = bit_length(p);
  LaneModulus m;
  const bool wraps = prepare_wrapping(p, m);
  const std::size_t limbs = wraps ? m.shape.limbs : limbs_for_bits(bits);
  const mpz_class fold = centred_residue(inverse_vartime(power_of_two(limb_bits), p), p);
  const LaneShape own{limbs, split_balanced(fold, std::span(m.fold).first(limbs)),
                      split_balanced(p, std::span(m.prime).first(limbs)), (p & limb_mask) == limb_mask};
  if (!wraps) m.shape = kernel_shape(own);
  m.minus_inverse = broadcast(negated_inverse(words_of(p, 1)[0]) & limb_mask);
  m.reciprocal = broadcast(mpz_class(power_of_two(bits + limb_bits) / p).get_ui());
  m.estimate_shift = broadcast(bits + 2 * limb_bits - estimate_bits - limb_bits * limbs);
  m.starts.fill(broadcast(limb_bias));
  // The last fold adds from none to all of `fold`, and the quotient from none to all of p: centre both.
  m.starts[limbs] = broadcast(-mpz_class(half_limb + fold * half_limb / p).get_si());
  return m;
}

/// For PARCURVE_CHECK: it branches on the limbs.
inline bool is_settled(const Quad* numbers, std::size_t groups, const LaneModulus& m) {
  const std::size_t limbs = m.shape.limbs;
  for (std::size_t lane = 0; lane < 4 * groups; ++lane) {
    double value = 0;
    double prime = 0;
    std::int64_t at_end = 0;
    for (std::size_t j = limbs; j-- > 0;) {
      const std::int64_t limb = numbers[lane / 4 * limbs + j].lane[lane % 4];
      if (limb < -half_limb || limb > half_limb || limb * at_end == -half_limb * half_limb) return false;
      if (std::abs(limb) == half_limb) at_end = limb;
      value = value * (1 << limb_bits) + double(limb);
      prime = prime * (1 << limb_bits) + double(m.prime[j].lane[0]);
    }
    if (std::max(value, -value) > 0.95 * prime) return false;
  }
  return true;
}

}  // namespace parcurve::detail
