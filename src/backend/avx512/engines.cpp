#include "backend/avx512/engines.hpp"

#include "backend/avx2/engines.hpp"
#include "backend/avx512/field.hpp"
#include "engine/prime_engine.hpp"

namespace parcurve::detail {

std::unique_ptr<const Engine> make_ifma_engine(const CurveParameters& curve, IfmaKernelsFor* kernels) {
  static_assert(IfmaField<576>::lanes == row_of(Backend::avx512).lanes);
  // Measured: from here on, a shared inversion costs less than projective coordinates do.
  const std::size_t affine_from = std::max<std::size_t>(128, curve.field_bits() / 16 * 8);
#ifdef PARCURVE_LOOPED_KERNELS
  return make_prime_engine<IfmaField, 576>(curve, affine_from, kernels);
#else
  return make_prime_engine<IfmaField, 256, 576>(curve, affine_from, kernels);
#endif
}

template <>
std::unique_ptr<const Engine> make_engine<Backend::avx512>([[maybe_unused]] const CurveParameters& curve,
                                                           [[maybe_unused]] Width width) {
#ifdef __x86_64__
  if (width != Width::lanes) return nullptr;
  if (!curve.is_binary()) return make_ifma_engine(curve, native_ifma_kernels);
  // The AVX2 back end's engine, if there are other kernels to give it.
  const auto product = [modulus = ClmulModulus(curve.modulus)](Backend backend) {
    return compiled_carryless_kernels(modulus, avx2::engine_lanes, backend).multiply;
  };
  if (product(Backend::avx512) != product(Backend::avx2))
    return avx2::make_binary_lane_engine(curve, Backend::avx512);
#endif
  return nullptr;
}

}  // namespace parcurve::detail
