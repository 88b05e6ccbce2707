// The families scalar/ and parallel/: multiplications from parts, without conversions to bytes.
#include "parcurve/scalar/fixed_base.hpp"
#include "tallying_group.hpp"

namespace parcurve::bench {
namespace {

void add_one(Suite& suite, const Curve& curve, const Method& method, std::size_t threads = 1) {
  Names name{"scalar", curve.name(), method.field, method.coordinates, method.algorithm};
  if (!method.executor.empty()) {
    name[0] = "parallel";
    name.insert(name.end(), {method.executor, labelled("u", threads)});
  }
  if (method.window != 0) name.push_back(labelled("w", method.window));
  suite.add(name, [=] {
    const CurveParameters& c = curve.parameters();
    const auto plan = make_plan(c, method, threads);
    const Scalar k = random_scalars(c, 1)[0];
    const auto work = [plan, k, p = plan->generator] { return plan->algorithm(*plan->group, k, p); };
    check_product(*plan, c, k, work());
    const TallyingGroup tally;
    research::AnyAlgorithm serial = plan->algorithm;
    serial.settings.threads = 1;
    serial(tally, k, AnyGroup::Affine());
    return timed(1, work, tally.counters());
  });
}

/// The tables are timed apart from the multiplications that use them.
void add_fixed_base(Suite& suite, const Curve& curve, const Method& method) {
  for (const bool building : {false, true}) {
    suite.add({"scalar", curve.name(), method.field, method.coordinates,
               building ? "fixed-base-precomputation" : "fixed-base"},
              [=] {
                const CurveParameters& c = curve.parameters();
                const auto plan = make_plan(c, method, 1);
                const Scalar k = random_scalars(c, 1)[0];
                const auto build = [plan, k, p = plan->generator] {
                  return std::make_shared<const FixedBase<AnyGroup>>(*plan->group, p, k.width(),
                                                                     plan->algorithm.settings.order_bits);
                };
                const auto work = [plan, k, tables = build()] { return tables->multiply(k); };
                check_product(*plan, c, k, work());
                return building ? timed(1, build) : timed(1, work);
              });
  }
}

/// The widths are swept on the curve's default field and coordinates.
void add_windows(Suite& suite, const Curve& curve) {
  const Method best = make_plan(curve.parameters(), {}, 1)->resolved;
  for (const std::string& algorithm : research::part_names().windowed_algorithms) {
    for (const std::size_t width : suite.windows({2, 3, 4, 5, 6, 7, 8}))
      add_one(
          suite, curve,
          {.field = best.field, .coordinates = best.coordinates, .algorithm = algorithm, .window = width});
  }
}

/// A parallel method beside the serial one that it is compared with.
void add_pair(Suite& suite, const Curve& curve, Method serial, const std::string& algorithm,
              const std::string& executor, std::size_t paper_threads = 2) {
  serial.executor = "serial";
  add_one(suite, curve, serial);
  for (const std::size_t threads : executor == "lanes" ? Sizes{1} : suite.paper_threads(paper_threads)) {
    add_one(suite, curve, {serial.field, serial.coordinates, algorithm, executor}, threads);
  }
}

void add_parallel(Suite& suite, const Curve& curve) {
  const CurveParameters& c = curve.parameters();
  const std::string field = research::field_names(c)[0];
  const std::string coordinates = c.is_binary()         ? "lopez-dahab"
                                  : c.form == "edwards" ? "extended"
                                                        : "homogeneous";
  add_pair(suite, curve, {field, coordinates, "right-to-left"}, "parallel-right-to-left", "serial");
  add_pair(suite, curve, {field, coordinates, "naf"}, "parallel-naf", "serial");
  if (!research::field_names(c, true).empty())
    add_pair(suite, curve, {field, coordinates, "window"}, "window", "lanes");
  if (suite.custom()) add_pair(suite, curve, {field, coordinates, "naf"}, "naf", "tasks");
}

void add_experiments(Suite& suite) {
  for (const char* algorithm : {"ladder", "naf", "left-to-right"}) {
    for (const char* coordinates : {"homogeneous", "lopez-dahab", "jacobian"}) {
      for (const char* field : {"gmp", "fixed", "digits"})
        add_pair(suite, Curve::named("dik256"), {field, coordinates, algorithm}, algorithm, "tasks", 4);
    }
    add_pair(suite, Curve::named("dik256"), {"gmp", "xyzz", algorithm}, algorithm, "tasks", 4);
  }
  if (suite.full())
    add_pair(suite, Curve::named("brainpoolP512r1"), {"digits", "homogeneous", "naf"}, "naf", "tasks");
  for (const char* field : {"clmul", "comb-left", "shift-add"}) {
    add_pair(suite, Curve::named("sect163r2"), {field, "lopez-dahab", "left-to-right"}, "left-to-right",
             "tasks", 3);
  }
  for (const char* field : {"digits", "bits", "gmp"}) {
    for (const char* coordinates : {"affine", "jacobian"})
      add_one(suite, Curve::named("secp192r1"), {field, coordinates, "left-to-right"});
  }
}

}  // namespace

void add_scalar_families(Suite& suite) {
  for (const Curve& curve : curves_with_parts(
           suite, suite.full() ? Names{"dik256", "secp256r1", "curve25519", "edwards25519", "sect283k1"}
                               : Names{"dik256"})) {
    const std::string field = research::field_names(curve.parameters())[0];
    for (const std::string& coordinates : research::coordinate_names(curve.parameters())) {
      for (const std::string& algorithm : research::part_names().algorithms) {
        if (!algorithm.starts_with("parallel")) add_one(suite, curve, {field, coordinates, algorithm});
      }
      if (coordinates == "homogeneous") add_fixed_base(suite, curve, {field, coordinates});
    }
    add_windows(suite, curve);
  }

  if (!suite.custom()) add_experiments(suite);
  for (const Curve& curve :
       curves_with_parts(suite, {"brainpoolP256r1", "brainpoolP512r1", "bench1024w", "bench2048w",
                                 "curve25519", "bench512m", "bench1024m", "bench2048m"})) {
    add_parallel(suite, curve);
  }
}

}  // namespace parcurve::bench
