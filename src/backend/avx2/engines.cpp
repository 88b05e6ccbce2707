#include "backend/avx2/engines.hpp"

#include "backend/words/word_engines.hpp"
#include "parcurve/backend/portable/carry.hpp"

namespace parcurve::detail {

template <>
std::unique_ptr<const Engine> make_engine<Backend::avx2>(const CurveParameters& curve, Width width) {
  if (width == Width::lanes)
    return curve.is_binary() ? avx2::make_binary_lane_engine(curve, Backend::avx2)
                             : avx2::make_prime_lane_engine(curve);
  if (curve.is_binary()) return make_binary_word_engine(curve, Backend::avx2);

  // Only these widths have products of their own here.
  const std::size_t words = divide_up(curve.field_bits(), 64);
  return words >= 4 && words <= max_unrolled_words ? make_prime_word_engine(curve, Backend::avx2) : nullptr;
}

}  // namespace parcurve::detail
