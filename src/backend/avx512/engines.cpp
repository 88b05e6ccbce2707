#include "backend/avx512/engines.hpp"

#include "backend/avx512/field.hpp"
#include "backend/avx512/instructions.hpp"
#include "engine/prime_engine.hpp"

namespace parcurve::detail {

std::unique_ptr<const Engine> make_ifma_engine(const CurveParameters& curve,
                                               IfmaKernels (*kernels)(std::size_t)) {
  static_assert(IfmaField<576>::lanes == row_of(Backend::avx512).lanes);
  constexpr std::size_t affine_from = 128;
#ifdef PARCURVE_LOOPED_KERNELS
  return make_prime_engine<IfmaField, 576>(curve, affine_from, kernels);
#else
  return make_prime_engine<IfmaField, 260, 576>(curve, affine_from, kernels);
#endif
}

template <>
std::unique_ptr<const Engine> make_engine<Backend::avx512>([[maybe_unused]] const CurveParameters& curve,
                                                           [[maybe_unused]] Width width) {
#ifdef __x86_64__
  if (width == Width::lanes && !curve.is_binary())
    return make_ifma_engine(curve, ifma::kernels<max_ifma_limbs>);
#endif
  return nullptr;
}

}  // namespace parcurve::detail
