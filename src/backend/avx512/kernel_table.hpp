#pragma once

#include <array>

#include "parcurve/backend/shared/operands.hpp"
#include "parcurve/support/choice.hpp"
#include "parcurve/support/words.hpp"

/// How IfmaField calls the kernels of the CPU or, in tests, of a model of it.
namespace parcurve::detail {

inline constexpr int ifma_bits = 52;
inline constexpr Word ifma_mask = (Word{1} << ifma_bits) - 1;
inline constexpr std::size_t max_ifma_limbs = 12;

/// One limb of eight numbers.
struct alignas(64) Octet {
  std::array<Word, 8> lane;
};

struct IfmaModulus {
  std::array<Octet, max_ifma_limbs> prime;
  Octet minus_inverse;
};

/// An output may be an input.
struct IfmaKernels {
  using Binary = void(Octet* out, const Octet* a, const Octet* b, const IfmaModulus& m);
  Binary* multiply;
  Binary* add;
  Binary* subtract;
  void (*blend)(Octet* out, const Octet* a, const Octet& masks, std::size_t limbs);
  /// Each lane's entry, of those that lie `stride` limbs apart.
  void (*scan)(Octet* out, const Octet* table, std::size_t stride, const Octet& index, std::size_t entries);
};

}  // namespace parcurve::detail
