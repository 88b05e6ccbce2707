// Scalars, the multiplication algorithms, the strategies and the cost models.
#include <parcurve/parts.hpp>

#include "check.hpp"
#include "reference.hpp"

using namespace parcurve;
using namespace released;

namespace {

using G = Group<FixedField<256>, WeierstrassForm, Jacobian>;
using P = AffinePoint<FixedField<256>>;

G p256_group() { return {FixedField<256>(p256().p), {-3, number(hex::b)}}; }
P generator(const G& group) { return group.point(p256().g.first, p256().g.second); }

void scalars() {
  const std::array<std::uint8_t, 2> bytes{0x01, 0xa4};
  const Scalar k(bytes);
  CHECK(k.width() == 16 && k.length_vartime() == 9 && k.to_integer_vartime() == 0x1a4);
  CHECK(k.bits(2) == 1 && k.bits(4, 4) == 0xa && k.slice(4, 3).to_integer_vartime() == 2);
  const std::array each{Scalar(), Scalar(bytes, 20), Scalar(mpz_class(5)), Scalar(mpz_class(5), 9)};
  CHECK(each[0].width() == 0 && each[1].width() == 20 && each[2].width() == 3 && each[3].width() == 9);
  const Scalars all(each);
  const Scalars one = k;
  CHECK(all.size() == 4 && all.width() == 20 && all.slice(2, 1).width() == 3 && &one[7] == &k);
  CHECK_THROWS(std::invalid_argument, Scalar(mpz_class(-1)));
}

void algorithms() {
  const G group = p256_group();
  const P g = generator(group);
  const Scalar k(number(hex::key));
  const FixedBase<G> tables(group, g, 256, 255);
  const auto scan = [](const auto& table, const auto& digit, G::Point& out) { table.scan(digit, out); };
  for (const G::Point& product :
       {window(group, k, g), window(group, k, group.from_affine(g), 255), ladder(group, k, g),
        left_to_right_vartime(group, k, g), right_to_left_vartime(group, k, g), naf_vartime(group, k, g),
        wnaf_vartime(group, k, g), wnaf_vartime(group, k, g, 3), double_base_vartime(group, k, g),
        parallel_right_to_left_vartime(group, k, g), parallel_right_to_left_vartime(group, k, g, 1),
        parallel_naf_vartime(group, k, g), parallel_naf_vartime(group, k, g, 2), tables.multiply(k),
        tables.multiply_in(group, k, scan)}) {
    CHECK(xy_of(group, product) == Xy(number(hex::key_x), number(hex::key_y)));
  }
  const Scalar a(mpz_class(100));
  const Scalar b(mpz_class(23));
  const G::Point two_g = group.twice(group.from_affine(g));
  CHECK(xy_of(group, sum_of_products_vartime(group, a, g, b, two_g)) == times(p256(), 146));
  CHECK(xy_of(group, sum_of_products_vartime(group, a, g, b, g, 2)) == times(p256(), 123));
  const FixedBase narrow(group, g, 7);
  CHECK(xy_of(group, narrow.multiply(a)) == times(p256(), 100));
  CHECK_THROWS(std::invalid_argument, narrow.multiply(k));
}

void x_ladders() {
  const Scalar k(mpz_class(1000));
  const PlainCubic m{p256().p, 2, 2, 1, {2, 3}};
  const auto [x, z] = x_ladder(GmpField(m.p), MontgomeryForm{2, 2}, k, 2);
  CHECK(over(x, z, m.p) == times(m, 1000).first);
  const PlainBinary plain = k163();
  const BinaryField<LeftToRightComb> f(plain.p);
  const XPoint<BinaryField<LeftToRightComb>> q =
      x_ladder(f, BinaryForm{1, 1}, k, f.from_integer(plain.g.first));
  CHECK(plain.mul(f.to_integer(q.x), plain.inv(f.to_integer(q.z))) == times(plain, 1000).first);
}

void strategies() {
  const G group = p256_group();
  const std::vector k{Scalar(mpz_class(1000)), Scalar(mpz_class(77))};
  const std::vector points(2, generator(group));
  const auto algorithm = [](const G& g, const Scalar& scalar, const auto& p) { return ladder(g, scalar, p); };
  const auto products = [&](const auto& strategy) {
    return multiply_all(strategy, group, k, points, algorithm, 2);
  };
  const Job<G, P, decltype(algorithm)> job{group, k, points, algorithm, 2};
  for (const std::vector<G::Point>& each :
       {products(Sequential{}), products(PerRequest{}), products(Split{}), products(Split{1.5}),
        products(Paired{}), products(Precompute{}), products(PipelineVartime{}), products(Automatic{}),
        products(Automatic{.public_scalars = true}), multiply_all(Sequential{}, group, k, points, algorithm),
        PerRequest{}(job)}) {
    CHECK(xy_of(group, each.at(0)) == times(p256(), 1000) && xy_of(group, each.at(1)) == times(p256(), 77));
  }
  // At two doublings a bit, the lower of two partitions is twice as long.
  CHECK(Split{.bit_cost = 2}.cuts(300, 2) == std::vector<std::size_t>{0, 200, 300});
  CHECK(Split{}.bit_cost == 2 && !Automatic{}.public_scalars && max_threads == 1024);
}

/// The papers' formulas, at values that doubles hold exactly.
void cost_models() {
  CHECK(cost::partitioned(8, 256, 4, 2) == 1280 && cost::paired(8, 256, 4) == 1792);
  CHECK(cost::precompute(8, 256, 4) == 1456 && cost::pipeline(8, 256, 4) == 1024);
  CHECK(cost::per_request(9, 256, 4) == 1536 && cost::amdahl_time(0.5, 4) == 0.625);
  const cost::MultiplierDesign parallel{4, 3, 5, true};
  CHECK(parallel.cycles_per_bit() == 4 && parallel.area_time() == 16 && parallel.area_time_squared() == 64);
  CHECK(parallel.milliseconds(10, 1e6) == 43);
  const cost::MultiplierDesign serial{
      .multipliers = 1, .doubling_levels = 3, .addition_levels = 4, .parallel = false, .density = 0.25};
  CHECK(serial.cycles_per_bit() == 4);
}

}  // namespace

int main() { return run({scalars, algorithms, x_ladders, strategies, cost_models}); }
