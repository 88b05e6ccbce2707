#pragma once

#include "parcurve/backend/portable/carryless.hpp"
#include "parcurve/backend/portable/four_words.hpp"
#include "parcurve/backend/portable/limbs29.hpp"
#include "parcurve/backend/portable/montgomery.hpp"
#include "parcurve/backend/shared/kernels_of.hpp"

/// The members are templates, so that a kernel is compiled only where a field can need it.
template <>
struct parcurve::detail::KernelsOf<parcurve::Backend::portable> {
  static constexpr Backend owner = Backend::portable;

  template <std::size_t MaxWords>
  static WordKernels words(std::span<const Word> p) {
    return portable_word_kernels<MaxWords>(p.size());
  }

  template <std::size_t MaxLimbs>
  static LaneKernels lanes(const LaneShape& shape) {
    return portable::limbs29::looped_kernels(shape);
  }

  template <std::size_t MaxUnrolledWords>
  static ClmulKernels carryless(const ClmulModulus& /*m*/, std::size_t /*lane_count*/) {
    return portable::carryless::kernels<0, 0>();
  }
};
