#include "research/hardware/design.hpp"

#include <limits>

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

void require_valid(const CurveParameters& curve, const Choices& choices) {
  if (std::ranges::count(algorithm_names, choices.algorithm) == 0)
    throw std::invalid_argument("the algorithms for hardware are: " + joined(algorithm_names));
  if (!choices.multiplier_kind.empty() && std::ranges::count(multiplier_kinds, choices.multiplier_kind) == 0)
    throw std::invalid_argument("the kinds of multiplier are: " + joined(multiplier_kinds));
  if (curve.is_binary() && !choices.multiplier_kind.empty())
    throw std::invalid_argument("a binary field has no carries, and only one kind of multiplier; name none");
  if (choices.cores > max_cores)
    throw std::invalid_argument("a design has at most " + std::to_string(max_cores) + " cores");
  if (choices.multipliers > max_multipliers * std::max<std::size_t>(choices.cores, 1)) {
    throw std::invalid_argument(
        "one request can use at most " + std::to_string(max_multipliers) + " multipliers; for " +
        std::to_string(choices.multipliers) + ", give the design " +
        std::to_string(divide_up(choices.multipliers, max_multipliers)) + " cores or more");
  }
}

/// The mean cycles for each answer of a long stream, if no core ever got in another's way. `alone` is the
/// cycles of a request that has the design to itself.
double cycles_in_groups(const Design& design, std::size_t groups, std::size_t alone) {
  const Work work = design.mean();
  double answers_a_cycle = 0;
  for (std::size_t group = 0; group < groups; ++group) {
    const std::size_t cores = (design.choices.cores + group) / groups;
    const std::size_t multipliers = (design.choices.multipliers + group) / groups;
    // The multipliers set the pace, or else the one instruction a cycle, or else each request's chains of
    // products.
    answers_a_cycle += 1.0 / static_cast<double>(std::max({work.products * design.shape.delay / multipliers,
                                                           work.products + work.sums, alone / cores}));
  }
  return 1 / answers_a_cycle;
}

/// Takes the number of groups that gives the most answers for the area. By synthesis on P-256, the LUTs of a
/// multiplier, of a group's data path and of a core are about as 3, 4 and 2.
void divide_into_groups(Design& design, std::size_t alone) {
  const Choices& c = design.choices;
  double least_cost = std::numeric_limits<double>::infinity();
  for (std::size_t groups = divide_up(c.multipliers, max_units); groups <= std::min(c.cores, c.multipliers);
       ++groups) {
    const double cycles = cycles_in_groups(design, groups, alone);
    const double cost = cycles * static_cast<double>(3 * c.multipliers + 4 * groups + 2 * c.cores);
    if (cost >= least_cost) continue;
    least_cost = cost;
    design.groups = groups;
    design.cycles_an_answer = static_cast<std::size_t>(cycles);
  }
}

Design design_with(const CurveParameters& curve, const Choices& choices, const PointGraphs& points) {
  Design design = write_microprogram(curve, choices, points);
  design.cycles_an_answer = design.mean().cycles;
  if (choices.cores != 0) {
    Choices single = choices;
    single.cores = 0;
    divide_into_groups(design, write_microprogram(curve, single, points).mean().cycles);
  }
  return design;
}

}  // namespace

std::size_t Design::cycles(const mpz_class& scalar) const {
  const mpz_class nonzero = recoding.non_adjacent ? mpz_class(3 * scalar ^ scalar) : scalar;
  return base.cycles + digit.cycles * mpz_popcount(nonzero.get_mpz_t());
}

Work Design::mean() const {
  // A non-adjacent form of n bits has n / 3 + 4 / 9 nonzero digits.
  return base + (recoding.non_adjacent ? digit * (3 * scalar_bits + 4) / 9 : digit * scalar_bits / 2);
}

std::size_t Design::max_cycles() const {
  const Work most = base + digit * scalar_bits;
  if (choices.cores == 0) return most.cycles;
  // This is as if no step of any core ran beside another. VHDL's integers end at 2^31.
  return std::min<std::size_t>(choices.cores * (write_delay * most.cycles + most.products * shape.delay),
                               1 << 30);
}

Design make_design(const CurveParameters& curve, Choices choices) {
  require_suitable(curve);
  require_valid(curve, choices);
  if (choices.multipliers == 0) choices.multipliers = std::max<std::size_t>(4, 2 * choices.cores);
  const std::vector<std::string> systems =
      choices.coordinates.empty() ? suitable_coordinates(curve) : std::vector{choices.coordinates};
  const std::size_t for_one = std::min(choices.multipliers, max_multipliers);
  std::optional<Design> best;
  for (const std::string& coordinates : systems) {
    choices.coordinates = coordinates;
    // Where two formulas run side by side, levels for half the multipliers may suit them better.
    for (const std::size_t share : {for_one, divide_up(for_one, 2)}) {
      Design design = design_with(curve, choices, trace_points(curve, coordinates, share));
      if (!best || design.cycles_an_answer < best->cycles_an_answer) best = std::move(design);
    }
  }
  return best.value();
}

}  // namespace parcurve::detail::hardware
