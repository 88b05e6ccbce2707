#pragma once

#include "backend/gpu/kernels.hpp"
#include "engine/column/column.hpp"

namespace parcurve::detail::gpu {

/// Columns that stay on the device, with a kernel launch for each operation. The maps and encodings that are
/// written on columns thus run there as they are. A column belongs to the thread that made it.
std::unique_ptr<const ColumnField> make_columns(const Kernels& kernels, const mpz_class& p);

}  // namespace parcurve::detail::gpu
