#pragma once

#include "buffers.hpp"

/// The parts of parcurve._native. The package's Python files give them their manners.
namespace parcurve::python {

void add_arrow(nb::module_& module);
void add_curves(nb::module_& module);
void add_batches(nb::module_& module);
void add_keys(nb::module_& module);
void add_psi(nb::module_& module);

}  // namespace parcurve::python
