#include "cases.hpp"
#include "parcurve/batch.hpp"
#include "parcurve/parcurve.h"
#include "parcurve/protocol/ecdsa.hpp"
#include "support/affine_batch.hpp"

namespace residue {
namespace {

using Batches = OnCurve;
INSTANTIATE_TEST_SUITE_P(Curves, Batches,
                         testing::Values("P-256", "secp256k1", "P-521", "ristretto255", "K-163", "sect571r1",
                                         "wide-prime"),
                         curve_label);

TEST_P(Batches, Scalars) {
  expect_clean([&] {
    std::vector<Bytes> wide(600);
    for (std::size_t i = 0; i < wide.size(); ++i) wide[i] = secret(curve.scalar_size() + 16, i);
    const ScalarBatch a =
        watch("reduce", [&] { return ScalarBatch::reduce(curve, wide, {.threads = 2}); }, {.team = true})
            .slice(0, 20);
    const ScalarBatch b = watch("random", [&] { return ScalarBatch::random(curve, 20); });
    const Bytes bytes = watch("encode", [&] { return a.encode(0); });
    watch("decode", [&] { return ScalarBatch::decode(curve, bytes); });
    watch("hash", [&] { return ScalarBatch::hash(curve, Bytes{1}, bytes); });
    watch("join", [&] { return ScalarBatch::join({a, b}); });
    watch("subtract", [&] { return subtract(a, b); });
    watch("invert", [&] { return invert(a); });
    watch("sum", [&] { return sum_of_products(a, b); });
    watch("total", [&] { return sum(a); });
    std::int64_t number = 0;
    std::memcpy(&number, &bytes[4], sizeof number);
    watch("integers", [&] { return ScalarBatch::of(curve, {&number, 1}); });
    watch("equal", [&] { return equal(a, b); });
  });
}

TEST_P(Batches, Points) {
  if (curve.scalar_size() > 100) return;
  for (const Backend backend : {Backend::automatic, Backend::portable}) {
    const Options options{.threads = 1, .backend = backend};
    expect_clean([&] {
      for (const std::size_t count :
           {std::size_t{1}, backend == Backend::portable ? 24 : parcurve::test::affine_batch(curve)}) {
        const ScalarBatch k = ScalarBatch::random(curve, count);
        const PointBatch p = watch("generator", [&] { return multiply_generator(k, options); });
        const PointBatch q = watch("twice", [&] { return twice(p, options); });
        watch("subtract", [&] { return subtract(p, q, options); });
        watch("join", [&] { return PointBatch::join({p, q}); });
        watch("equal", [&] { return equal(p, q, options); });
        watch("encode", [&] { return p.encode(options); });
        watch("multiply_add", [&] { return multiply_add(k, p, k, q, options); });
        watch("sum", [&] { return sum_of_products(k, p, options); });
        watch("total", [&] { return sum(p, options); });
        const PreparedPoint prepared = watch("prepare", [&] { return PreparedPoint(p[0]); });
        watch("prepared", [&] { return multiply(k, prepared, options); });
        watch("one point", [&] { return multiply_add(k, q[0], k, prepared, options); });
        if (!curve.name().starts_with("sect") && GetParam() != "wide-prime")
          watch("hash",
                [&] { return PointBatch::hash(curve, Bytes{1}, std::vector(count, k.encode(0)), options); });
      }
    });
  }
}

TEST(BatchCalls, OnTwoThreadsAndOutOfMemory) {
  const Curve curve = Curve::named("P-256");
  expect_clean([&] {
    const ScalarBatch k = ScalarBatch::random(curve, 60);
    const PointBatch p = multiply_generator(k);
    watch("sum", [&] { return sum_of_products(k, p, {.threads = 2}); }, {.team = true});
    watch_running_out("sum", [&] { sum_of_products(k, p, {.threads = 1}); });
  });
}

TEST(BatchCalls, FromC) {
  expect_clean([&] {
    parcurve_curve* curve = nullptr;
    parcurve_scalars* k = nullptr;
    require(parcurve_curve_load("P-256", &curve, nullptr, 0) == PARCURVE_OK, "no curve");
    watch("random", [&] { parcurve_scalars_random(curve, 4, &k); });
    Bytes room(4 * 32);
    const parcurve_output out{room.data(), 32, 4, nullptr, nullptr};
    require(watch("encode", [&] { return parcurve_scalars_encode(curve, k, &out); }) == PARCURVE_OK,
            "no scalars");
    parcurve_scalars_free(k);
    parcurve_curve_free(curve);
  });
}

TEST(BatchCalls, Signing) {
  expect_clean([&] {
    const PrivateKey key = secret_key(Curve::named("P-256"));
    watch("its scalar", [&] { return ScalarBatch(key); });
    const auto signatures = watch(
        "sign",
        [&] { return sign_batch(key, std::vector(260, as_bytes("text")), Hash::sha256, {.threads = 2}); },
        {.team = true});
    publish(signatures[0]);
  });
}

}  // namespace
}  // namespace residue
