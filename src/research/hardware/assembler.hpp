#pragma once

#include "research/hardware/block.hpp"
#include "research/hardware/design.hpp"

namespace parcurve::detail::hardware {

/// Turns the blocks of one design into instructions, and gathers their constants and registers.
class Assembler {
 public:
  Assembler(const CurveParameters& curve, MultiplierShape shape, const Choices& choices)
      : curve_(curve), shape_(std::move(shape)), multipliers_(choices.multipliers), cores_(choices.cores) {}

  /// Registers that keep their values from block to block, until `release`.
  Values reserve(std::size_t count);
  void release(const Values& homes);

  /// Its results can be read by the instruction that follows.
  Instructions assemble(const Block& block);
  /// Zeroes every register that has been used, and the multipliers.
  Instructions wipe();

  std::size_t registers() const { return taken_.size(); }
  /// As the hardware holds them.
  const std::vector<mpz_class>& constants() const { return constants_; }

 private:
  std::size_t address_of(const mpz_class& constant);
  /// Whether the design finds out at run time when each step can begin.
  bool has_arbiter() const { return cores_ != 0; }
  /// An instruction that names no register yet.
  Instruction blank() const;
  Instruction copying(std::size_t from, std::size_t to, const std::string& name) const;

  const CurveParameters& curve_;
  MultiplierShape shape_;
  std::size_t multipliers_, cores_;
  std::vector<bool> taken_;
  std::vector<mpz_class> constants_{0};
};

}  // namespace parcurve::detail::hardware
