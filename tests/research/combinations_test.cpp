// One suite for every combination of field, form, coordinates and executor, with each algorithm and strategy.
#include "engine/pipeline/curve_state.hpp"
#include "parcurve/research/composition.hpp"
#include "support/fixtures.hpp"
#include "support/tiny_curves.hpp"

namespace parcurve::test {
namespace {

using research::AnyGroup;

/// Every choice of field, coordinates and executor that works on the curve.
std::vector<Method> groups_on(const CurveParameters& curve) {
  std::vector<Method> methods;
  for (const std::string executor : {"serial", "tasks", "lanes"}) {
    for (const std::string& field : research::field_names(curve, executor == "lanes")) {
      for (const std::string& coordinates : research::coordinate_names(curve, executor == "lanes")) {
        methods.push_back({.field = field, .coordinates = coordinates, .executor = executor});
      }
    }
  }
  return methods;
}

std::string label(const CurveParameters& curve, const Method& m) {
  return curve.name + " " + m.field + " " + m.coordinates + " " + m.executor + " " + m.algorithm + " " +
         m.strategy + " " + std::to_string(m.window);
}

/// Requests with their products by the reference.
class Cases {
 public:
  explicit Cases(Reference reference)
      : r_(std::move(reference)), curve_(detail::CurveAccess::make(r_.curve)) {}

  void add(const mpz_class& k, const Xy& p) {
    scalars_.push_back(bytes_of(k, curve_.scalar_size()));
    points_.push_back(r_.encode(p));
    products_.push_back(to_hex(r_.encode(r_.multiply(k, p))));
  }

  void expect(const Method& method, std::size_t threads, std::size_t count = SIZE_MAX) const {
    expect_on(Backend::automatic, method, threads, count);
    // That executor has other code for IFMA.
    if (method.executor == "lanes" && is_available(Backend::avx512))
      expect_on(Backend::avx2, method, threads, count);
  }

 private:
  void expect_on(Backend backend, const Method& method, std::size_t threads, std::size_t count) const {
    std::vector<Request> requests(std::min(count, scalars_.size()));
    for (std::size_t i = 0; i < requests.size(); ++i) requests[i] = {scalars_[i], points_[i]};
    const Results results = curve_.multiply(
        requests, {.threads = threads, .backend = backend, .public_scalars = true, .method = method});
    for (std::size_t i = 0; i < requests.size(); ++i) {
      ASSERT_EQ(to_hex(results[i].point), products_[i]) << label(r_.curve, method) << " u=" << threads << ": "
                                                        << to_hex(scalars_[i]) << ' ' << to_hex(points_[i]);
    }
  }

