#pragma once

#include <functional>

#include "backend/words/generator/residues.hpp"
#include "parcurve/field/term.hpp"

namespace parcurve::generator {

/// The field operations of one routine. They are noted first, and written in an order that suits a CPU.
class Formula {
 public:
  /// An operation's result, by its index.
  using Node = std::size_t;
  using Write = std::function<Number(const Number&, const Number&)>;

  explicit Formula(Residues& on) : residues(on) {}

  /// An element at one of the Routine's arguments, which may be promised to be a product or below p.
  Node input(std::size_t argument, std::size_t element, bool is_product = false) {
    const Number words = residues.at(residues.code.argument(argument), element * residues.shape.stride(),
                                     residues.shape.words);
    if (is_product) residues.promise_product(words);
    operations_.push_back({.result = words});
    return operations_.size() - 1;
  }
  /// `cost` is roughly how long it takes, in sums.
  Node note(Node a, Node b, std::size_t cost, Write write) {
    operations_.push_back({a, b, cost, std::move(write)});
    return operations_.size() - 1;
  }

  /// Writes the operations, and stores these results at the first argument.
  ///
  /// A CPU looks only about one product ahead, so an operation should not wait for the one before it. Those
  /// with the longest way to the end go first, which takes independent ones in turn. Measured: this beats the
  /// order of the source by up to a tenth, and interleaving the operations' own steps gains nothing.
  void write(const std::vector<Node>& outputs) {
    std::vector<Operation*> order;
    for (std::size_t i = operations_.size(); i-- > 0;) {
      Operation& operation = operations_[i];
      if (!operation.write) continue;
      order.insert(order.begin(), &operation);
      operation.way_left += operation.cost;
      for (const Node operand : {operation.a, operation.b})
        operations_[operand].way_left = std::max(operations_[operand].way_left, operation.way_left);
    }
    std::stable_sort(order.begin(), order.end(),
                     [](const Operation* a, const Operation* b) { return a->way_left > b->way_left; });
    for (Operation* next : order)
      next->result = next->write(operations_[next->a].result, operations_[next->b].result);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      for (std::size_t j = 0; j < residues.shape.words; ++j)
        residues.code.store(operations_[outputs[i]].result[j], residues.code.argument(0),
                            i * residues.shape.stride() + j);
    }
  }

  Residues& residues;

 private:
  struct Operation {
    Node a = 0, b = 0;
    std::size_t cost = 0;
    Write write{};
    /// Empty until it is written.
    Number result{};
    std::size_t way_left = 0;
  };

  std::vector<Operation> operations_;
};

/// The field on which the library's own formulas run, so that each notes its operations in a Formula.
class NotingField {
 public:
  using Element = Formula::Node;
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = true;

  explicit NotingField(Formula& formula) : formula_(formula), r_(formula.residues) {}

  /// A curve's constants are noted as inputs, so these two only tell which of them are 0 or -3.
  static mpz_class modulus() { return detail::power_of_two(127) - 1; }
  static Element from_integer(const mpz_class& /*n*/) { return no_value; }

  Element add(Element a, Element b) const {
    return formula_.note(a, b, 1, std::bind_front(&Residues::add, &r_));
  }
  Element sub(Element a, Element b) const {
    return formula_.note(a, b, 1, std::bind_front(&Residues::subtract, &r_));
  }
  Element mul(Element a, Element b) const {
    return formula_.note(a, b, 4, std::bind_front(&Residues::multiply, &r_));
  }
  Element sqr(Element a) const { return mul(a, a); }
  Element half(Element a) const {
    return formula_.note(a, a, 1, [&r = r_](const Number& n, const Number& /*same*/) { return r.half(n); });
  }
  Element scale(Element a, Value word) const {
    return formula_.note(
        a, a, 4, [&r = r_, word](const Number& n, const Number& /*same*/) { return r.scale(n, word); });
  }
  /// A Routine has one choice, in its mask.
  void assign_if(const Choice<1>& /*choice*/, Element& target, Element source) const {
    target = formula_.note(source, target, 1, [&r = r_](const Number& if_set, const Number& otherwise) {
      const Value mask = r.code.argument(Code::constants_argument + 1);
      r.sum({mask}, {mask});
      return r.selected(if_set, otherwise);
    });
  }

 private:
  Formula& formula_;
  Residues& r_;
};

}  // namespace parcurve::generator

template <>
inline constexpr parcurve::FastPaths parcurve::fast_paths<parcurve::generator::NotingField>{.half = true};
