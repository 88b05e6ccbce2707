#include "backend/avx2/engines.hpp"
#include "engine/binary_engine.hpp"
#include "parcurve/field/clmul_field.hpp"

namespace parcurve::detail::avx2 {
namespace {

/// Measured: from here on, a shared inversion costs less than projective coordinates do. Runs of doublings
/// are cheap in those, but a Koblitz curve has only additions.
std::size_t binary_affine_from(const CurveParameters& curve, Backend backend) {
  const std::size_t bits = curve.field_bits();
  const std::size_t on_avx2 = curve.b == 1 ? 80 : bits <= 192 ? 176 : bits <= 320 ? 256 : 352;
  return backend == Backend::avx2 ? on_avx2 : on_avx2 * 7 / 4;
}

template <std::size_t Bits>
std::unique_ptr<const Engine> make(const CurveParameters& curve, Backend backend) {
  return make_binary_engine<ClmulField<Bits, engine_lanes>>(curve, binary_affine_from(curve, backend),
                                                            backend);
}

}  // namespace

std::unique_ptr<const Engine> make_binary_lane_engine(const CurveParameters& curve, Backend backend) {
#ifndef PARCURVE_LOOPED_KERNELS
  if (curve.field_bits() <= 320) return make<320>(curve, backend);
#endif
  return curve.field_bits() <= 576 ? make<576>(curve, backend) : nullptr;
}

}  // namespace parcurve::detail::avx2