  Reference r_;
  Curve curve_;
  std::vector<Bytes> scalars_, points_;
  std::vector<std::string> products_;
};

class TinyCurve : public ::testing::TestWithParam<std::size_t> {
 protected:
  Reference r = tiny_curves()[GetParam()];
  std::vector<Xy> points = r.all_points();
};

TEST_P(TinyCurve, EveryGroupFollowsTheAffineLawOnEveryPair) {
  for (const Method& method : groups_on(r.curve)) {
    SCOPED_TRACE(label(r.curve, method));
    const research::Composition plan(r.curve, {.threads = 2, .public_scalars = true, .method = method});
    const AnyGroup& g = *plan.group;
    const auto affine = [&](const Xy& p) {
      return g.load(std::array{p->first.get_ui()}, std::array{p->second.get_ui()});
    };
    // By way of a sum, so that Z is not 1.
    const auto projective = [&](const Xy& p) {
      const Xy rest = r.add(p, r.negate(r.generator()));
      return g.add_vartime(rest ? g.from_affine(affine(rest)) : g.infinity(), affine(r.generator()));
    };
    const auto plain = [&](const AnyGroup::Point& p) {
      std::array<std::uint64_t, 1> x{};
      std::array<std::uint64_t, 1> y{};
      return g.store(p, x, y) != 0 ? Xy() : Xy(std::pair{mpz_class(x[0]), mpz_class(y[0])});
    };
    std::vector<AnyGroup::Point> lifted(points.size());
    std::transform(points.begin(), points.end(), lifted.begin(), projective);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Xy& p = points[i];
      ASSERT_EQ(plain(g.negate(lifted[i])), r.negate(p));
      ASSERT_EQ(plain(g.twice(lifted[i])), r.add(p, p));
      ASSERT_EQ(plain(g.triple(lifted[i])), r.multiply(3, p));
      for (std::size_t j = 0; j < points.size(); ++j) {
        const Xy sum = r.add(p, points[j]);
        ASSERT_EQ(plain(g.add(lifted[i], lifted[j])), sum);
        ASSERT_EQ(plain(points[j] ? g.add_vartime(lifted[i], affine(points[j]))
                                  : g.add_vartime(lifted[i], lifted[j])),
                  sum);
      }
    }
  }
}

TEST_P(TinyCurve, EveryAlgorithmOnEveryGroup) {
  Cases cases(r);
  Random random;
  for (int i = 0; i < 6; ++i) cases.add(random.below(256), random.pick(points));
  for (const Xy& p : points) {
    for (std::size_t k = 0; k <= points.size() + 1; ++k) cases.add(k, p);
  }
  bool exhaustive = true;
  for (Method method : groups_on(r.curve)) {
    // All points and scalars on the first field; a sample on the others, whose group law is checked above.
    exhaustive = exhaustive && method.field == research::field_names(r.curve)[0];
    for (const std::string& algorithm : research::part_names().algorithms) {
      method.algorithm = algorithm;
      cases.expect(method, 1, exhaustive ? SIZE_MAX : 6);
    }
  }
}

TEST_P(TinyCurve, EveryWidthOfWindow) {
  Cases cases(r);
  for (const Xy& p : points) {
    for (int k = 0; k < 256; k += k < 10 ? 1 : 35) cases.add(k, p);
  }
  for (std::size_t width = min_window; width <= max_window; ++width) {
    for (const char* algorithm : {"window", "wnaf"})
      cases.expect({.algorithm = algorithm, .window = width}, 1);
  }
}

INSTANTIATE_TEST_SUITE_P(, TinyCurve, ::testing::Range<std::size_t>(0, tiny_curve_count));

class RealCurve : public ::testing::TestWithParam<std::string> {};

TEST_P(RealCurve, EveryGroupAndAlgorithm) {
  const Reference r(Curve::named(GetParam()).parameters());
  Random random;
  Cases full(r);
  Cases short_scalar(r);
  full.add(random.below(r.curve.order), r.multiply(7, r.generator()));
  short_scalar.add(27, r.multiply(7, r.generator()));
  std::size_t turn = 0;
  for (Method method : groups_on(r.curve)) {
    const auto algorithms = research::part_names().algorithms;
    const bool slow = method.field == "digits" || method.field == "bits";
    method.algorithm = slow ? "naf" : algorithms[turn++ % algorithms.size()];
    (slow ? short_scalar : full).expect(method, 1);
  }
}

TEST_P(RealCurve, EveryWidthOfWindow) {
  const Reference r(Curve::named(GetParam()).parameters());
  Cases cases(r);
  // Near the order, the last additions meet the exceptional cases.
  for (const mpz_class& k :
       std::vector<mpz_class>{Random().below(r.curve.order), r.curve.order - 2, r.curve.order})
    cases.add(k, r.generator());
  for (std::size_t width = min_window; width <= max_window; ++width) {
    cases.expect({.algorithm = "window", .window = width}, 1);
    cases.expect({.algorithm = "wnaf", .window = width}, 1);
    cases.expect({.algorithm = "window", .strategy = "split", .window = width}, 2, 1);
  }
}

TEST(Window, AWidthIsRefusedWhereItWouldDoNothing) {
  const auto multiply = [](const char* name, const Method& method) {
    return Curve::named(name).multiply(std::span<const Request>(), {.method = method});
  };
  EXPECT_ERROR(multiply("P-256", {.algorithm = "ladder", .window = 4}), "one of: wnaf, window");
  EXPECT_ERROR(multiply("P-256", {.algorithm = "tuned", .window = 4}), "its own coordinates and window");
  EXPECT_ERROR(multiply("x25519", {.window = 4}), "only on the tuned path");
  EXPECT_ERROR(multiply("P-256", {.window = 1}), "2 to 8");
  EXPECT_ERROR(multiply("P-256", {.window = 9}), "2 to 8");
  EXPECT_ERROR(explain_sum(Curve::named("P-256"), {.method = {.window = 4}}), "window");
}

INSTANTIATE_TEST_SUITE_P(, RealCurve,
                         ::testing::Values("secp192r1", "brainpoolP320r1", "secp521r1", "dik256",
                                           "curve25519", "edwards25519", "sect163k1", "sect233r1"),
                         name_parameter);

TEST(Parallel, EveryStrategyForAnyRequestsAndThreads) {
  for (const Reference& r : {tiny_curves()[1], Reference(Curve::named("brainpoolP160r1").parameters())}) {
    Cases cases(r);
    Random random;
    // Zero, and scalars whose high or low partitions are empty.
    for (const mpz_class& k : std::vector<mpz_class>{
             0, 1, mpz_class(1) << (mpz_sizeinbase(r.curve.order.get_mpz_t(), 2) - 1), 255})
      cases.add(k, r.generator());
    for (int i = 0; i < 8; ++i) cases.add(random.below(r.curve.order), r.multiply(i + 1, r.generator()));
    auto strategies = research::part_names().strategies;
    strategies.emplace_back();
    for (const std::string& strategy : strategies) {
      for (const std::size_t u : {1, 2, 3, 4, 11}) {
        for (const std::size_t count : {std::size_t{0}, std::size_t{1}, u - 1, u + 1})
          cases.expect({.coordinates = "jacobian", .strategy = strategy}, u, count);
      }
    }
  }
}

TEST(Parallel, EveryStrategyOnEveryPointAndScalarOfATinyCurve) {
  const Reference r = tiny_curves()[4];
  Cases cases(r);
  for (const Xy& p : r.all_points()) {
    for (int k = 0; k < 256; k += k < 24 ? 1 : 29) cases.add(k, p);
  }
  for (const std::string& strategy : research::part_names().strategies)
    cases.expect({.field = "gmp", .strategy = strategy}, 3);
}

TEST(Parallel, ThreadsInsideAMultiplication) {
  const Reference r(Curve::named("dik256").parameters());
  Cases cases(r);
  cases.add(0xc0ffee11, r.generator());
  cases.add(0, r.generator());
  const auto expect_all = [&] {
    for (const std::size_t threads : {2, 3, 8}) {
      for (const char* executor : {"serial", "tasks", "lanes"}) {
        for (const char* algorithm : {"naf", "parallel-right-to-left", "parallel-naf"})
          cases.expect({.algorithm = algorithm, .executor = executor}, threads);
        cases.expect({.executor = executor, .strategy = "pipeline"}, threads);
      }
    }
  };
  expect_all();
  // Here OpenMP grants each team one thread.
#pragma omp parallel num_threads(2)
  expect_all();
  if (!can_fork) GTEST_SKIP() << "all passed but the fork, which ThreadSanitizer cannot follow";
  EXPECT_TRUE(passes_after_fork(expect_all));
}

TEST(Method, WhatCannotWorkIsRefusedWithWhatCan) {
  const auto attempt = [](const char* name, const Method& method, bool public_scalars = true) {
    Curve::named(name).multiply(std::span<const Request>(),
                                {.public_scalars = public_scalars, .method = method});
  };
  EXPECT_ERROR(attempt("P-256", {.field = "clmul"}), "use one of: fixed, gmp, digits, bits");
  EXPECT_ERROR(attempt("K-163", {.executor = "lanes"}), "use one of: serial, tasks");
  EXPECT_ERROR(attempt("edwards25519", {.coordinates = "jacobian"}),
               "use one of: affine, homogeneous, extended");
  EXPECT_ERROR(attempt("curve25519", {.coordinates = "complete"}),
               "since it needs a curve with an odd number");
  EXPECT_ERROR(attempt("P-256", {.coordinates = "extended"}), "no formulas for the weierstrass form");
  EXPECT_ERROR(attempt("P-256", {.field = "clmul"}), "since it is a binary field");
  EXPECT_ERROR(attempt("P-256", {.field = "gmp", .executor = "lanes"}), "since it has no lanes");
  EXPECT_ERROR(attempt("P-256", {.algorithm = "naf", .strategy = "pipeline"}), "right-to-left");
  EXPECT_ERROR(attempt("x25519", {.algorithm = "naf"}), "curve25519");
  for (const Method& method :
       {Method{.field = "gmp"}, {.algorithm = "parallel-right-to-left"}, {.strategy = "pipeline"}}) {
    EXPECT_ERROR(attempt("P-256", method, false), "not constant-time");
  }
}

TEST(KnownAnswer, LiuKultinovAndWangsTableSixOnEachIntegerClass) {
  const Curve curve = Curve::named("secp192r1");
  const auto bytes = [](const char* decimal) { return bytes_of(mpz_class(decimal), 24); };
  for (const char* field : {"digits", "bits", "gmp"}) {
    Options options{.public_scalars = true, .method = {.field = field}};
    const Bytes bobs = curve.multiply(bytes("563794302987362142789234"), curve.generator(), options);
    EXPECT_EQ(curve.decode(bobs).x, bytes("1912064533865894676598776716950229796824804776264475461392"));
    options.format = PointFormat::x;
    EXPECT_EQ(curve.multiply(bytes("784926782903412329323451"), bobs, options),
              bytes("3847210457611900028777758802678809708230333084326754862414"));
  }
}

}  // namespace
}  // namespace parcurve::test
