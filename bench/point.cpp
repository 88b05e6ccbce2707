// The family point/: one point operation. The counters I, M, S and D are those of the general formula.
#include "parcurve/research/formulas.hpp"
#include "parts.hpp"

namespace parcurve::bench {
namespace {

/// In the order of research::operation_names.
enum class Operation { twice, add, mixed_add, triple };

std::string name_of(Operation operation) {
  return std::string(research::operation_names[static_cast<std::size_t>(operation)]);
}

/// The operation on 2G and 4G, whose Z is not 1, or on 2G and the affine G.
auto operation_in(const std::shared_ptr<const research::Composition>& plan, Operation operation) {
  const AnyGroup& g = *plan->group;
  const auto affine = plan->generator;
  const auto p = g.twice(g.from_affine(affine));
  return [plan, &g, operation, affine, p, q = g.twice(p)] {
    if (operation == Operation::twice) return g.twice(p);
    if (operation == Operation::triple) return g.triple(p);
    return operation == Operation::add ? g.add_vartime(p, q) : g.add_vartime(p, affine);
  };
}

void add_point(Suite& suite, const CurveParameters& curve, const std::string& field,
               const std::string& coordinates, Operation operation, const std::string& executor = "serial",
               std::size_t paper_threads = 2) {
  for (const std::size_t threads : executor == "tasks" ? suite.paper_threads(paper_threads) : Sizes{1}) {
    suite.add(
        {"point", curve.name, field, coordinates, name_of(operation), executor, labelled("u", threads)}, [=] {
          const auto plan =
              make_plan(curve, {.field = field, .coordinates = coordinates, .executor = executor}, threads);
          const auto plain = plainest_plan(curve);
          const auto work = operation_in(plan, operation);
          check(coordinates_of(*plan->group, curve, work()) ==
                coordinates_of(*plain->group, curve, operation_in(plain, operation)()));
          const auto cost = research::lay_out_formula({curve.form, coordinates, name_of(operation), 1}).cost;
          const Loop loop = timed(1, work,
                                  {{"I", double(cost.inversions)},
                                   {"M", double(cost.products)},
                                   {"S", double(cost.squares)},
                                   {"D", double(cost.constant_products)}});
          // The team lives for the whole loop, as it does for a whole multiplication.
          return [plan, loop](benchmark::State& state) {
            detail::on_team(*plan->group, [&] { return loop(state), AnyGroup::Point(); });
          };
        });
  }
}

/// A curve through a fixed point, over the prime 2^bits - offset. Its order is unknown, and point operations
/// need none.
CurveParameters curve_over(std::size_t bits, int offset) {
  const mpz_class p = detail::power_of_two(bits) - offset;
  CurveParameters c{.name = "prime" + std::to_string(bits),
                    .form = "weierstrass",
                    .modulus = p,
                    .a = p / 5,
                    .gx = p / 7,
                    .gy = p / 11};
  c.b = detail::residue(c.gy * c.gy - c.gx * c.gx * c.gx - c.a * c.gx, p);
  return c;
}

void add_point_experiments(Suite& suite) {
  const auto parameters = [](const char* name) { return Curve::named(name).parameters(); };
  for (const char* executor : {"serial", "tasks"}) {
    for (const char* field : {"gmp", "fixed", "digits"}) {
      for (const char* coordinates : {"homogeneous", "lopez-dahab", "jacobian"}) {
        add_point(suite, parameters("dik256"), field, coordinates, Operation::twice, executor, 4);
        add_point(suite, parameters("dik256"), field, coordinates, Operation::add, executor, 5);
      }
    }
    for (const char* field : {"clmul", "comb-left", "shift-add"}) {
      add_point(suite, parameters("sect163r2"), field, "lopez-dahab", Operation::twice, executor, 3);
      add_point(suite, parameters("sect163r2"), field, "lopez-dahab", Operation::mixed_add, executor, 2);
    }
    for (const auto& [bits, offset] : {std::pair{256, 189},
                                       {512, 569},
                                       {1024, 105},
                                       {2048, 1557},
                                       {3072, 47},
                                       {4096, 2549},
                                       {8192, 2439}}) {
      add_point(suite, curve_over(bits, offset), "gmp", "homogeneous", Operation::twice, executor);
    }
  }
  for (const Operation operation : {Operation::twice, Operation::add, Operation::mixed_add}) {
    for (const std::string& coordinates : research::coordinate_names(parameters("sect163r2")))
      add_point(suite, parameters("sect163r2"), "comb-left", coordinates, operation);
    for (const char* field : {"digits", "bits", "gmp"}) {
      if (operation == Operation::mixed_add) continue;
      for (const char* coordinates : {"affine", "jacobian"})
        add_point(suite, parameters("secp192r1"), field, coordinates, operation);
    }
  }
}

}  // namespace

void add_point_family(Suite& suite) {
  if (!suite.custom()) add_point_experiments(suite);
  if (!suite.custom() && !suite.full()) return;
  for (const Curve& curve :
       suite.curves({"secp256r1", "dik256", "curve25519", "edwards25519", "sect283k1"})) {
    if (!has_parts(curve)) continue;
    const CurveParameters& c = curve.parameters();
    for (const std::string& coordinates : research::coordinate_names(c)) {
      for (std::size_t i = 0; i < research::operation_names.size(); ++i)
        add_point(suite, c, research::field_names(c)[0], coordinates, Operation(i));
    }
  }
}

}  // namespace parcurve::bench
