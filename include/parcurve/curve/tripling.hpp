#pragma once

#include <string_view>

#include "parcurve/curve/cubic.hpp"

namespace parcurve {

/// The tripling-oriented form of Doche, Icart and Kohel (3DIK), y^2 = x^3 + 3a (x + 1)^2.
struct TriplingForm {
  static constexpr std::string_view name = "tripling";
  static constexpr bool has_b = false;
  static constexpr bool has_a2 = true;

  mpz_class a;

  Cubic cubic() const { return {1, 3 * a, 6 * a, 3 * a}; }

  /// 2 a2 x + a4 z, with one constant.
  static auto derivative_tail(const auto& curve, const auto& x, const auto& z) {
    return formula::times<2>(curve.times_a2(x + z));
  }
};

template <>
inline constexpr bool detail::has_derivative_tail<TriplingForm> = true;

}  // namespace parcurve
