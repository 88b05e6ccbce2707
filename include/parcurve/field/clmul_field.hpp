#pragma once

#include "parcurve/field/carryless_arithmetic.hpp"
#include "parcurve/field/lane_shell.hpp"
#include "parcurve/support/secret.hpp"

namespace parcurve {

/// GF(2^m) on carry-less multiplication, for any irreducible polynomial of degree up to MaxBits (2048 at
/// most), and for LaneCount requests at once. The modulus and the integers have one bit a coefficient.
/// Constant time. field/lane_shell.hpp and field/carryless_arithmetic.hpp have the other members.
template <std::size_t MaxBits, std::size_t LaneCount = 1>
class ClmulField : public detail::LaneShell<detail::CarrylessArithmetic<MaxBits, LaneCount>> {
 public:
  using Element = typename ClmulField::LaneShell::Element;

  explicit ClmulField(const mpz_class& polynomial, Backend backend = Backend::automatic)
      : ClmulField::LaneShell(polynomial, backend) {}

  /// out = a b - c and a^2 - c. c may be null, and `out` may be an operand.
  void mul_sub(Element& out, const Element& a, const Element& b, const Element* c) const {
    this->fused_mul(out, a, b, nullptr, c != nullptr ? *c : this->zero());
  }
  void sqr_sub(Element& out, const Element& a, const Element* c) const {
    this->fused_sqr(out, a, c != nullptr ? *c : this->zero());
  }
};

template <std::size_t MaxBits, std::size_t LaneCount>
inline constexpr FastPaths fast_paths<ClmulField<MaxBits, LaneCount>>{.scan = true, .fused_products = true};

}  // namespace parcurve
