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

/// The programs of one group, by Operation.
template <class F>
struct Programs {
  /// `schedule(operation)` gives the schedules, and AnyProgram makes them ready to run.
  template <class AnyProgram>
  static Programs compile(const F& f, std::size_t team_size,
                          const std::function<Schedule(Operation)>& schedule) {
    Programs programs{team_size, {}};
    for (std::size_t i = 0; i < programs.each.size(); ++i)
      programs.each[i] = std::make_shared<const AnyProgram>(f, schedule(Operation(i)));
    return programs;
  }

  std::size_t team_size = 1;
  std::array<std::shared_ptr<const Program<F>>, 4> each;
};

/// The Runner of the executors that work from schedules, for points of Size coordinates.
template <class F, std::size_t Size>
class ProgramRunner {
  using Point = std::array<ElementOf<F>, Size>;

 public:
  explicit ProgramRunner(Programs<F> programs) : programs_(std::move(programs)) {}

  std::size_t team_size() const { return programs_.team_size; }
  bool empty() const { return !programs_.each[0]; }

  Point twice(const auto& curve, const Point& p) const { return run(Operation::twice, curve.field, p, p); }
  Point triple(const auto& curve, const Point& p) const { return run(Operation::triple, curve.field, p, p); }
  Point add(const auto& curve, const Point& p, const Point& q) const {
    return run(Operation::add, curve.field, p, q);
  }
  Point add(const auto& curve, const Point& p, const AffinePoint<F>& q) const {
    return run(Operation::mixed_add, curve.field, p, q);
  }

 private:
  template <class Q>
  Point run(Operation operation, const F& f, const Point& p, const Q& q) const {
    std::array<const ElementOf<F>*, 2 * Size> inputs{};
    for (std::size_t i = 0; i < Size; ++i) {
      inputs[i] = &p[i];
      if constexpr (std::is_same_v<Q, Point>) {
        inputs[Size + i] = &q[i];
      } else {
        inputs[Size + i] = i == 0 ? &q.x : &q.y;
      }
    }
    Point result;
    programs_.each[static_cast<std::size_t>(operation)]->run(f, inputs.data(), result.data());
    return result;
  }

  Programs<F> programs_;
};

}  // namespace parcurve::detail
