#pragma once

#include <functional>
#include <memory>

#include "parcurve/executor/schedule.hpp"
#include "parcurve/executor/serial.hpp"

namespace parcurve::detail {

/// A schedule, made ready to run on a field. Any number of threads may run one at once.
template <class F>
class Program {
 public:
  virtual ~Program() = default;
  virtual void run(const F& f, const ElementOf<F>* const* inputs, ElementOf<F>* outputs) const = 0;
};

/// The Runner of the executors that work from schedules.
template <class F, class Form, class Coordinates>
class ProgramRunner {
  using Law = Formulas<Coordinates, Form>;
  using Point = std::array<ElementOf<F>, Law::size>;
  using Curve = Equation<F, Form>;

 public:
  /// `compile` makes the program of a schedule for this many multipliers.
  ProgramRunner(const Curve& curve, const Form& form, std::size_t multipliers, std::size_t team_size,
                const std::function<std::shared_ptr<const Program<F>>(const Schedule&)>& compile)
      : team_size_(team_size) {
    constexpr std::size_t operations = requires(Point p) { Law::triple(curve, p); }
    ? 4 : 3;
    for (std::size_t i = 0; i < operations; ++i) {
      programs_[i] =
          compile(schedule_formula<Coordinates>(curve.field.modulus(), form, Operation(i), multipliers));
    }
  }

  std::size_t team_size() const { return team_size_; }

  Point twice(const Curve& curve, const Point& p) const { return run(Operation::twice, curve, p, p); }
  Point triple(const Curve& curve, const Point& p) const { return run(Operation::triple, curve, p, p); }
  Point add(const Curve& curve, const Point& p, const Point& q) const {
    return run(Operation::add, curve, p, q);
  }
  Point add(const Curve& curve, const Point& p, const AffinePoint<F>& q) const {
    return run(Operation::mixed_add, curve, p, q);
  }

 private:
  template <class Q>
  Point run(Operation operation, const Curve& curve, const Point& p, const Q& q) const {
    std::array<const ElementOf<F>*, 2 * Law::size> inputs{};
    for (std::size_t i = 0; i < Law::size; ++i) {
      inputs[i] = &p[i];
      if constexpr (std::is_same_v<Q, Point>) {
        inputs[Law::size + i] = &q[i];
      } else {
        inputs[Law::size + i] = i == 0 ? &q.x : &q.y;
      }
    }
    Point result;
    programs_[static_cast<std::size_t>(operation)]->run(curve.field, inputs.data(), result.data());
    return result;
  }

  std::size_t team_size_;
  std::array<std::shared_ptr<const Program<F>>, 4> programs_;
};

}  // namespace parcurve::detail
