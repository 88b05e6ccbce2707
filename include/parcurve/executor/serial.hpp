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

template <InlineProducts F, class Form, class Coordinates>
class Runner<Serial, F, Form, Coordinates> {
  using Law = Formulas<Coordinates, Form>;
  using Point = std::array<ElementOf<F>, Law::size>;

 public:
  Runner(const Equation<F, Form>& /*curve*/, const Form& /*form*/, Serial /*executor*/) {}
  static std::size_t team_size() { return 1; }

  [[gnu::flatten, gnu::noinline]] static Point twice(const Equation<F, Form>& curve, const Point& p) {
    return Law::twice(curve, p);
  }
  [[gnu::flatten, gnu::noinline]] static Point add(const Equation<F, Form>& curve, const Point& p,
                                                   const auto& q) {
    return Law::add(curve, p, q);
  }
  static Point triple(const Equation<F, Form>& curve, const Point& p) { return Law::triple(curve, p); }
};

}  // namespace detail
}  // namespace parcurve
