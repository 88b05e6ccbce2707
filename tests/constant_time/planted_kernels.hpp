#pragma once

#include "backend/avx512/modulus.hpp"

/// Kernels that leak their secret on purpose, to prove that the checks of built code can fail.
namespace parcurve::test::planted {

void branch(detail::Octet* out, const detail::Octet* secret);
void masked_load(detail::Octet* out, const detail::Octet* secret);
void gather(detail::Octet* out, const detail::Octet* secret);
/// The secret never passes through a vector register.
void scalar_address(detail::Octet* out, const detail::Octet* secret);

}  // namespace parcurve::test::planted
