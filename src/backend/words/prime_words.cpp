#include "backend/words/edwards_engine.hpp"
#include "backend/words/jacobian_engine.hpp"
#include "backend/words/word_engines.hpp"

namespace parcurve::detail {
namespace {

template <std::size_t Bits>
std::unique_ptr<const Engine> make_shaped_engine(const CurveParameters& curve, Backend backend) {
  using F = ShapedField<Bits>;
  const F f(curve.modulus, backend);
  auto* tables_for_x = TablesWithY<F>::make;
  if constexpr (std::is_same_v<F, EdwardsPoints::F>) {
    if (EdwardsEngine::suits(f, curve))
      return std::make_unique<EdwardsEngine>(f, curve, words_affine_from(backend));
    if (EdwardsPoints::has_routines(f)) tables_for_x = edwards_tables_for_x;
  }
  if (is_x_only(curve))
    return std::make_unique<XEngine<F>>(f, curve, words_affine_from(backend), tables_for_x);
  return std::make_unique<JacobianEngine<F>>(f, curve, words_affine_from(backend));
}

}  // namespace

std::unique_ptr<const Engine> make_prime_word_engine(const CurveParameters& curve, Backend backend) {
  const std::size_t bits = curve.field_bits();
  return (bits <= 256   ? make_shaped_engine<256>
          : bits <= 576 ? make_shaped_engine<576>
                        : make_wide_prime_word_engine)(curve, backend);
}

}  // namespace parcurve::detail
