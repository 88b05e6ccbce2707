#pragma once

#include <string>
#include <vector>

#include "parcurve/support/words.hpp"

/// Arithmetic modulo one prime, as lists of operations on 32-bit limbs that share one carry flag. An element
/// is held times `radix_of` the prime, and is below the prime.
namespace parcurve::detail::gpu {

struct Limb {
  /// A constant, or else the number of a variable.
  std::uint32_t value = 0;
  bool is_constant = true;
  /// The most that it can hold.
  std::uint32_t bound = 0;

  static Limb constant(std::uint32_t n) { return {n, true, n}; }
  bool is(std::uint32_t n) const { return is_constant && value == n; }
};

struct Step {
  enum Kind { add, subtract, low_product, wide_product, bit_and, bit_xor, shift_down };

  Kind kind;
  /// Two. A wide product has two more, the low and high limbs that it is added to. A shift has
  /// a low limb, a high limb and a constant distance, and gives the low limb of the result.
  std::vector<Limb> operands;
  /// The variable that it sets. A wide product also sets the next.
  std::uint32_t result;
  /// In a subtraction the flag is a borrow.
  bool carry_in = false;
  bool carry_out = false;

  bool is_bare_product() const {
    return kind == wide_product && !carry_in && !carry_out && operands[2].is(0) && operands[3].is(0);
  }
};

/// The first variables are the limbs of each input in turn, and every other is set once.
struct Chain {
  std::size_t inputs;
  std::size_t variables;
  std::vector<Step> steps{};
  std::vector<Limb> outputs{};
};

inline std::size_t limb_count(const mpz_class& p) { return divide_up(bit_length(p), 32); }
std::vector<Limb> limbs_of(const mpz_class& n, std::size_t count);

/// R: 1 for a prime just below a power of two, and otherwise Montgomery's 2^(32 limbs).
mpz_class radix_of(const mpz_class& p);

Chain sum_chain(const mpz_class& p);
Chain difference_chain(const mpz_class& p);
Chain half_chain(const mpz_class& p);
/// a b / R and a^2 / R.
Chain product_chain(const mpz_class& p);
Chain square_chain(const mpz_class& p);

enum class Spelling { portable, ptx };

/// Statements that set the limbs r.v[i] from a.v[i] and b.v[i]. In spellings.cpp.
std::string spelled(const Chain& chain, Spelling spelling);

}  // namespace parcurve::detail::gpu
