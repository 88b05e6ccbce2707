#include "research/hardware/point_graphs.hpp"

#include <numeric>

#include "engine/model/curve_facts.hpp"
#include "engine/model/tracer.hpp"
#include "research/catalogue.hpp"
#include "research/schedules.hpp"

namespace parcurve::detail {
namespace {

/// An executor for a Group that is traced for its exceptional cases alone: the graph's first inputs stand for
/// the results of its addition and its doubling.
struct GivenResults {};

template <std::size_t Size>
std::array<std::size_t, Size> input_point(std::size_t number) {
  std::array<std::size_t, Size> p{};
  std::iota(p.begin(), p.end(), number * Size);
  return p;
}

}  // namespace

template <class Form, class Coordinates>
class Runner<GivenResults, Tracer, Form, Coordinates> {
  static constexpr std::size_t size = Formulas<Coordinates, Form>::size;

 public:
  Runner(const Equation<Tracer, Form>& /*curve*/, const Form& /*form*/, GivenResults /*executor*/) {}
  static auto add(const auto& /*curve*/, const auto& /*p*/, const auto& /*q*/) {
    return input_point<size>(0);
  }
  static auto twice(const auto& /*curve*/, const auto& /*p*/) { return input_point<size>(1); }
};

namespace hardware {
namespace {

template <class Form, class Coordinates>
void trace_group(const CurveParameters& curve, PointGraphs& graphs) {
  using Law = Formulas<Coordinates, Form>;
  using Values = std::vector<std::size_t>;
  constexpr std::size_t size = Law::size;
  const auto point = input_point<size>;
  const Form form = form_of<Form>(curve);

  // Each graph starts with the same inputs and constants, and leaves unused what it does not need.
  FormulaGraph graph{.inputs = 4 * size};
  graph.nodes.resize(graph.inputs, {Node::input});
  const Tracer f(curve.modulus, graph);
  const Equation<Tracer, Form> equation(f, form);
  const Group<Tracer, Form, Coordinates, GivenResults> group(f, form);
  const auto giving = [&](const auto& outputs) {
    graph.outputs.assign(outputs.begin(), outputs.end());
    return graph;
  };

  graphs.size = size;
  graphs.correct_sum = giving(group.add(point(2), point(3)));
  graphs.infinity = giving(group.infinity());
  auto opposite = point(0);
  Law::negate_if(equation, f.is_zero(f.zero()), opposite);
  graphs.negate = giving(opposite);
  graphs.lift = giving(Law::lift(equation, 0, 1));
  const std::size_t on_curve = equation.contains(0, 1).node(f);
  graphs.lift.nodes = graph.nodes;
  graphs.lift.outputs.push_back(on_curve);
  graphs.denominator = giving(Values{Law::denominator(equation, point(0))});
  const AffinePoint<Tracer> affine = group.to_affine(point(0), size);
  graphs.to_affine = giving(Values{affine.x, affine.y, affine.infinity.node(f)});
}

}  // namespace

PointGraphs trace_points(const CurveParameters& curve, std::string_view coordinates,
                         std::size_t multipliers) {
  const auto scheduled = [&](Operation operation) {
    return schedule_on(curve, coordinates, operation, multipliers, Constants::counted);
  };
  PointGraphs graphs{.twice = scheduled(Operation::twice),
                     .add = scheduled(Operation::add),
                     .mixed_add = scheduled(Operation::mixed_add)};
  each_law([&]<class Form, class Coordinates>(std::type_identity<Form>, std::type_identity<Coordinates>) {
    constexpr formula::Traits traits = Formulas<Coordinates, Form>::traits;
    if (Form::name != curve.form || Coordinates::name != coordinates) return;
    if constexpr (traits.affine) {
      throw std::invalid_argument(
          "affine coordinates need an inversion in every step, and the design has no divider; choose "
          "projective "
          "ones, such as homogeneous");
    } else {
      if (traits.odd_order_only && !has_odd_order(curve)) {
        throw std::invalid_argument(
            std::string(coordinates) +
            " coordinates need a curve that is known to have an odd number of points");
      }
      trace_group<Form, Coordinates>(curve, graphs);
    }
  });
  return graphs;
}

}  // namespace hardware
}  // namespace parcurve::detail
