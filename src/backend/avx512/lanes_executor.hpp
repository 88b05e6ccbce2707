#pragma once

#include <set>

#include "backend/avx512/field.hpp"
#include "parcurve/executor/program.hpp"

/// The lanes executor on IFMA: eight multipliers for one request.
namespace parcurve::detail {

/// GF(p) for one request, whose value is in every lane. So a point stays in vector limbs from one operation
/// to the next. Constant time.
template <std::size_t MaxBits>
class SpreadField : public IfmaField<MaxBits> {
  using Wide = IfmaField<MaxBits>;

 public:
  using Wide::Wide;
  using Element = ElementOf<Wide>;
  static constexpr std::size_t lanes = 1;

  Choice<> is_zero(const Element& a) const { return Choice<>::from_bit(Wide::is_zero(a).mask(0) & 1); }
  void assign_if(const Choice<>& choice, Element& target, const Element& source) const {
    const auto bit = [&](std::size_t /*lane*/) { return choice.mask() & 1; };
    Wide::assign_if(ChoiceOf<Wide>::from_lanes(bit), target, source);
  }
  /// Every lane gets the one value, which has as many words as p.
  Element from_words(std::span<const Word> value) const {
    std::array<Word, Wide::lanes * divide_up(MaxBits, 64)> each;
    for (std::size_t i = 0; i < each.size(); ++i) each[i] = value[i % this->words()];
    return Wide::from_words(each);
  }
  /// In as many words as p has, and then zeros.
  void to_words(const Element& a, std::span<Word> value) const {
    std::array<Word, Wide::lanes * divide_up(MaxBits, 64)> each;
    Wide::to_words(a, each);
    for (std::size_t i = 0; i < value.size(); ++i) value[i] = i < this->words() ? each[i] : 0;
  }
};

/// Each level gathers its two operands from the lanes of earlier values, then makes one product.
template <class F>
class SpreadProgram final : public Program<F> {
  using Element = ElementOf<F>;
  static constexpr std::size_t max_sources = 32;
  static constexpr std::size_t max_levels = 16;

 public:
  static constexpr std::size_t multipliers = 8;

  SpreadProgram(const F& f, const Schedule& schedule) : inputs_(schedule.graph.inputs) {
    const FormulaGraph& graph = schedule.graph;
    std::set<std::size_t> used(graph.outputs.begin(), graph.outputs.end());
    for (const Node& node : graph.nodes) used.insert(node.operands.begin(), node.operands.end());
    // The sources are the inputs, then the constants, then each level's products.
    std::map<std::size_t, IfmaSum::Place> place_of;
    std::size_t sources = 0;
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
      const Node& node = graph.nodes[i];
      if (node.kind == Node::inv)
        throw std::invalid_argument("the lanes executor cannot run affine formulas");
      const bool constant = node.kind == Node::constant && used.contains(i);
      if (constant) constants_.push_back(f.from_integer(node.value));
      if (constant || node.kind == Node::input) place_of[i] = {sources++, 0};
    }
    if (schedule.levels.size() > max_levels || sources + schedule.levels.size() > max_sources)
      throw std::invalid_argument("the formula is too long for the lanes executor");

    const auto gather = [&](const std::vector<std::size_t>& nodes, const auto& operand) {
      std::vector<IfmaSum::Factors> lanes;
      for (const std::size_t node : nodes) {
        lanes.emplace_back();
        for (const auto& [term, factor] : graph.as_sum(operand(node)))
          lanes.back()[place_of.at(term)] = factor;
      }
      return IfmaSum(lanes, f.lane_modulus());
    };
    for (const auto& products : schedule.levels) {
      levels_.emplace_back(gather(products, [&](std::size_t i) { return graph.nodes[i].operands.front(); }),
                           gather(products, [&](std::size_t i) { return graph.nodes[i].operands.back(); }));
      for (std::size_t lane = 0; lane < products.size(); ++lane) place_of[products[lane]] = {sources, lane};
      ++sources;
    }
    for (const std::size_t output : graph.outputs) outputs_.push_back(gather({output}, std::identity()));
  }

  void run(const F& f, const Element* const* inputs, Element* outputs) const override {
    std::array<const Octet*, max_sources> sources;
    std::size_t count = 0;
    for (; count < inputs_; ++count) sources[count] = inputs[count]->values.data();
    for (const Element& constant : constants_) sources[count++] = constant.values.data();
    std::array<Element, max_levels> products;
    Element right;
    for (std::size_t i = 0; i < levels_.size(); ++i) {
      f.combine(products[i], levels_[i].first, sources.data());
      f.combine(right, levels_[i].second, sources.data());
      f.fused_mul(products[i], products[i], right, nullptr);
      sources[count++] = products[i].values.data();
    }
    for (std::size_t i = 0; i < outputs_.size(); ++i) f.combine(outputs[i], outputs_[i], sources.data());
  }

 private:
  std::size_t inputs_;
  std::vector<Element> constants_;
  std::vector<std::pair<IfmaSum, IfmaSum>> levels_;
  std::vector<IfmaSum> outputs_;
};

}  // namespace parcurve::detail
