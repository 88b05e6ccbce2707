#pragma once

#include "parcurve/executor/formula_graph.hpp"

namespace parcurve {

/// The choice of a field with no lanes, which only traces: a node that is zero for yes. A formula graph can
/// then hold choices with its one node for them, `where_zero`.
template <>
class Choice<0> {
 public:
  /// No. It may be traced as it is, but not combined.
  Choice() = default;
  Choice(detail::FormulaGraph& graph, std::size_t test) : graph_(&graph), test_(test) {}

  std::size_t node(const detail::TracingField& f) const { return graph_ != nullptr ? test_ : f.one(); }

  friend Choice operator~(const Choice& a) {
    const detail::TracingField f(0, *a.graph_);
    const std::size_t no = f.one();
    return {*a.graph_, f.where_zero(a.test_, no, f.zero())};
  }
  friend Choice operator&(const Choice& a, const Choice& b) {
    return {*a.graph_, detail::TracingField(0, *a.graph_).where_zero(a.test_, b.test_, a.test_)};
  }

 private:
  detail::FormulaGraph* graph_ = nullptr;
  std::size_t test_ = 0;
};

namespace detail {

/// Traces constant-time code whole, with its masked choices: not only the point formulas, but a Group's
/// exceptional cases, a model's maps and a square root.
class Tracer : public TracingField {
 public:
  static constexpr std::size_t lanes = 0;
  static constexpr bool constant_time = true;

  Tracer(const mpz_class& p, FormulaGraph& graph) : TracingField(p, graph), traced_(&graph) {}

  Choice<0> is_zero(Element a) const { return {*traced_, a}; }
  void assign_if(const Choice<0>& choice, Element& target, Element source) const {
    target = where_zero(choice.node(*this), source, target);
  }
  /// The Field concept asks for it, but a node has no value.
  [[noreturn]] static mpz_class to_integer(Element /*a*/) { throw std::logic_error("a node has no value"); }

 private:
  FormulaGraph* traced_;
};

}  // namespace detail

template <>
inline constexpr FastPaths fast_paths<detail::Tracer>{.mul_constant = true};

}  // namespace parcurve
