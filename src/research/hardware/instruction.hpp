#pragma once

#include <string>
#include <vector>

#include "parcurve/curve/parameters.hpp"

/// The design as the generator sees it. hardware/rtl/instruction_set.vhd explains each name.
namespace parcurve::detail::hardware {

inline constexpr std::size_t first_constant = 64;
inline constexpr std::size_t digit_is_zero = 64;
inline constexpr std::size_t digit_is_not_negative = 65;

inline constexpr std::size_t max_lines = 2048;
/// The multipliers that one data path can name.
inline constexpr std::size_t max_units = 15;
/// The cycles from an instruction that writes a register to one that may read it.
inline constexpr std::size_t write_delay = 2;

enum class Opcode { none, add, sub, pick, collect, multiply, load_x, load_y, check, store };
enum class Flow { go_on, jump, skip, repeat, finish };

/// The form and the order in which the controller gives a scalar's digits.
struct Recoding {
  bool non_adjacent = false;
  bool low_digit_first = false;
};

struct Instruction {
  Opcode operation = Opcode::none;
  std::size_t dest = 0, a = 0, b = 0, test = 0;
  std::size_t source = 0, start = 0;
  std::size_t idle = 0;
  Flow flow = Flow::go_on;
  std::size_t target = 0;
  std::string comment;
  /// Where it is the first of a block, what that does.
  std::string heading;
};

using Instructions = std::vector<Instruction>;

/// What it takes to run some code. With cores, its cycles leave out all waiting.
struct Work {
  std::size_t cycles = 0, products = 0;
  /// The other operations, which take the adder.
  std::size_t sums = 0;

  Work operator+(const Work& w) const { return {cycles + w.cycles, products + w.products, sums + w.sums}; }
  Work operator-(const Work& w) const { return {cycles - w.cycles, products - w.products, sums - w.sums}; }
  Work operator*(std::size_t n) const { return {cycles * n, products * n, sums * n}; }
  Work operator/(std::size_t n) const { return {cycles / n, products / n, sums / n}; }
};

inline Work work_of(const Instructions& code) {
  Work work;
  for (const Instruction& i : code) {
    work.cycles += 1 + i.idle;
    if (i.start != 0 || i.operation == Opcode::multiply) {
      ++work.products;
    } else if (i.operation != Opcode::none && i.operation != Opcode::collect) {
      ++work.sums;
    }
  }
  return work;
}

/// One field multiplier.
struct MultiplierShape {
  std::string_view kind;
  /// How much of an operand it takes in a step.
  std::size_t digit_bits;
  /// The cycles from the instruction that starts it to one that may collect it.
  std::size_t delay;
  /// An element is held as itself times this.
  mpz_class radix;
};

inline MultiplierShape multiplier_shape(const CurveParameters& curve, std::string_view chosen_kind) {
  const std::size_t bits = curve.field_bits();
  if (curve.is_binary()) return {"polynomial", 16, 1 + divide_up(bits, 16), 1};
  if (chosen_kind == "carry-save")
    return {"carry-save", 1, 2 + bits, residue(power_of_two(bits), curve.modulus)};
  // A digit is the narrower unsigned input of a DSP block.
  const std::size_t digits = divide_up(bits, 17);
  return {"montgomery", 17, 1 + 2 * digits, residue(power_of_two(17 * digits), curve.modulus)};
}

}  // namespace parcurve::detail::hardware
