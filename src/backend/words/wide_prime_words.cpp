// Primes of more than nine words. GMP does their work, so the build compiles this file for size.
#include "backend/words/word_engines.hpp"
#include "engine/prime_engine.hpp"
#include "parcurve/field/fixed_field.hpp"

namespace parcurve::detail {

std::unique_ptr<const Engine> make_wide_prime_word_engine(const CurveParameters& curve, Backend backend) {
  return make_prime_engine<FixedField, 8192>(curve, words_affine_from(backend), backend);
}

}  // namespace parcurve::detail
