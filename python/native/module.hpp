#pragma once

#include "buffers.hpp"
#include "parcurve/protocol/keys.hpp"
#include "parcurve/support/byte_strings.hpp"

/// The parts of parcurve._native. The package's Python files give them their manners.
namespace parcurve::python {

void add_arrow(nb::module_& module);
void add_curves(nb::module_& module);
void add_batches(nb::module_& module);
void add_hashes(nb::module_& module);
void add_keys(nb::module_& module);
void add_signatures(nb::module_& module);
void add_psi(nb::module_& module);

/// Joins what `sign` gives for each slice of the messages, which starts at `first`.
nb::list signed_list(Pace pace, nb::handle items,
                     const std::function<std::vector<Bytes>(ByteStrings, std::size_t first)>& sign);

}  // namespace parcurve::python
