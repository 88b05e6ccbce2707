#pragma once

#include "parcurve/support/backend.hpp"

namespace parcurve::detail {

/// The kernels that a back end gives the header-only fields: `words`, `lanes` and `carryless`, as in
/// portable/kernels.hpp. One that has none of its own, on this architecture, has those of the one it extends.
template <Backend Which>
struct KernelsOf : KernelsOf<row_of(Which).extends> {};

}  // namespace parcurve::detail
