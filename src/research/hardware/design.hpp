#pragma once

#include <array>

#include "parcurve/research/hardware.hpp"
#include "research/hardware/instruction.hpp"

/// Generates a scalar multiplier in VHDL, from the library's formulas and its scheduler.
namespace parcurve::detail::hardware {

using parcurve::hardware::algorithm_names, parcurve::hardware::Choices, parcurve::hardware::Files;
using parcurve::hardware::max_cores, parcurve::hardware::multiplier_kinds;
/// The widest keys of Alkhatib's study, and the widest standard binary curves.
inline constexpr std::size_t max_prime_bits = 2048;
inline constexpr std::size_t max_binary_bits = 571;

struct Design {
  Choices choices;
  MultiplierShape shape;
  /// The order's bits, rounded up to bytes.
  std::size_t scalar_bits;
  Recoding recoding;
  /// The number of field elements less 2, with its bits reversed.
  mpz_class exponent;
  std::size_t registers;
  std::vector<mpz_class> constants;
  Instructions microcode;
  /// A request takes the first, and the second for each digit of its scalar that is not zero.
  Work base, digit;
  /// The data paths among which the cores and the multipliers are divided.
  std::size_t groups = 1;
  /// The mean cycles for each answer. With cores it is an estimate, for a stream that keeps them all busy.
  std::size_t cycles_an_answer = 0;

  bool is_constant_time() const { return digit.cycles == 0; }
  /// Exact, in a design for one request.
  std::size_t cycles(const mpz_class& scalar) const;
  /// On average, over all scalars of `scalar_bits`.
  Work mean() const;
  /// While the design has work, it gives an answer at least this often.
  std::size_t max_cycles() const;
};

/// Throws std::invalid_argument with the reason if there can be none.
Design make_design(const CurveParameters& curve, Choices choices);

}  // namespace parcurve::detail::hardware
