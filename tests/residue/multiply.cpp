#include "cases.hpp"
#include "parcurve/threads.hpp"
#include "support/affine_batch.hpp"

namespace residue {
namespace {

using parcurve::test::affine_batch;

/// Requests with a secret scalar each.
struct Batch {
  Batch(const Curve& curve, std::size_t count) : points(count, curve.generator()) {
    for (std::size_t i = 0; i < count; ++i) scalars.push_back(secret_scalar(curve, i));
    for (const Bytes& scalar : scalars) requests.push_back({scalar, curve.generator()});
  }

  std::vector<Bytes> scalars;
  std::vector<ByteView> points;
  std::vector<Request> requests;
};

std::string label_of(const Curve& curve, std::size_t count, const Options& options) {
  std::string label = curve.name() + ", " + std::string(name_of(options.backend));
  const Method& m = options.method;
  for (const std::string& part : {m.field, m.coordinates, m.algorithm, m.executor, m.strategy}) {
    if (!part.empty()) label += ", " + part;
  }
  return label + ", " + std::to_string(count) + " on " + std::to_string(options.threads);
}

enum class Scalars { each, shared };

void multiply(const Curve& curve, std::size_t count, const Options& options,
              Scalars scalars = Scalars::each) {
  const Batch batch(curve, count);
  const bool shared = scalars == Scalars::shared;
  const auto call = [&] {
    return shared ? curve.multiply(batch.scalars[0], batch.points, options)
                  : curve.multiply(batch.requests, options);
  };
  const Results results = watch(label_of(curve, count, options) + (shared ? ", one scalar" : ""), call,
                                {.team = available_threads(options.threads) > 1});
  require(results[count - 1].ok(), "a request failed");
}

void multiply_once(const Curve& curve, const Options& options) {
  const Bytes scalar = secret_scalar(curve);
  watch(label_of(curve, 1, options), [&] { return curve.multiply(scalar, curve.generator(), options); });
}

std::vector<Backend> backends() {
  std::vector<Backend> all;
  for (const detail::BackendRow& row : detail::backends) {
    if (is_available(row.backend)) all.push_back(row.backend);
  }
  return all;
}

std::vector<std::string> curves() {
  std::vector<std::string> names = Curve::names();
  names.insert(names.end(), {"wide-prime", "wide-binary"});
  return names;
}

using Multiply = OnCurve;
INSTANTIATE_TEST_SUITE_P(Curves, Multiply, testing::ValuesIn(curves()), curve_label);

TEST_P(Multiply, OnEachBackend) {
  for (const Backend backend : backends()) {
    expect_clean([&] {
      multiply_once(curve, {.threads = 1, .backend = backend});
      // A product takes up to a tenth of a second on these.
      if (curve.scalar_size() > 100) return;
      multiply(curve, 8, {.format = PointFormat::uncompressed, .threads = 1, .backend = backend});
      multiply(curve, 9, {.format = PointFormat::x, .threads = 2, .backend = backend}, Scalars::shared);
      multiply(curve, affine_batch(curve, backend), {.threads = 1, .backend = backend});
    });
  }
}

using LargeBatches = OnCurve;
INSTANTIATE_TEST_SUITE_P(Curves, LargeBatches,
                         testing::Values("P-256", "secp256k1", "P-384", "edwards25519", "x25519", "K-163"),
                         curve_label);

TEST_P(LargeBatches, OnTwoThreads) {
  for (const Backend backend : backends()) {
    expect_clean([&] {
      for (const Scalars scalars : {Scalars::each, Scalars::shared})
        multiply(curve, 2 * affine_batch(curve, backend) + 12, {.threads = 2, .backend = backend}, scalars);
    });
  }
}

using Methods = OnCurve;
INSTANTIATE_TEST_SUITE_P(Curves, Methods,
                         testing::Values("P-256", "P-384", "edwards25519", "K-163", "bench1024m"),
                         curve_label);

TEST_P(Methods, Algorithms) {
  expect_clean([&] {
    for (const char* algorithm : {"ladder", "window"})
      multiply(curve, 2, {.threads = 2, .method = {.coordinates = "homogeneous", .algorithm = algorithm}});
    // The widest window has the largest table, and the deepest run of doublings.
    multiply(curve, 2, {.threads = 2, .method = {.window = 8}});
  });
}

TEST_P(Methods, Strategies) {
  expect_clean([&] {
    for (const char* strategy : {"split", "paired", "precompute", "per-request"})
      multiply(curve, 2, {.threads = 2, .method = {.coordinates = "homogeneous", .strategy = strategy}});
  });
}

TEST(Method, Coordinates) {
  expect_clean([] {
    for (const char* coordinates : {"affine", "jacobian", "lopez-dahab", "complete", "xyzz"})
      multiply(Curve::named("P-256"), 2, {.threads = 2, .method = {.coordinates = coordinates}});
    multiply(Curve::named("edwards25519"), 1, {.threads = 2, .method = {.coordinates = "extended"}});
    multiply(Curve::named("B-163"), 2, {.threads = 2, .method = {.coordinates = "lopez-dahab"}});
    multiply(Curve::named("bench2048w"), 1, {.threads = 2, .method = {.coordinates = "jacobian"}});
    multiply(curve_named("wide-binary"), 2, {.threads = 2, .method = {.coordinates = "lopez-dahab"}});
  });
}

/// Workers run tasks while they wait at a region's last barrier, which is after their own share of its work.
TEST(Method, TasksExecutor) {
  expect_clean([] {
    for (const char* name : {"P-256", "K-163", "bench1024m"})
      multiply(Curve::named(name), 1, {.threads = 2, .method = {.executor = "tasks"}});
    multiply(Curve::named("P-256"), 2,
             {.threads = 2, .method = {.executor = "tasks", .strategy = "per-request"}});
  });
}

TEST(Method, LanesExecutor) {
  for (const Backend backend : backends()) {
    expect_clean([&] {
      for (const char* name : {"P-256", "P-521"})
        multiply(Curve::named(name), 2, {.threads = 2, .backend = backend, .method = {.executor = "lanes"}});
    });
  }
}

TEST(Threads, OfTheDefault) {
  expect_clean([] { multiply(Curve::named("P-384"), 260, {}); });
}

TEST(Threads, InAForkedProcess) {
  expect_clean([] {
    reveal_fork();
    multiply(Curve::named("P-384"), 32, {.threads = 2});
    multiply(Curve::named("P-256"), 2, {.threads = 2, .method = {.strategy = "split"}});
  });
}

TEST(Throwing, RequestError) {
  expect_clean([] {
    const Curve curve = Curve::named("P-384");
    const Bytes scalar = secret_scalar(curve);
    const Bytes too_long = secret(curve.scalar_size() + 8);
    Bytes off_curve(curve.generator().begin(), curve.generator().end());
    off_curve.back() ^= 1;
    watch_throwing<RequestError>("a bad point", [&] { curve.multiply(scalar, off_curve); });
    watch_throwing<RequestError>("a long scalar", [&] { curve.multiply(too_long, curve.generator()); });
  });
}

void run_out_of_memory(const std::string& name, std::size_t count, const Options& options) {
  expect_clean([&] {
    const Curve curve = Curve::named(name);
    const Batch batch(curve, count);
    const auto call = [&] { curve.multiply(batch.requests, options); };
    watch_running_out(label_of(curve, count, options), call, options.threads > 1);
  });
}

TEST(Throwing, OutOfMemoryInABatch) {
  for (const char* name : {"P-256", "secp256k1", "K-163"}) {
    run_out_of_memory(name, 8, {.threads = 1});
    run_out_of_memory(name, 130, {.threads = 1});
  }
}

TEST(Throwing, OutOfMemoryInATeam) {
  run_out_of_memory("P-256", 272, {.threads = 2});
  run_out_of_memory("P-256", 2, {.threads = 2, .method = {.strategy = "precompute"}});
}

}  // namespace
}  // namespace residue
