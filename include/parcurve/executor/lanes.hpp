#pragma once

#include <set>

#include "parcurve/executor/program.hpp"
#include "parcurve/field/limb_field.hpp"

namespace parcurve {

/// Runs the products of each level of a formula's shortest four-multiplier schedule in four SIMD lanes of one
/// core. It needs a LimbField and projective coordinates. It is slower than Serial on a FixedField.
struct Lanes {
  static constexpr std::string_view name = "lanes";
};

namespace detail {

/// Each level gathers its two operands as sums of earlier values, then makes one call of the product kernel.
template <class F>
class LaneProgram final : public Program<F> {
  using Element = ElementOf<F>;
  using Sum = std::map<std::size_t, long>;
  static constexpr std::size_t capacity = std::tuple_size_v<Element>;
  static constexpr std::size_t max_sources = 96;

 public:
  LaneProgram(const F& f, const Schedule& schedule)
      : inputs_(schedule.graph.inputs), outputs_(schedule.graph.outputs.size()) {
    if (outputs_ > 4) throw std::invalid_argument("the lanes executor takes at most four coordinates");
    const FormulaGraph& graph = schedule.graph;
    std::set<std::size_t> used(graph.outputs.begin(), graph.outputs.end());
    for (const Node& node : graph.nodes) used.insert(node.operands.begin(), node.operands.end());
    // The sources are the inputs, then the constants, then four for each level.
    std::map<std::size_t, std::size_t> source_of;
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
      const Node& node = graph.nodes[i];
      if (node.kind == Node::inv)
        throw std::invalid_argument("the lanes executor cannot run affine formulas");
      if (node.kind == Node::constant && !used.contains(i)) continue;
      if (node.kind == Node::input || node.kind == Node::constant) source_of.emplace(i, source_of.size());
      if (node.kind == Node::constant) constants_.push_back(f.from_integer(node.value));
    }
    sources_ = 4 * divide_up(source_of.size(), 4);
    if (sources_ + 4 * schedule.levels.size() > max_sources) {
      throw std::invalid_argument("the formula is too long for the lanes executor");
    }
    for (const auto& products : schedule.levels) {
      add_level(f, graph, products, source_of);
      for (std::size_t lane = 0; lane < products.size(); ++lane) source_of[products[lane]] = sources_ + lane;
      sources_ += 4;
    }
    std::vector<Sum> results;
    results.reserve(graph.outputs.size());
    for (const std::size_t output : graph.outputs) results.push_back(graph.as_sum(output));
    results_ = gather(results, source_of, heaviest(results) > 1);
  }

  void run(const F& f, const Element* const* inputs, Element* outputs) const override {
    const LaneModulus& m = Limbs29Access::modulus(f);
    const LaneKernels& kernels = Limbs29Access::kernels(f);
    const std::size_t limbs = m.shape.limbs;
    std::array<const std::int64_t*, max_sources> sources;
    std::array<Quad, (max_sources / 4 + 2) * capacity> work;
    Quad* const a = work.data();
    Quad* const b = a + limbs;
    Quad* const first = b + limbs;
    // Source s is lane s % 4 of number s / 4 from `first` on.
    for (std::size_t s = 0; s < sources_; ++s) sources[s] = &first[s / 4 * limbs].lane[s % 4];
    for (std::size_t s = 0; s < inputs_ + constants_.size(); ++s) {
      const Element& value = s < inputs_ ? *inputs[s] : constants_[s - inputs_];
      for (std::size_t j = 0; j < limbs; ++j) first[s / 4 * limbs + j].lane[s % 4] = value[j];
    }
    Quad* product = first + (sources_ / 4 - levels_.size()) * limbs;
    for (const auto& [left, right] : levels_) {
      kernels.combine(a, left.view(), sources.data(), m);
      kernels.combine(b, right.view(), sources.data(), m);
      kernels.multiply(product, {a, b, nullptr, {}}, 1, m);
      product += limbs;
    }
    kernels.combine(a, results_.view(), sources.data(), m);
    for (std::size_t i = 0; i < outputs_; ++i) {
      for (std::size_t j = 0; j < capacity; ++j) outputs[i][j] = j < limbs ? a[j].lane[i] : 0;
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
      fits =
          fits && weight(left.back()) <= max_weight &&
          weights_fit(Limbs29Access::modulus(f).shape.limbs, weight(left.back()) * weight(right.back()), 0);
    }
    const bool right_fits = heaviest(right) <= max_weight &&
                            weights_fit(Limbs29Access::modulus(f).shape.limbs, heaviest(right), 0);
    levels_.emplace_back(gather(left, source_of, !fits), gather(right, source_of, !right_fits));
  }

  std::size_t inputs_;
  std::size_t outputs_;
  std::size_t sources_ = 0;
  std::vector<Element> constants_;
  std::vector<std::pair<Operand, Operand>> levels_;
  Operand results_;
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
