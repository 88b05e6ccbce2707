#pragma once

#include <map>
#include <vector>

#include "parcurve/curve/point.hpp"
#include "parcurve/field/counting_field.hpp"

/// A point formula as data, recorded by running it on a field that only takes notes.
namespace parcurve::detail {

enum class Operation { twice, add, mixed_add, triple };

struct Node {
  enum Kind { input, constant, add, sub, mul, sqr, mul_constant, inv, where_zero };

  Kind kind;
  /// Earlier nodes. mul_constant has the constant first; where_zero has the test, then the two outcomes.
  std::vector<std::size_t> operands;
  /// A constant's value.
  mpz_class value;
};

/// The first nodes are the inputs: the coordinates of each point in turn.
struct FormulaGraph {
  std::size_t inputs = 0;
  std::vector<Node> nodes;
  std::vector<std::size_t> outputs;

  OperationCounts cost() const {
    std::map<Node::Kind, std::size_t> counts;
    for (const Node& node : nodes) ++counts[node.kind];
    return {counts[Node::inv], counts[Node::mul], counts[Node::sqr], counts[Node::mul_constant]};
  }

  /// A node as a sum, with integer factors, of nodes that are not sums or differences.
  std::map<std::size_t, long> as_sum(std::size_t index) const {
    const Node& node = nodes[index];
    if (node.kind != Node::add && node.kind != Node::sub) return {{index, 1}};
    auto sum = as_sum(node.operands[0]);
    for (const auto& [term, factor] : as_sum(node.operands[1]))
      sum[term] += node.kind == Node::add ? factor : -factor;
    std::erase_if(sum, [](const auto& entry) { return entry.second == 0; });
    return sum;
  }
};

/// An element is the index of the node that computes it.
class TracingField {
 public:
  using Element = std::size_t;
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = false;

  TracingField(mpz_class modulus, FormulaGraph& graph) : modulus_(std::move(modulus)), graph_(&graph) {}

  const mpz_class& modulus() const { return modulus_; }
  Element from_integer(const mpz_class& n) const { return record({Node::constant, {}, n}); }
  Element zero() const { return from_integer(0); }
  Element one() const { return from_integer(1); }
  Element add(Element a, Element b) const { return record({Node::add, {a, b}}); }
  Element sub(Element a, Element b) const { return record({Node::sub, {a, b}}); }
  Element mul(Element a, Element b) const { return record({Node::mul, {a, b}}); }
  Element sqr(Element a) const { return record({Node::sqr, {a}}); }
  /// A product by 1 is left out, so that it takes no place in a schedule.
  Element mul_constant(Element constant, Element a) const {
    const Node& factor = graph_->nodes[constant];
    if (factor.kind == Node::constant && factor.value == 1) return a;
    return record({Node::mul_constant, {constant, a}});
  }
  Element inv(Element a) const { return record({Node::inv, {a}}); }
  Element where_zero(Element test, Element a, Element b) const {
    return record({Node::where_zero, {test, a, b}});
  }

 private:
  Element record(Node node) const {
    graph_->nodes.push_back(std::move(node));
    return graph_->nodes.size() - 1;
  }

  mpz_class modulus_;
  FormulaGraph* graph_;
};

template <>
inline constexpr bool is_tracing<TracingField> = true;

}  // namespace parcurve::detail

template <>
inline constexpr parcurve::FastPaths parcurve::fast_paths<parcurve::detail::TracingField>{.mul_constant =
                                                                                              true};

namespace parcurve::detail {

/// `wide` asks for the doubling with the shorter chains, where there is one. A form with no tripling of its
/// own triples by doubling and adding.
template <class Coordinates, class Form>
FormulaGraph trace_formula(const mpz_class& modulus, const Form& form, Operation operation,
                           bool wide = false) {
  using Law = Formulas<Coordinates, Form>;
  FormulaGraph graph;
  graph.inputs = Law::size + (operation == Operation::add         ? Law::size
                              : operation == Operation::mixed_add ? 2
                                                                  : 0);
  graph.nodes.resize(graph.inputs, {Node::input});
  std::array<std::size_t, Law::size> p{};
  std::array<std::size_t, Law::size> q{};
  for (std::size_t i = 0; i < Law::size; ++i) std::tie(p[i], q[i]) = std::pair{i, Law::size + i};

  const Equation<TracingField, Form> curve(TracingField(modulus, graph), form);
  const auto twice = [&] {
    if constexpr (Law::traits.twice_wide) {
      if (wide) return Law::twice_wide(curve, p);
    }
    return Law::twice(curve, p);
  };
  const auto result = [&] {
    if (operation == Operation::twice) return twice();
    if (operation == Operation::add) return Law::add(curve, p, q);
    if (operation == Operation::mixed_add) return Law::add(curve, p, AffinePoint<TracingField>{q[0], q[1]});
    if constexpr (Law::traits.triple) return Law::triple(curve, p);
    return Law::add(curve, twice(), p);
  }();
  graph.outputs.assign(result.begin(), result.end());
  return graph;
}

}  // namespace parcurve::detail
