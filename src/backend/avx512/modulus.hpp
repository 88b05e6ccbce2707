#pragma once

#include <array>

#include "parcurve/support/words.hpp"

/// The plain data that IfmaField shares with its kernels.
///
/// A number is n limbs of 52 bits. It stands for itself if p has 248 to 256 bits and is just below a power of
/// two. Otherwise it is in Montgomery form, with R = 2^(52 n) > 16 p. It is *settled* when each limb is in
/// [0, 2^52) and the whole is below 1.5 p. Kernels take and give settled numbers. docs/derivations.md derives
/// the bounds.
///
/// IFMA reads unsigned factors, which rules out the signed, lazy limbs of the AVX2 kernels, so every sum is
/// reduced. 2^521 - 1 is in Montgomery form too, since that reduction takes two sums a limb.
namespace parcurve::detail {

inline constexpr int ifma_bits = 52;
inline constexpr Word ifma_mask = (Word{1} << ifma_bits) - 1;
inline constexpr std::size_t max_ifma_limbs = 12;
inline constexpr std::size_t max_ifma_subtrahends = 3;
/// x / p is estimated from x in units of 2^(k - ifma_estimate_bits), for a p of k bits.
inline constexpr int ifma_estimate_bits = 48;
/// The estimate's bits after the binary point.
inline constexpr int ifma_ratio_bits = 44;

constexpr std::size_t ifma_limbs_for(std::size_t bits) { return divide_up(bits + 4, ifma_bits); }

/// One limb of eight numbers.
struct alignas(64) Octet {
  std::array<Word, 8> lane;
};

/// What kernels may take for granted about a modulus.
struct IfmaShape {
  std::size_t limbs;
  /// p is a sum of limbs, each added, subtracted or zero. A subtracted one stands for a run of ones.
  std::uint32_t added = ~0U;
  std::uint32_t subtracted = 0;
  /// p is -1 modulo 2^52, and the limbs are those of p + 1.
  bool minus_one = false;
  /// p = 2^k - c for a small c, and numbers stand for themselves.
  bool wraps = false;
  /// p = 2^(52 (n - 1) + 1) - 1. A settled number's top limb is then 0, 1 or 2, so shifts can stand for its
  /// products.
  bool mersenne = false;

  bool operator==(const IfmaShape&) const = default;
};

/// Shapes that get kernels of their own. A prime takes the first that it fits, or else the dense one.
inline constexpr std::array special_ifma_shapes{
    IfmaShape{.limbs = 5, .wraps = true},           // 2^255 - 19, 2^256 - 2^32 - 977
    IfmaShape{4, 0x008, 0x02, true},                // 2^192 - 2^64 - 1
    IfmaShape{5, 0x010, 0x02, true},                // 2^256 - 2^224 - 2^96 + 2^64 - 1
    IfmaShape{5, 0x01a, 0x00, true},                // 2^256 - 2^224 + 2^192 + 2^96 - 1
    IfmaShape{5, 0x011, 0x02},                      // 2^224 - 2^96 + 1
    IfmaShape{8, 0x081, 0x06},                      // 2^384 - 2^128 - 2^96 + 2^32 - 1
    IfmaShape{9, 0x100, 0x10, true},                // 2^448 - 2^224 - 1
    IfmaShape{11, 0x400, 0x00, true, false, true},  // 2^521 - 1
};

struct IfmaModulus {
  using Limbs = std::array<Octet, max_ifma_limbs>;

  /// p must be odd, and fit max_ifma_limbs.
  explicit IfmaModulus(const mpz_class& p);

  /// log2 R, or 0 if numbers stand for themselves.
  std::size_t radix_bits() const { return shape.wraps ? 0 : ifma_bits * shape.limbs; }

  IfmaShape shape{};
  Limbs prime{};
  Limbs twice_prime{};
  /// (p + 1) / 2.
  Limbs half_above{};

  /// The sizes of the shape's limbs, and -1/p modulo 2^52.
  Limbs terms{};
  Octet minus_inverse{};
  /// The shifts that take the two top limbs to the estimate's units, and 4.75 p and 2^96 / p in those.
  Octet top_shift{}, next_shift{}, offset{}, reciprocal{};
  /// Lane i holds (5 - i) p, in signed limbs.
  Limbs multiples{};

  /// For p = 2^k - c: c, 2^(52 n) modulo p, how many bits of the top limb lie below 2^k, and their mask.
  Octet gap{}, wrap{}, top_bits{}, top_mask{};
  /// 5 p, with each limb no less than that of three settled numbers, or of a product not yet carried.
  Limbs bias{};
};

/// The same number, which must fit, in every lane.
IfmaModulus::Limbs ifma_limbs_of(const mpz_class& n);

}  // namespace parcurve::detail
