#pragma once

#include "parcurve/executor/program.hpp"
#include "parcurve/field/lane_field.hpp"

namespace parcurve {

/// Runs the products of each level of a formula's shortest four-multiplier schedule in four SIMD lanes of one
/// core. It needs a LaneField and projective coordinates. The lanes are spent on one request, so every lane
/// of a point must hold the same point.
struct Lanes {
  static constexpr std::string_view name = "lanes";
};

namespace detail {

/// Each level gathers its two operands as sums of earlier values, then makes one call of the product kernel.
template <class F>
class LaneProgram final : public Program<F> {
  using Element = ElementOf<F>;
  using Sum = std::map<std::size_t, long>;
  static constexpr std::size_t max_levels = 16;
  static constexpr std::size_t max_sources = 96;

 public:
  LaneProgram(const F& f, const Schedule& schedule)
      : inputs_(schedule.graph.inputs), outputs_(schedule.graph.outputs.size()) {
    const FormulaGraph& graph = schedule.graph;
    // The sources are the inputs, then the constants, then four for each level.
    std::map<std::size_t, std::size_t> source_of;
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
      const Node& node = graph.nodes[i];
      if (node.kind == Node::inv)
        throw std::invalid_argument("the lanes executor cannot run affine formulas");
      if (node.kind == Node::input || node.kind == Node::constant) source_of.emplace(i, source_of.size());
      if (node.kind == Node::constant) constants_.push_back(f.from_integer(node.value));
    }
    std::size_t next_source = source_of.size();
    if (schedule.levels.size() > max_levels || next_source + 4 * schedule.levels.size() > max_sources) {
      throw std::invalid_argument("the formula is too long for the lanes executor");
    }
    for (const auto& products : schedule.levels) {
      add_level(f, graph, products, source_of);
      for (std::size_t lane = 0; lane < products.size(); ++lane)
        source_of[products[lane]] = next_source + lane;
      next_source += 4;
    }
    std::vector<Sum> results;
    for (const std::size_t output : graph.outputs) results.push_back(graph.as_sum(output));
    results_ = gather(results, source_of, heaviest(results) > 1);
  }

  void run(const F& f, const Element* const* inputs, Element* outputs) const override {
    const std::size_t limbs = f.limbs_;
    std::array<const std::int64_t*, max_sources> sources;
    auto next = sources.begin();
    for (std::size_t i = 0; i < inputs_; ++i) *next++ = inputs[i]->values[0].lane.data();
    for (const Element& constant : constants_) *next++ = constant.values[0].lane.data();

    std::array<Quad, (max_levels + 2) * F::capacity> work;
    Quad* const a = work.data();
    Quad* const b = a + limbs;
    Quad* product = b + limbs;
    for (const auto& [left, right] : levels_) {
      f.kernels_.combine(a, left.view(), sources.data(), f.modulus_);
      f.kernels_.combine(b, right.view(), sources.data(), f.modulus_);
      f.kernels_.multiply(product, a, b, nullptr, 1, f.modulus_);
      for (const std::int64_t& lane : product->lane) *next++ = &lane;
      product += limbs;
    }
    f.kernels_.combine(a, results_.view(), sources.data(), f.modulus_);
    for (std::size_t i = 0; i < outputs_; ++i) {
      const std::int64_t* lane = &a->lane[i];
      for (std::size_t group = 0; group < F::groups; ++group) {
        f.kernels_.combine(&outputs[i].values[group * limbs], {&copy_, 1, false}, &lane, f.modulus_);
      }
    }
  }

 private:
  struct Operand {
    std::vector<LaneSum::Term> terms;
    bool settle = false;
    LaneSum view() const { return {terms.data(), terms.size(), settle}; }
  };

  static std::size_t weight(const Sum& sum) {
    std::size_t total = 0;
    for (const auto& [node, factor] : sum) total += static_cast<std::size_t>(std::abs(factor));
    return total;
  }
  static std::size_t heaviest(const std::vector<Sum>& sums) {
    std::size_t most = 0;
    for (const Sum& sum : sums) most = std::max(most, weight(sum));
    return most;
  }

  static Operand gather(const std::vector<Sum>& lanes, const std::map<std::size_t, std::size_t>& source_of,
                        bool settle) {
    if (heaviest(lanes) > LaneSum::max_weight)
      throw std::invalid_argument("a sum is too long for the lanes executor");
    std::map<std::size_t, Quad> factors;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      for (const auto& [node, factor] : lanes[lane]) factors[source_of.at(node)].lane[lane] = factor;
    }
    Operand operand{{}, settle};
    for (const auto& [source, quad] : factors) operand.terms.push_back({quad, source});
    return operand;
  }

  /// The heavier factor of each product goes left, so that settling that side alone is most often enough.
  void add_level(const F& f, const FormulaGraph& graph, const std::vector<std::size_t>& products,
                 const std::map<std::size_t, std::size_t>& source_of) {
    std::vector<Sum> left;
    std::vector<Sum> right;
    bool fits = true;
    for (const std::size_t product : products) {
      left.push_back(graph.as_sum(graph.nodes[product].operands.front()));
      right.push_back(graph.as_sum(graph.nodes[product].operands.back()));
      if (weight(left.back()) < weight(right.back())) left.back().swap(right.back());
      fits = fits && weight(left.back()) <= max_weight &&
             weights_fit(f.limbs_, weight(left.back()) * weight(right.back()), 0);
    }
    const bool right_fits = heaviest(right) <= max_weight && weights_fit(f.limbs_, heaviest(right), 0);
    levels_.emplace_back(gather(left, source_of, !fits), gather(right, source_of, !right_fits));
  }

  std::size_t inputs_;
  std::size_t outputs_;
  std::vector<Element> constants_;
  std::vector<std::pair<Operand, Operand>> levels_;
  Operand results_;
  LaneSum::Term copy_{broadcast(1), 0};
};

template <class F, class Form, class Coordinates>
class Runner<Lanes, F, Form, Coordinates> : public ProgramRunner<F, Formulas<Coordinates, Form>::size> {
 public:
  Runner(const Equation<F, Form>& curve, const Form& form, Lanes /*executor*/)
      : Runner::ProgramRunner(
            Programs<F>::template compile<LaneProgram<F>>(curve.field, 1, [&](Operation operation) {
              return schedule_formula<Coordinates>(curve.field.modulus(), form, operation, 4);
            })) {}
};

}  // namespace detail
}  // namespace parcurve
