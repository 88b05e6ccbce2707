#include "module.hpp"

NB_MODULE(_native, module) {
  using namespace parcurve::python;
  // A daemon thread's objects outlive the interpreter, which is no leak to report to a user.
  nb::set_leak_warnings(false);
  guard_forks_and_exit();
  module.attr("version") = PARCURVE_VERSION;
  for (const auto add : {add_rows, add_curves, add_batches, add_keys, add_psi}) add(module);
}
