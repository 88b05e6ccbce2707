// What the programs are built on. The expected points are multiples of P-256's generator, from NIST's
// vectors.
#include "parcurve/requests.hpp"

#include <gtest/gtest.h>

#include "parcurve/protocol/sealed_link.hpp"
#include "parcurve/research/formulas.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

class Streams : public ::testing::Test {
 protected:
  static constexpr const char* two_g = "037cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978";
  static constexpr const char* five_g = "0251590b7a515140d2d784c85608668fdfef8c82fd1f5be52421554a0dc3d033ed";

  const Curve curve = Curve::named("P-256");
  const std::vector<ByteView> generators = std::vector(2, curve.generator());
};

TEST_F(Streams, RequestsPairAndFollowTheirRules) {
  const Bytes two{2};
  const std::vector<Bytes> points{Bytes(curve.generator().begin(), curve.generator().end()), Bytes{0}};
  const Results any = multiply(curve, {two, points});
  EXPECT_EQ(to_hex(any[0].point) + to_hex(any[1].point), two_g + std::string("00"));
  EXPECT_EQ(multiply(curve, {.scalars = two, .points = points, .require_subgroup = true})[1].status,
            Status::point_at_infinity);
  const ByteView x = curve.generator().subspan(1, 32);
  EXPECT_EQ(to_hex(multiply(curve, {two, x, PointFormat::x})[0].point).substr(2), two_g + 2);
  EXPECT_ERROR(multiply(curve, {std::vector(3, two), points}), "each point needs a scalar");
}

TEST_F(Streams, ASumGrowsAndTakesInAnother) {
  RunningSum sum(curve);
  RunningSum other(curve);
  EXPECT_FALSE(sum.add({Bytes{1}, generators}));
  EXPECT_EQ(to_hex(sum.total().encode()[0].point), two_g);
  other.add(ScalarBatch::decode(curve, Bytes{3}), PointBatch::decode(curve, curve.generator()));
  sum.merge(other.exported());
  EXPECT_EQ(to_hex(sum.total().encode()[0].point), five_g);
  EXPECT_ERROR(sum.merge(RunningSum(Curve::named("secp256k1")).exported()), "not a sum");

  EXPECT_EQ(other.add({std::vector{Bytes{1}, Bytes()}, generators})->request, 1);
  sum.merge(other.exported());
  EXPECT_EQ(sum.total().status(0), Status::malformed_scalar);
}

TEST_F(Streams, ADamagedSumIsRefusedAndChangesNothing) {
  for (const char* name : {"P-256", "P-521", "edwards25519", "ristretto255", "K-163"}) {
    const Curve c = Curve::named(name);
    RunningSum sum(c);
    RunningSum other(c);
    sum.merge(other.exported());
    const PointBatch p = PointBatch::decode(c, c.generator());
    other.add(ScalarBatch::hash(c, Bytes{1}, Bytes{2}), p);
    const Bytes good = other.exported();
    // The tag, the status, x out of range, and x off the curve.
    for (const std::size_t at : {0, 1, 2, 20}) {
      Bytes damaged = good;
      if (at == 2) std::fill_n(damaged.begin() + 2, 8, 0xff);
      if (at != 2) damaged[at] ^= 0x40;
      EXPECT_ERROR(sum.merge(damaged), "damaged");
    }
    sum.merge(good);
    EXPECT_TRUE(equal(sum.total(), multiply(ScalarBatch::hash(c, Bytes{1}, Bytes{2}), p))[0]) << name;
  }
}

TEST_F(Streams, ASumOnRistrettoTakesNoPointOfOrderEight) {
  const Curve edwards = Curve::named("edwards25519");
  const Bytes point = from_hex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a");
  RunningSum odd(edwards);
  ASSERT_FALSE(odd.add({Bytes{1}, point, PointFormat::rfc8032}));
  RunningSum(edwards).merge(odd.exported());
  // The two curves share their coordinates, so only the tag at the end differs.
  RunningSum sum(Curve::named("ristretto255"));
  Bytes forged = sum.exported();
  std::copy_n(odd.exported().begin(), 2 + 64, forged.begin());
  EXPECT_ERROR(sum.merge(forged), "damaged");
}

TEST_F(Streams, ACurveSaysWhatItHas) {
  const auto facts = [](const char* name) {
    const Curve c = Curve::named(name).uncached();
    return std::tuple(c.point_size(), c.has_addition(), c.has_coordinates(), c.is_weak());
  };
  EXPECT_EQ(facts("P-192"), std::tuple(25, true, true, true));
  EXPECT_EQ(facts("x448"), std::tuple(56, false, false, false));
  EXPECT_EQ(facts("ristretto255"), std::tuple(32, true, false, false));
  EXPECT_EQ(std::ranges::count(Curve::names(), "ristretto255"), 1);
  EXPECT_ERROR(curve.point_size(PointFormat::rfc8032), "Edwards");
  EXPECT_ERROR(research::lay_out_formula({"weierstrass", "jacobian", "halve"}), "a formula is");
  EXPECT_ERROR(research::lay_out_formula({"hessian", "jacobian", "add"}), "no such form");
  EXPECT_ERROR(research::count_additions({"weierstrass", "jacobian", "add"}, 0), "needs an adder");
  EXPECT_ERROR(research::counted_critical_path("bogus", 8, 1, 1), "no such strategy");
}

TEST_F(Streams, ALinkOpensEachMessageOnlyInItsTurn) {
  SealedLink a;
  SealedLink b;
  a.accept(b.greeting());
  b.accept(a.greeting());
  const Bytes first = a.seal(as_bytes("first"));
  EXPECT_EQ(as_text(b.open(first)), "first");
  EXPECT_EQ(as_text(a.open(b.seal(as_bytes("reply")))), "reply");
  EXPECT_ERROR(b.open(first), "changed");
  EXPECT_ERROR(b.open(a.seal(first)), "has failed");
  EXPECT_ERROR(a.open(Bytes(3)), "changed");
  SealedLink alone;
  EXPECT_ERROR(alone.seal(first), "not accepted");
  EXPECT_ERROR(alone.accept(alone.greeting()), "other end");
  EXPECT_ERROR(a.accept(b.greeting()), "one greeting");
}

}  // namespace
}  // namespace parcurve::test
