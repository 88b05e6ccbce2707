#pragma once

#include "parcurve/field/any_prime.hpp"
#include "parcurve/field/word_field.hpp"

namespace parcurve {

/// GF(p) in Montgomery form on 64-bit words, for any odd prime of up to MaxBits bits (8192 at most). Constant
/// time. field/word_field.hpp has the members.
template <std::size_t MaxBits>
class FixedField : public detail::WordField<MaxBits, detail::AnyPrime<detail::divide_up(MaxBits, 64)>> {
 public:
  explicit FixedField(const mpz_class& p, Backend backend = Backend::automatic)
      : FixedField::WordField(p, backend) {}
};

template <std::size_t MaxBits>
inline constexpr FastPaths fast_paths<FixedField<MaxBits>>{.scan = true};

}  // namespace parcurve
