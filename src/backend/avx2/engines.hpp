#pragma once

#include "engine/engine.hpp"

/// Each gives null if it does not suit the curve's field. They are apart so that they compile in parallel.
namespace parcurve::detail::avx2 {

inline constexpr std::size_t engine_lanes = row_of(Backend::avx2).lanes;

std::unique_ptr<const Engine> make_prime_lane_engine(const CurveParameters& curve);
/// On the carry-less kernels of this back end, or of one that extends it.
std::unique_ptr<const Engine> make_binary_lane_engine(const CurveParameters& curve, Backend backend);

}  // namespace parcurve::detail::avx2
