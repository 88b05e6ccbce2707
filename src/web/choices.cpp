#include "cli/commands/formula_notation.hpp"
#include "curves/registry.hpp"
#include "engine/model/curve_facts.hpp"
#include "parcurve/threads.hpp"
#include "research/method.hpp"
#include "research/plan.hpp"
#include "web/calls.hpp"

namespace parcurve::web {

Message list_choices(const Message& /*request*/) {
  Json curves;
  for (const Curve& curve : detail::builtin_curves()) {
    const CurveParameters& c = curve.parameters();
    curves.push_back({{"name", c.name},
                      {"aliases", c.aliases},
                      {"form", c.form},
                      {"for_keys", !detail::is_weak(c) && c.field_bits() <= max_key_bits}});
  }
  detail::PartNames names = detail::part_names();
  names.algorithms.emplace(names.algorithms.begin(), detail::tuned_name);
  return {{{"curves", curves},
           {"forms", names.forms},
           {"ops", cli::operation_names},
           {"field", names.fields},
           {"coordinates", names.coordinates},
           {"algorithm", names.algorithms},
           {"executor", names.executors},
           {"strategy", names.strategies},
           {"max_threads", available_threads(0)},
           {"max_plaintext_bytes", max_plaintext_bytes}}};
}

}  // namespace parcurve::web
