#include "backend/gpu/source/graph_source.hpp"

#include <optional>

#include "backend/gpu/source/chains.hpp"

namespace parcurve::detail::gpu {
namespace {

/// How often each node is read on the way to the outputs.
std::vector<std::size_t> uses_of(const FormulaGraph& graph, const std::vector<std::size_t>& outputs) {
  std::vector<std::size_t> uses(graph.nodes.size());
  for (const std::size_t output : outputs) ++uses[output];
  for (std::size_t i = uses.size(); i-- > 0;) {
    if (uses[i] == 0) continue;
    for (const std::size_t operand : graph.nodes[i].operands) ++uses[operand];
  }
  return uses;
}

std::string list_of(const std::vector<std::size_t>& nodes) {
  std::string text;
  for (const std::size_t node : nodes) text += (text.empty() ? "n" : ", n") + std::to_string(node);
  return text;
}

/// The node's value, if it needs no input.
std::optional<mpz_class> constant_value(const FormulaGraph& graph, const Node& node, const mpz_class& p) {
  const auto is_constant = [&](std::size_t i) { return graph.nodes[i].kind == Node::constant; };
  if (node.kind == Node::input || !std::ranges::all_of(node.operands, is_constant)) return std::nullopt;
  const auto operand = [&](std::size_t i) -> const mpz_class& { return graph.nodes[node.operands[i]].value; };
  switch (node.kind) {
    case Node::constant:
      return node.value;
    case Node::add:
      return operand(0) + operand(1);
    case Node::sub:
      return operand(0) - operand(1);
    case Node::sqr:
      return operand(0) * operand(0);
    case Node::inv:
      return operand(0) == 0 ? mpz_class(0) : inverse_vartime(operand(0), p);
    case Node::where_zero:
      return operand(operand(0) == 0 ? 1 : 2);
    default:
      return operand(0) * operand(1);
  }
}

/// The operand that a node always equals, if there is one.
std::optional<std::size_t> equal_operand(const FormulaGraph& graph, const Node& node) {
  const std::vector<std::size_t>& x = node.operands;
  const auto is = [&](std::size_t i, int n) {
    return graph.nodes[x[i]].kind == Node::constant && graph.nodes[x[i]].value == n;
  };
  if (node.kind == Node::sub && is(1, 0)) return x[0];
  if (node.kind == Node::where_zero && graph.nodes[x[0]].kind == Node::constant) return x[is(0, 0) ? 1 : 2];
  const bool is_product = node.kind == Node::mul || node.kind == Node::mul_constant;
  for (const std::size_t i : {0, 1}) {
    if ((node.kind == Node::add && is(i, 0)) || (is_product && is(i, 1))) return x[1 - i];
    if (is_product && is(i, 0)) return x[i];
  }
  return std::nullopt;
}

}  // namespace

std::string literal(const mpz_class& bits, std::size_t limbs) {
  std::string text;
  for (const Limb limb : limbs_of(bits, limbs))
    text += (text.empty() ? "" : ", ") + std::to_string(limb.value) + 'u';
  return "{{" + text + "}}";
}

std::size_t GraphSource::element(const std::string& name) {
  names_[graph_.nodes.size()] = name;
  graph_.nodes.push_back({Node::input});
  return graph_.nodes.size() - 1;
}

std::size_t GraphSource::call(const std::string& name, std::size_t operand) {
  const std::size_t node = element(name);
  graph_.nodes[node].operands = {operand};
  return node;
}

void GraphSource::simplify() {
  for (std::size_t i = same_as_.size(); i < graph_.nodes.size(); ++i) {
    Node& node = graph_.nodes[i];
    for (std::size_t& operand : node.operands) operand = same_as_[operand];
    if (const auto value = constant_value(graph_, node, field_.modulus()))
      node = {Node::constant, {}, residue(*value, field_.modulus())};
    same_as_.push_back(equal_operand(graph_, node).value_or(i));
  }
}

std::string GraphSource::expression(std::size_t index, Style style, std::vector<std::size_t>& uses) const {
  const mpz_class& p = field_.modulus();
  const Node& node = graph_.nodes[index];
  const std::string operands = '(' + list_of(node.operands) + ')';
  switch (node.kind) {
    case Node::input:
      return names_.at(index) + (node.operands.empty() ? "" : operands);
    case Node::constant:
      return literal(node.value * radix_of(p) % p, limb_count(p));
    case Node::add:
      return "fe_add" + operands;
    case Node::sub:
      return "fe_sub" + operands;
    case Node::where_zero:
      return "fe_where_zero" + operands;
    case Node::inv:
      return style == Style::alone ? "fe_inverse_alone" + operands
                                   : "fe_inverse(" + list_of(node.operands) + ", shared)";
    case Node::sqr: {
      if (style == Style::often) return "fe_sqr" + operands;
      // A run of squarings, which is most of a power, becomes one call.
      std::size_t base = node.operands[0];
      std::size_t count = 1;
      for (; graph_.nodes[base].kind == Node::sqr && uses[base] == 1; ++count) {
        uses[base] = 0;
        base = graph_.nodes[base].operands[0];
      }
      return "fe_squarings(" + list_of({base}) + ", " + std::to_string(count) + "u)";
    }
    default:
      if (graph_.nodes[node.operands[0]].value == p / 2 + 1)
        return "fe_half(" + list_of({node.operands[1]}) + ')';
      return (style == Style::often ? "fe_mul" : "fe_mul_apart") + operands;
  }
}

std::string GraphSource::function(const std::string& signature, std::vector<std::size_t> outputs,
                                  Style style) {
  simplify();
  for (std::size_t& output : outputs) output = same_as_[output];
  std::vector<std::size_t> uses = uses_of(graph_, outputs);
  // From the end, so that a node can take in those before it.
  std::vector<std::string> lines;
  for (std::size_t i = uses.size(); i-- > 0;) {
    if (uses[i] != 0)
      lines.push_back("  const fe " + list_of({i}) + " = " + expression(i, style, uses) + ";\n");
  }
  std::string text = signature + " {\n";
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) text += *line;
  if (outputs.size() == 1) return text + "  return " + list_of(outputs) + ";\n}\n";
  const std::size_t type = signature.find(' ') + 1;
  return text + "  const " + signature.substr(type, signature.find(' ', type) - type) + " r = {" +
         list_of(outputs) + "};\n  return r;\n}\n";
}

}  // namespace parcurve::detail::gpu
