#include "research/hardware/block.hpp"

#include <algorithm>

namespace parcurve::detail::hardware {

bool Block::is(std::size_t step, int value) const {
  return steps[step].kind == Step::constant && steps[step].value == value;
}

std::size_t Block::append(Step step) {
  const auto same = std::ranges::find_if(steps, [&](const Step& s) {
    return s.kind == step.kind && s.opcode == step.opcode && s.operands == step.operands &&
           s.home == step.home && s.value == step.value;
  });
  if (same != steps.end()) return same - steps.begin();
  steps.push_back(std::move(step));
  return steps.size() - 1;
}

std::size_t Block::held(std::size_t home) { return append({.kind = Step::held, .home = home}); }

Values Block::held(const Values& homes) {
  Values values = homes;
  for (std::size_t& value : values) value = held(value);
  return values;
}

std::size_t Block::constant(const mpz_class& value) {
  return append({.kind = Step::constant, .value = value});
}

std::size_t Block::product(std::size_t a, std::size_t b, const std::string& name) {
  if (is(a, 0) || is(b, 1)) return a;
  if (is(b, 0) || is(a, 1)) return b;
  return append({.kind = Step::product, .opcode = Opcode::multiply, .operands = {a, b}, .name = name});
}

std::size_t Block::operation(Opcode opcode, Values operands, const std::string& name) {
  if ((opcode == Opcode::add || opcode == Opcode::sub) && is(operands[1], 0)) return operands[0];
  if (opcode == Opcode::add && is(operands[0], 0)) return operands[1];
  if (opcode == Opcode::pick && (operands[0] == operands[1] || steps[operands[2]].kind == Step::constant))
    return operands[is(operands[2], 0) ? 0 : 1];
  return append({.kind = Step::operation, .opcode = opcode, .operands = std::move(operands), .name = name});
}

Values Block::pick(std::size_t test, const Values& a, const Values& b, const std::string& name) {
  Values picked(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) picked[i] = operation(Opcode::pick, {a[i], b[i], test}, name);
  return picked;
}

std::size_t Block::copy_of(const Node& node, const Values& operands, const std::string& name) {
  if (node.kind == Node::constant) return constant(node.value);
  if (node.kind == Node::add) return operation(Opcode::add, operands, name);
  if (node.kind == Node::sub) return operation(Opcode::sub, operands, name);
  if (node.kind == Node::where_zero)
    return operation(Opcode::pick, {operands[1], operands[2], operands[0]}, name);
  if (node.kind == Node::inv || node.kind == Node::input)
    throw std::logic_error("no instruction fits a node");
  return product(operands.front(), operands.back(), name);
}

Values Block::splice(const FormulaGraph& graph, const std::vector<Values>& levels, const Values& inputs,
                     const std::string& name) {
  std::map<std::size_t, std::size_t> step_of;
  for (std::size_t i = 0; i < inputs.size(); ++i) step_of[i] = inputs[i];
  const auto copy = [&](const auto& self, Values nodes, const std::string& as) -> Values {
    for (std::size_t& node : nodes) {
      if (!step_of.contains(node)) {
        const std::size_t step = copy_of(graph.nodes[node], self(self, graph.nodes[node].operands, name), as);
        step_of[node] = step;
      }
      node = step_of[node];
    }
    return nodes;
  };
  // Products are numbered as `parcurve formula` numbers them.
  std::size_t number = 0;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    for (const std::size_t node : levels[level]) {
      const std::string as = name + ", level " + std::to_string(level + 1) + ", M" + std::to_string(++number);
      std::size_t& left = steps[copy(copy, {node}, as)[0]].levels_left;
      left = std::max(left, levels.size() - level);
    }
  }
  return copy(copy, graph.outputs, name);
}

Values Block::run(const FormulaGraph& graph, const Values& inputs, const std::string& name) {
  return splice(graph, {}, inputs, name);
}

Values Block::run(const Schedule& schedule, const Values& inputs, const std::string& name) {
  return splice(schedule.graph, schedule.levels, inputs, name);
}

void Block::keep(const Values& homes, const Values& values) {
  for (std::size_t i = 0; i < homes.size(); ++i) {
    std::size_t step = values[i];
    // Each result needs an instruction of its own to write it.
    if (steps[step].kind == Step::held || steps[step].kind == Step::constant ||
        std::ranges::find(results, step, &Result::step) != results.end()) {
      const std::size_t zero = constant(0);
      steps.push_back(
          {.kind = Step::operation, .opcode = Opcode::add, .operands = {step, zero}, .name = "copy"});
      step = steps.size() - 1;
    }
    results.push_back({homes[i], step});
  }
}

}  // namespace parcurve::detail::hardware
