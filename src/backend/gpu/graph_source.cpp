#include "backend/gpu/graph_source.hpp"

#include "backend/gpu/chains.hpp"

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

std::string function_for(Node::Kind kind, bool often) {
  switch (kind) {
    case Node::add:
      return "fe_add";
    case Node::sub:
      return "fe_sub";
    case Node::sqr:
      return "fe_sqr";
    case Node::inv:
      return "fe_inverse";
    case Node::where_zero:
      return "fe_where_zero";
    default:
      return often ? "fe_mul" : "fe_mul_apart";
  }
}

}  // namespace

std::size_t GraphSource::element(const std::string& name) {
  input_names_[graph_.nodes.size()] = name;
  graph_.nodes.push_back({Node::input});
  return graph_.nodes.size() - 1;
}

std::string GraphSource::constant(const mpz_class& value) const {
  const std::size_t size = limb_count(field_.modulus());
  std::string text;
  for (const Limb limb : limbs_of(residue(value << 32 * size, field_.modulus()), size))
    text += (text.empty() ? "" : ", ") + std::to_string(limb.value) + 'u';
  return "{{" + text + "}}";
}

std::string GraphSource::function(const std::string& signature, const std::vector<std::size_t>& outputs,
                                  bool often) const {
  std::vector<std::size_t> uses = uses_of(graph_, outputs);
  // From the end, so that a run of squarings, which is most of a power, can become one call.
  std::vector<std::string> lines;
  for (std::size_t i = uses.size(); i-- > 0;) {
    if (uses[i] == 0) continue;
    const Node& node = graph_.nodes[i];
    std::string value;
    if (node.kind == Node::input) {
      value = input_names_.at(i);
    } else if (node.kind == Node::constant) {
      value = constant(node.value);
    } else if (node.kind == Node::sqr && !often) {
      std::size_t base = node.operands[0];
      std::size_t count = 1;
      for (; graph_.nodes[base].kind == Node::sqr && uses[base] == 1; ++count) {
        uses[base] = 0;
        base = graph_.nodes[base].operands[0];
      }
      value = "fe_squarings(" + list_of({base}) + ", " + std::to_string(count) + "u)";
    } else {
      value = function_for(node.kind, often) + '(' + list_of(node.operands) + ')';
    }
    lines.push_back("  const fe " + list_of({i}) + " = " + value + ";\n");
  }
  std::string text = signature + " {\n";
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) text += *line;
  if (outputs.size() == 1) return text + "  return " + list_of(outputs) + ";\n}\n";
  const std::size_t type = signature.find(' ') + 1;
  return text + "  const " + signature.substr(type, signature.find(' ', type) - type) + " r = {" +
         list_of(outputs) + "};\n  return r;\n}\n";
}

}  // namespace parcurve::detail::gpu
