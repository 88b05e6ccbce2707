#include "parcurve/curve/parameters.hpp"
#include "parcurve/method.hpp"
#include "parcurve/research/formulas.hpp"
#include "parcurve/threads.hpp"
#include "web/calls.hpp"

namespace parcurve::web {

Message list_choices(const Message& /*request*/) {
  Json curves;
  for (const std::string& name : Curve::names()) {
    const Curve curve = Curve::named(name);
    const CurveParameters& c = curve.parameters();
    curves.push_back({{"name", c.name},
                      {"aliases", c.aliases},
                      {"form", c.form},
                      {"for_keys", !curve.is_weak() && c.field_bits() <= max_key_bits}});
  }
  const PartNames names = method_names();
  Json forms;
  for (const std::string& form : names.forms) forms[form] = research::form_title(form);
  Json windows;
  for (std::size_t width = min_window; width <= max_window; ++width) windows.push_back(width);
  return {{{"curves", curves},
           {"forms", forms},
           {"ops", research::operation_names},
           {"field", names.fields},
           {"coordinates", names.coordinates},
           {"algorithm", names.algorithms},
           {"window", windows},
           {"windowed", names.windowed_algorithms},
           {"executor", names.executors},
           {"strategy", names.strategies},
           {"max_threads", available_threads(0)},
           {"max_plaintext_bytes", max_plaintext_bytes}}};
}

}  // namespace parcurve::web
