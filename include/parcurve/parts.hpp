#pragma once

/// Every template part. Header only: it needs GMP and OpenMP, and not the compiled library.

#include "parcurve/coordinates/affine.hpp"
#include "parcurve/coordinates/jacobian.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/curve/weierstrass.hpp"
#include "parcurve/field/fixed_field.hpp"
#include "parcurve/field/gmp_field.hpp"
#include "parcurve/field/lane_field.hpp"
#include "parcurve/group/batch_group.hpp"
#include "parcurve/group/group.hpp"
#include "parcurve/scalar/window.hpp"
