#pragma once

#include <string_view>

#include "parcurve/curve/point.hpp"

namespace parcurve {

/// Runs a formula's field operations one after another, as written.
struct Serial {
  static constexpr std::string_view name = "serial";
};

namespace detail {

/// How a group's formulas run. Each executor specialises it.
template <class Executor, class F, class Form, class Coordinates>
class Runner;

template <class F, class Form, class Coordinates>
class Runner<Serial, F, Form, Coordinates> : public Formulas<Coordinates, Form> {
 public:
  Runner(const Equation<F, Form>& /*curve*/, const Form& /*form*/, Serial /*executor*/) {}
  static std::size_t team_size() { return 1; }
};

}  // namespace detail
}  // namespace parcurve
