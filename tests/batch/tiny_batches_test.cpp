// Every operation on every pair of points of the tiny curves, against the affine law.
#include <map>

#include "batch/values.hpp"
#include "engine/sum/public_sums.hpp"
#include "support/tiny_curves.hpp"

namespace parcurve::test {
namespace {

class TinyBatches : public ::testing::TestWithParam<int> {
 protected:
  TinyBatches() {
    for (const Xy& first : points) {
      for (const Xy& second : points) {
        p.push_back(first);
        q.push_back(second);
      }
    }
  }

  Numbers random_scalars(std::size_t count) {
    return each_of(count, [&](std::size_t /*i*/) { return random.below(r.curve.order); });
  }
  template <class Make>
  Hexes expected(std::size_t count, const Make& make) const {
    return hexes_of(r, each_of(count, make));
  }

  const Reference r = tiny_curves().at(GetParam());
  const Curve curve = detail::CurveAccess::make(r.curve);
  const std::vector<Xy> points = r.all_points();
  /// Every pair.
  std::vector<Xy> p, q;
  Random random;
};
INSTANTIATE_TEST_SUITE_P(, TinyBatches, ::testing::Range(0, 12));

TEST_P(TinyBatches, TheGroupLaw) {
  const PointBatch ps = points_of(curve, r, p);
  const PointBatch qs = points_of(curve, r, q);
  for (const Options& options : on_each_backend()) {
    EXPECT_EQ(hexes_of(add(ps, qs, options)),
              expected(p.size(), [&](std::size_t i) { return r.add(p[i], q[i]); }));
    EXPECT_EQ(hexes_of(subtract(ps, qs, options)),
              expected(p.size(), [&](std::size_t i) { return r.add(p[i], r.negate(q[i])); }));
    EXPECT_EQ(hexes_of(negate(qs, options)),
              expected(q.size(), [&](std::size_t i) { return r.negate(q[i]); }));
    EXPECT_EQ(hexes_of(twice(qs, options)),
              expected(q.size(), [&](std::size_t i) { return r.add(q[i], q[i]); }));
    EXPECT_EQ(equal(subtract(add(ps, qs, options), qs, options), qs, options),
              each_of(p.size(), [&](std::size_t i) { return p[i] == q[i]; }));
    const PointBatch checked = require_subgroup(qs, options);
    for (std::size_t i = 0; i < points.size(); ++i)
      EXPECT_EQ(checked.status(i), !q[i]                             ? Status::point_at_infinity
                                   : r.multiply(r.curve.order, q[i]) ? Status::not_in_subgroup
                                                                     : Status::ok);
  }
}

TEST_P(TinyBatches, EveryScalarOnEveryPreparedPoint) {
  const Numbers k = each_of(130, [&](std::size_t i) { return mpz_class(i % r.curve.order); });
  const ScalarBatch ks = scalars_of(curve, k);
  for (const Xy& point : points) {
    const PreparedPoint prepared(points_of(curve, r, {point}));
    const Hexes products = expected(k.size(), [&](std::size_t i) { return r.multiply(k[i], point); });
    for (const Options& options : on_each_backend()) {
      ASSERT_EQ(hexes_of(multiply(ks, prepared, options)), products);
      ASSERT_EQ(hexes_of(multiply(ks.slice(0, 43), prepared, options)),
                Hexes(products.begin(), products.begin() + 43));
      if (point == r.generator()) {
        ASSERT_EQ(hexes_of(multiply_generator(ks, options)), products);
      }
    }
  }
}

TEST_P(TinyBatches, PublicSumsOneAtATime) {
  if (r.curve.is_binary()) return;
  const Numbers a = random_scalars(p.size());
  const Numbers b = random_scalars(p.size());
  for (std::size_t i = 0; i < p.size(); ++i) {
    const Bytes point = r.encode(p[i]);
    const auto compute = [&](detail::Chunk& chunk) {
      detail::PublicScalars of_generator(1, 1);
      detail::PublicProduct product{of_generator, chunk.points[0]};
      of_generator[0][0] = a[i].get_ui();
      product.scalars[0][0] = b[i].get_ui();
      chunk.points[0] = sum_vartime(chunk, of_generator, {&product, 1}, nullptr);
    };
    ASSERT_EQ(hexes_of(run_batch(detail::Target(curve),
                                 {.size = 1, .points = {{detail::always(point)}}, .compute = compute})),
              hexes_of(r, {r.add(r.multiply(a[i], r.generator()), r.multiply(b[i], p[i]))}));
  }
}

TEST_P(TinyBatches, MultiplyAdd) {
  const Numbers a = random_scalars(p.size());
  const Numbers b = random_scalars(p.size());
  const Hexes sums = expected(
      p.size(), [&](std::size_t i) { return r.add(r.multiply(a[i], p[i]), r.multiply(b[i], q[i])); });
  for (const Options& options : on_each_backend()) {
    for (const std::size_t size : {std::size_t{20}, p.size()}) {
      EXPECT_EQ(hexes_of(multiply_add(
                    scalars_of(curve, a).slice(0, size), points_of(curve, r, p).slice(0, size),
                    scalars_of(curve, b).slice(0, size), points_of(curve, r, q).slice(0, size), options)),
                Hexes(sums.begin(), sums.begin() + size));
    }
  }
}

TEST_P(TinyBatches, SumsOfProducts) {
  for (const std::size_t size : {0, 1, 2, 7, 23, 24, 25, 33, 64, 100, 257, 1000}) {
    const Numbers k = random_scalars(size);
    const std::vector<Xy> terms = each_of(size, [&](std::size_t /*i*/) { return random.pick(points); });
    Xy sum;
    for (std::size_t i = 0; i < size; ++i) sum = r.add(sum, r.multiply(k[i], terms[i]));
    for (const Options& secret : on_each_backend()) {
      for (const Options& options : {secret, with_public_scalars(secret)})
        ASSERT_EQ(hexes_of(sum_of_products(scalars_of(curve, k), points_of(curve, r, terms), options)),
                  hexes_of(r, {sum}))
            << size;
    }
  }
}

TEST_P(TinyBatches, ExactlyTheXsOfPointsAreLifted) {
  const std::vector<Bytes> xs = each_of(256, [](std::size_t i) { return Bytes(1, i); });
  const Hexes lifted = hexes_of(PointBatch::decode(curve, xs, {.format = PointFormat::x}));
  const Hexes all = hexes_of(r, points);
  for (std::size_t x = 0; x < xs.size(); ++x) {
    // x = 0 is also an Edwards curve's neutral element.
    if (x == 0 && r.curve.form == "edwards") continue;
    const std::string even = "02" + to_hex(xs[x]);
    EXPECT_EQ(lifted[x] == even, std::ranges::count(all, even) == 1) << x;
  }
}

TEST(TinyEdwards, ExactlyTheStringsOfRfc8032AreRead) {
  const Reference r = Reference::tiny("edwards", 17, 2, 3);
  const Curve curve = detail::CurveAccess::make(r.curve);
  std::map<std::size_t, Xy> valid;
  for (const Xy& p : r.all_points()) valid[p ? p->second.get_ui() + p->first.get_ui() % 2 * 128 : 1] = p;
  const std::vector<Bytes> strings = each_of(256, [](std::size_t i) { return Bytes(1, i); });
  for (Options options : on_each_backend()) {
    options.format = PointFormat::rfc8032;
    const PointBatch read = PointBatch::decode(curve, strings, options);
    for (std::size_t i = 0; i < strings.size(); ++i) {
      ASSERT_EQ(read.status(i) == Status::ok, valid.contains(i)) << i;
      if (!valid.contains(i)) continue;
      EXPECT_EQ(hexes_of(read[i]), hexes_of(r, {valid[i]}));
      EXPECT_EQ(hexes_of(read[i], PointFormat::rfc8032)[0], to_hex(strings[i]));
    }
  }
}

}  // namespace
}  // namespace parcurve::test
