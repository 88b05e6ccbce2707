#pragma once

#include "backend/gpu/source/source.hpp"

/// The functions of a kernel that are traced from the library's own formulas.
namespace parcurve::detail::gpu {

/// For the mark in field.cl.
std::string field_constants(const mpz_class& p);
/// For the mark in records.cl. `beta` is the endomorphism's, or 1.
std::string traced_formulas(const CurveParameters& curve, const Recipe& recipe, const mpz_class& beta);

}  // namespace parcurve::detail::gpu
