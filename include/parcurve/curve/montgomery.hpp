#pragma once

#include <string_view>

#include "parcurve/curve/cubic.hpp"

namespace parcurve {

/// The Montgomery form, b y^2 = x^3 + a x^2 + x.
struct MontgomeryForm {
  static constexpr std::string_view name = "montgomery";
  static constexpr bool has_b = true;
  static constexpr bool has_a2 = true;

  mpz_class a, b;

  Cubic cubic() const { return {b, a, 1, 0}; }

  /// 2 a2 x + a4 z, with one constant.
  static auto derivative_tail(const auto& curve, const auto& x, const auto& z) {
    return formula::times<2>(curve.times_a2(x)) + z;
  }
};

template <>
inline constexpr bool detail::has_derivative_tail<MontgomeryForm> = true;

}  // namespace parcurve
