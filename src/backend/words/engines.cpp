#include "backend/words/word_engines.hpp"

namespace parcurve::detail {

/// It has no lanes: emulated in plain C++, they take five times the multiplications of 64-bit words.
template <>
std::unique_ptr<const Engine> make_engine<Backend::portable>(const CurveParameters& curve, Width width) {
  if (width == Width::lanes) return nullptr;
  return (curve.is_binary() ? make_binary_word_engine : make_prime_word_engine)(curve, Backend::portable);
}

}  // namespace parcurve::detail
