#include "research/hardware/design.hpp"

#include "engine/encoding/codec.hpp"
#include "engine/model/curve_facts.hpp"
#include "parcurve/support/text.hpp"
#include "research/catalogue.hpp"
#include "research/hardware/microprogram.hpp"

namespace parcurve::detail::hardware {
namespace {

void require_suitable(const CurveParameters& curve) {
  const std::string name = printable(curve.name);
  if (const auto codec = Codec::of(curve); !codec->has_coordinates()) {
    throw std::invalid_argument(
        name + " is defined on encoded strings, and the design takes both coordinates; use " +
        codec->full_curve);
  }
  const std::size_t limit = curve.is_binary() ? max_binary_bits : max_prime_bits;
  if (curve.field_bits() > limit) {
    throw std::invalid_argument("the field of " + name + " has " + std::to_string(curve.field_bits()) +
                                " bits, and the limit for hardware is " + std::to_string(limit));
  }
  if (curve.form == EdwardsForm::name && !form_of<EdwardsForm>(curve).is_complete(curve.modulus)) {
    throw std::invalid_argument(
        "the Edwards formulas are not complete on " + name +
        ": they need a square a and a non-square d; give the curve in Montgomery form");
  }
}

std::vector<std::string> suitable_coordinates(const CurveParameters& curve) {
  std::vector<std::string> names;
  each_law([&]<class Form, class Coordinates>(std::type_identity<Form>, std::type_identity<Coordinates>) {
    constexpr formula::Traits traits = Formulas<Coordinates, Form>::traits;
    if (Form::name == curve.form && !traits.affine && (!traits.odd_order_only || has_odd_order(curve)))
      names.emplace_back(Coordinates::name);
  });
  return names;
}

}  // namespace

std::size_t Design::cycles(const mpz_class& scalar) const {
  const mpz_class nonzero = recoding.non_adjacent ? mpz_class(3 * scalar ^ scalar) : scalar;
  return base_cycles + digit_cycles * mpz_popcount(nonzero.get_mpz_t());
}

std::size_t Design::mean_cycles() const {
  // A non-adjacent form of n bits has n / 3 + 4 / 9 nonzero digits.
  return base_cycles +
         (recoding.non_adjacent ? digit_cycles * (3 * scalar_bits + 4) / 9 : digit_cycles * scalar_bits / 2);
}

Design make_design(const CurveParameters& curve, const Choices& choices) {
  require_suitable(curve);
  if (curve.is_binary() && !choices.multiplier_kind.empty())
    throw std::invalid_argument("a binary field has no carries, and only one kind of multiplier; name none");
  std::optional<Design> best;
  for (const std::string& coordinates :
       choices.coordinates.empty() ? suitable_coordinates(curve) : std::vector{choices.coordinates}) {
    // Where two formulas run side by side, levels for half the multipliers may suit them better.
    for (const std::size_t share : {choices.multipliers, divide_up(choices.multipliers, 2)}) {
      Choices tried = choices;
      tried.coordinates = coordinates;
      Design design = write_microprogram(curve, tried, trace_points(curve, coordinates, share));
      if (!best || design.mean_cycles() < best->mean_cycles()) best = std::move(design);
    }
  }
  return best.value();
}

}  // namespace parcurve::detail::hardware
