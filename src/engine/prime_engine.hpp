#pragma once

#include "engine/encoding/codec.hpp"
#include "engine/field_engine.hpp"
#include "engine/model/prime_model.hpp"
#include "engine/x_engine.hpp"

namespace parcurve::detail {

/// An XEngine's tables, on the engine that the same curve has with both coordinates.
template <class F>
class TablesWithY final : public FixedTables {
 public:
  static std::unique_ptr<const FixedTables> make(const F& f, const CurveParameters& curve,
                                                 std::size_t affine_from) {
    return std::make_unique<TablesWithY>(f, curve, affine_from);
  }
  [[gnu::cold]] TablesWithY(const F& f, const CurveParameters& curve, std::size_t affine_from)
      : engine_(f, curve, affine_from), tables_(engine_.prepare(generator_of(curve))) {}

  void multiply(PointBlock& block, const Scalars& scalars) const override {
    tables_->multiply(block, scalars);
    for (std::size_t i = 0; i < block.size; ++i) {
      for (Word& word : block.x(i)) word &= opaque(Word{0} - nonzero_bit(block.tags[i]));
      block.tags[i] = tag_uncompressed;
    }
  }

 private:
  FieldEngine<F, PrimeModel<F>> engine_;
  std::unique_ptr<const FixedTables> tables_;
};

template <class F>
std::unique_ptr<const Engine> make_engine_on(const F& f, const CurveParameters& curve,
                                             std::size_t affine_from) {
  // Only RFC 7748's two curves work on x alone.
  if constexpr (F::max_bits <= 576) {
    if (is_x_only(curve)) return std::make_unique<XEngine<F>>(f, curve, affine_from, TablesWithY<F>::make);
  }
  return std::make_unique<FieldEngine<F, PrimeModel<F>>>(f, curve, affine_from);
}

/// The engine on the first of these field sizes that holds the curve's prime; null if none does.
template <template <std::size_t> class AnyField, std::size_t Bits, std::size_t... Wider>
std::unique_ptr<const Engine> make_prime_engine(const CurveParameters& curve, std::size_t affine_from,
                                                auto... arguments) {
  if (curve.field_bits() <= Bits)
    return make_engine_on(AnyField<Bits>(curve.modulus, arguments...), curve, affine_from);
  if constexpr (sizeof...(Wider) > 0)
    return make_prime_engine<AnyField, Wider...>(curve, affine_from, arguments...);
  return nullptr;
}

}  // namespace parcurve::detail
