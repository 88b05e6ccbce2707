#pragma once

#include "parcurve/curve.hpp"

/// The steps of PrivateKey::generate that keys for one use need too.
namespace parcurve::detail {

/// Throws std::invalid_argument if new keys on the curve need Options::allow_weak.
void require_sound(const Curve& curve);

/// Back to back, each as PrivateKey::scalar gives it.
Bytes random_private_keys(const Curve& curve, std::size_t count, Backend backend);

}  // namespace parcurve::detail
