#include "backend/words/word_engines.hpp"
#include "engine/binary_engine.hpp"
#include "parcurve/field/clmul_field.hpp"

namespace parcurve::detail {

std::unique_ptr<const Engine> make_binary_word_engine(const CurveParameters& curve, Backend backend) {
  return make_binary_engine<ClmulField<2048>>(curve, words_affine_from(backend), backend);
}

}  // namespace parcurve::detail
