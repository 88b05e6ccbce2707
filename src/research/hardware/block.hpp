#pragma once

#include "parcurve/executor/schedule.hpp"
#include "research/hardware/instruction.hpp"

namespace parcurve::detail::hardware {

/// Indexes of a block's steps, or the numbers of registers.
using Values = std::vector<std::size_t>;

/// Straight-line work on registers, put together from traced graphs.
class Block {
 public:
  struct Step {
    /// The first two are there from the start, and take no instruction.
    enum Kind { held, constant, product, operation };

    Kind kind;
    Opcode opcode = Opcode::none;
    /// a, b and the test, as far as it has them. A check has only its test.
    Values operands{};
    /// The register that holds it, or a constant's value.
    std::size_t home = 0;
    mpz_class value{};
    /// For a formula's product: how many of the scheduler's levels are left, its own included.
    std::size_t levels_left = 0;
    std::string name{};
  };
  /// When the block ends, the register must hold the step's value.
  struct Result {
    std::size_t home, step;
  };

  explicit Block(std::string what) : heading(std::move(what)) {}

  std::size_t held(std::size_t home);
  Values held(const Values& homes);
  std::size_t constant(const mpz_class& value);
  std::size_t product(std::size_t a, std::size_t b, const std::string& name);
  /// `a` where the test holds, and `b` elsewhere.
  Values pick(std::size_t test, const Values& a, const Values& b, const std::string& name);
  std::size_t operation(Opcode opcode, Values operands, const std::string& name);

  /// Copies a graph in, and gives its outputs. Inputs that are left out must be unused.
  Values run(const FormulaGraph& graph, const Values& inputs, const std::string& name);
  Values run(const Schedule& schedule, const Values& inputs, const std::string& name);

  void keep(const Values& homes, const Values& values);

  std::string heading;
  std::vector<Step> steps;
  std::vector<Result> results;

 private:
  bool is(std::size_t step, int value) const;
  std::size_t append(Step step);
  std::size_t copy_of(const Node& node, const Values& operands, const std::string& name);
  Values splice(const FormulaGraph& graph, const std::vector<Values>& levels, const Values& inputs,
                const std::string& name);
};

}  // namespace parcurve::detail::hardware
