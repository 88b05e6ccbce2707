#pragma once

#include "parcurve/executor/program.hpp"
#include "parcurve/executor/team.hpp"
#include "parcurve/support/secret.hpp"

namespace parcurve {

/// Runs the products of each level of a formula's shortest schedule as OpenMP tasks. The
/// scalar-multiplication algorithms keep one team for all of a multiplication. A level costs microseconds, so
/// this pays only on very slow fields: see docs/parallelism.md.
template <std::size_t Multipliers>
struct Tasks {
  static constexpr std::string_view name = "tasks";
  /// 0 means one for each multiplier, as far as OpenMP offers them.
  std::size_t threads = 0;
};

namespace detail {

template <class F>
class TaskProgram final : public Program<F> {
  using Element = ElementOf<F>;

 public:
  TaskProgram(const F& f, const Schedule& schedule)
      : graph_(schedule.graph),
        levels_(schedule.levels),
        constants_(graph_.nodes.size()),
        cheap_steps_(levels_.size() + 1) {
    // A cheap step runs as soon as the level that it waits for has ended.
    std::vector<std::size_t> ready_after(graph_.nodes.size());
    for (std::size_t level = 0; level < levels_.size(); ++level) {
      for (const std::size_t product : levels_[level]) ready_after[product] = level + 1;
    }
    for (std::size_t i = graph_.inputs; i < graph_.nodes.size(); ++i) {
      const Node& node = graph_.nodes[i];
      if (node.kind == Node::constant) constants_[i] = f.from_integer(node.value);
      if (node.kind == Node::constant || ready_after[i] != 0) continue;
      for (const std::size_t operand : node.operands)
        ready_after[i] = std::max(ready_after[i], ready_after[operand]);
      cheap_steps_[ready_after[i]].push_back(i);
    }
  }

  void run(const F& f, const Element* const* inputs, Element* outputs) const override {
    // Each node is written once and read only after its level, so tasks need no lock.
    SecretVector<Element> values(graph_.nodes.size());
    const auto value = [&](std::size_t i) -> const Element& {
      return i < graph_.inputs                        ? *inputs[i]
             : graph_.nodes[i].kind == Node::constant ? constants_[i]
                                                      : values[i];
    };
    const auto compute = [&](std::size_t i) { values[i] = evaluate(f, graph_.nodes[i], value); };
    // A task runs on whichever thread is free, even at the closing barrier of its region, so it wipes for
    // itself.
    const auto compute_as_task = [&](std::size_t i) {
      F::constant_time ? as_worker([&] { compute(i); }, stack_needed(0)) : compute(i);
    };
    FirstFailure failure;
    for (std::size_t level = 0; level <= levels_.size(); ++level) {
      for (const std::size_t step : cheap_steps_[level]) compute(step);
      if (level == levels_.size()) break;
      for (std::size_t k = 1; k < levels_[level].size(); ++k) {
        const std::size_t product = levels_[level][k];
#pragma omp task default(shared) firstprivate(product)
        failure.guard([&] { compute_as_task(product); });
      }
      failure.guard([&] { compute(levels_[level][0]); });
#pragma omp taskwait
      failure.rethrow();
    }
    for (std::size_t i = 0; i < graph_.outputs.size(); ++i) outputs[i] = value(graph_.outputs[i]);
  }

 private:
  template <class Value>
  static Element evaluate(const F& f, const Node& node, const Value& value) {
    const Element& a = value(node.operands.front());
    const Element& b = value(node.operands.back());
    if (node.kind == Node::add) return f.add(a, b);
    if (node.kind == Node::sub) return f.sub(a, b);
    if (node.kind == Node::sqr) return f.sqr(a);
    if (node.kind == Node::inv) return f.inv(a);
    if (node.kind != Node::where_zero) return f.mul(a, b);
    Element chosen = b;
    assign_where_zero(f, a, chosen, value(node.operands[1]));
    return chosen;
  }

  FormulaGraph graph_;
  std::vector<std::vector<std::size_t>> levels_;
  std::vector<Element> constants_;
  std::vector<std::vector<std::size_t>> cheap_steps_;
};

template <std::size_t Multipliers, class F, class Form, class Coordinates>
class Runner<Tasks<Multipliers>, F, Form, Coordinates>
    : public ProgramRunner<F, Formulas<Coordinates, Form>::size> {
 public:
  Runner(const Equation<F, Form>& curve, const Form& form, Tasks<Multipliers> executor)
      : Runner::ProgramRunner(Programs<F>::template compile<TaskProgram<F>>(
            curve.field,
            executor.threads != 0 ? thread_count(executor.threads) : std::min(Multipliers, thread_count(0)),
            [&](Operation operation) {
              return schedule_formula<Coordinates>(curve.field.modulus(), form, operation, Multipliers);
            })) {}
};

}  // namespace detail
}  // namespace parcurve
