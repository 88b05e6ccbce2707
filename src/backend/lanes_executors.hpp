#pragma once

#include "backend/avx512/lanes_executor.hpp"
#include "parcurve/executor/lanes.hpp"

/// The field and the program with which each back end runs the lanes executor.
namespace parcurve::detail {

template <class F>
inline constexpr bool is_limb_field = false;
template <std::size_t Bits>
inline constexpr bool is_limb_field<LimbField<Bits>> = true;
template <std::size_t Bits>
inline constexpr bool is_limb_field<SpreadField<Bits>> = true;

/// Gives visit(field, the program's type, its multipliers). F is a LimbField; IFMA has its own of that width.
template <class F>
auto visit_lanes_executor(const mpz_class& modulus, Backend backend, const auto& visit) {
#ifdef __x86_64__
  if (backend == Backend::avx512) {
    using Spread = SpreadField<F::max_bits>;
    return visit(Spread(modulus, native_ifma_kernels), std::type_identity<SpreadProgram<Spread>>(),
                 SpreadProgram<Spread>::multipliers);
  }
#endif
  return visit(F(modulus, backend), std::type_identity<LaneProgram<F>>(), 4);
}

}  // namespace parcurve::detail
