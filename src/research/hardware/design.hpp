#pragma once

#include <array>

#include "parcurve/research/hardware.hpp"
#include "research/hardware/instruction.hpp"

/// Generates a scalar multiplier in VHDL, from the library's formulas and its scheduler.
namespace parcurve::detail::hardware {

using parcurve::hardware::algorithm_names, parcurve::hardware::Choices, parcurve::hardware::Files;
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
  std::size_t base_cycles, digit_cycles;

  std::size_t cycles(const mpz_class& scalar) const;
  /// On average, over all scalars of `scalar_bits`.
  std::size_t mean_cycles() const;
};

/// Throws std::invalid_argument with the reason if there can be none.
Design make_design(const CurveParameters& curve, const Choices& choices);

}  // namespace parcurve::detail::hardware
