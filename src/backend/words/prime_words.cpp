#include "backend/words/word_engines.hpp"
#include "engine/prime_engine.hpp"
#include "parcurve/field/fixed_field.hpp"

namespace parcurve::detail {

template <std::size_t Bits>
using EngineField = std::conditional_t<Bits == 576, WordField<576, AnyPrime<9, true>>, FixedField<Bits>>;

std::unique_ptr<const Engine> make_prime_word_engine(const CurveParameters& curve, Backend backend) {
  if (curve.field_bits() > 576) return make_wide_prime_word_engine(curve, backend);
#ifdef PARCURVE_LOOPED_KERNELS
  return make_prime_engine<EngineField, 576>(curve, words_affine_from, backend);
#else
  return make_prime_engine<EngineField, 256, 576>(curve, words_affine_from, backend);
#endif
}

}  // namespace parcurve::detail
