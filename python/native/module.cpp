#include "module.hpp"

#include "parcurve/protocol/psi.hpp"
#include "parcurve/support/option_names.hpp"

namespace {

void raise_in_pythons_words(const std::exception& error) {
  using namespace parcurve::support;
  PyErr_SetString(PyExc_ValueError, with_options_spelled(error.what(), as_python_keyword).c_str());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) try {
  std::rethrow_exception(thrown);
} catch (const parcurve::support::OptionError& error) {
  raise_in_pythons_words(error);
} catch (const parcurve::psi::IdentifierError& error) {
  raise_in_pythons_words(error);
}

}  // namespace

NB_MODULE(_native, module) {
  using namespace parcurve::python;
  // A daemon thread's objects outlive the interpreter, which is no leak to report to a user.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  guard_forks_and_exit();
  module.attr("version") = PARCURVE_VERSION;
  for (const auto add :
       {add_buffers, add_arrow, add_curves, add_batches, add_hashes, add_keys, add_signatures, add_psi})
    add(module);
}
