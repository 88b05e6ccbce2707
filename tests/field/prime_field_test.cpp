#include "field/field_laws.hpp"
#include "parcurve/field/fixed_field.hpp"
#include "parcurve/field/gmp_field.hpp"
#include "parcurve/field/lane_field.hpp"
#include "parcurve/field/square_root.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

using detail::power_of_two;
using detail::residue;

template <std::size_t Bits>
void expect_fixed_field_laws() {
  for (const mpz_class& p :
       {mpz_class(3), prime_below(power_of_two(Bits - 1) + 4000), prime_below(power_of_two(Bits))}) {
    expect_field_laws(FixedField<Bits>(p));
  }
}

/// The largest and smallest prime of each limb count, a dense one, and every special shape, with the largest
/// gaps that wrap.
std::vector<mpz_class> lane_primes() {
  Random random;
  std::vector<mpz_class> primes{
      3, 5, 251, power_of_two(256) - 189, power_of_two(255) - 19, power_of_two(448) - power_of_two(224) - 1};
  for (std::size_t limbs = 1; limbs <= detail::max_limbs; ++limbs) {
    primes.push_back(prime_below(power_of_two(29 * limbs - 5)));
    primes.push_back(prime_below(power_of_two(29 * limbs - 5) - random.below(power_of_two(29 * limbs - 8))));
    if (limbs > 1) primes.push_back(prime_below(power_of_two(29 * (limbs - 1) - 5) + 4000));
  }
  const auto two = power_of_two;
  primes.insert(primes.end(),
                {two(192) - two(64) - 1, two(224) - two(96) + 1, two(256) - two(224) + two(192) + two(96) - 1,
                 two(256) - two(32) - 977, two(256) - two(224) - two(96) + two(64) - 1,
                 two(384) - two(128) - two(96) + two(32) - 1, two(521) - 1});
  for (const auto& [bits, gap] :
       {std::pair{248, two(11)}, {260, two(23)}, {260, two(52) - two(29) + two(23)}, {521, two(23)}}) {
    primes.emplace_back();
    mpz_nextprime(primes.back().get_mpz_t(), mpz_class(two(bits) - gap).get_mpz_t());
  }
  return primes;
}

TEST(GmpField, FollowsTheFieldLaws) {
  expect_field_laws(GmpField(3));
  expect_field_laws(GmpField(power_of_two(8192) - 2439));
}

TEST(GmpField, RefusesAModulusOutOfRange) {
  EXPECT_ERROR(GmpField(10), "odd prime");
  EXPECT_ERROR(GmpField(1), "odd prime");
  EXPECT_ERROR(GmpField(power_of_two(8192) + 1), "8192 bits");
}

TEST(FixedField, AgreesWithGmp) {
  expect_fixed_field_laws<64>();
  expect_fixed_field_laws<192>();
  expect_fixed_field_laws<256>();
  expect_fixed_field_laws<384>();
  expect_fixed_field_laws<576>();
  expect_fixed_field_laws<1024>();
  expect_field_laws(FixedField<8192>(power_of_two(8192) - 2439));
}

mpz_class extreme_words(Random& random, std::size_t count = 4) {
  constexpr std::array<unsigned long, 5> words{0, 1, 1UL << 63, ~0UL, 0xffffffff};
  mpz_class n = 0;
  for (std::size_t i = 0; i < count; ++i) (n <<= 64) += random.pick(words);
  return n;
}

/// The kernels need only an odd modulus, so each shape is taken to its limits.
std::vector<mpz_class> word_moduli() {
  const auto two = power_of_two;
  std::vector<mpz_class> moduli = lane_primes();
  for (std::size_t words = 1; words <= detail::max_unrolled_words + 1; ++words)
    moduli.insert(moduli.end(), {two(64 * words) - 1, two(64 * words - 63) + 1});
  for (const mpz_class& gap : std::array<mpz_class, 3>{two(192) - 1, two(192) + 1, two(64) + 1})
    moduli.emplace_back(two(384) - gap);
  for (const mpz_class& top : std::array<mpz_class, 4>{2, 12345, two(61), two(61) + 1})
    moduli.emplace_back(top * two(512) - 1);
  return moduli;
}

TEST(WordKernels, AgreeWithGmpOnExtremeWords) {
  Random random;
  for (const mpz_class& p : word_moduli()) {
    const std::size_t n = detail::divide_up(detail::bit_length(p), 64);
    const auto modulus = detail::words_of(p, n);
    const detail::Word minus_inverse = detail::negated_inverse(modulus[0]);
    const mpz_class unscale = detail::inverse_vartime(power_of_two(64 * n), p);
    const auto extreme = [&] {
      const mpz_class words = extreme_words(random, n) % p;
      return random.pick(std::array<mpz_class, 3>{words, p - 1 - words, p - 1});
    };
    for (const Backend backend : available_backends()) {
      const auto kernels = detail::word_kernels<detail::max_words>(modulus, backend);
      for (int round = 0; round < 1000; ++round) {
        const mpz_class a = extreme();
        const mpz_class b = extreme();
        auto x = detail::words_of(a, n);
        const auto y = detail::words_of(b, n);
        const auto result = [&](auto* kernel, const auto& second, auto... inverse) {
          std::vector<detail::Word> out(n);
          kernel(out.data(), x.data(), second.data(), modulus.data(), inverse..., n);
          return detail::integer_of(out);
        };
        ASSERT_EQ(result(kernels.multiply, y, minus_inverse), a * b * unscale % p) << p;
        ASSERT_EQ(result(kernels.square, x, minus_inverse), a * a * unscale % p) << p;
        ASSERT_EQ(result(kernels.add, y), (a + b) % p) << p;
        ASSERT_EQ(result(kernels.subtract, y), residue(a - b, p)) << p;
        ASSERT_EQ(result(kernels.half, x), a * (p + 1) / 2 % p) << p;
        // Reading a number that is not reduced relies on this.
        x = detail::words_of(extreme_words(random, n), n);
        ASSERT_EQ(result(kernels.multiply, y, minus_inverse), detail::integer_of(x) * b * unscale % p) << p;
      }
    }
  }
}

TEST(FixedField, InvertsEveryElementOfASmallField) {
  const FixedField<64> f(8191);
  for (int a = 1; a < 8191; ++a) ASSERT_EQ(f.to_integer(f.inv(f.from_integer(a))) * a % 8191, 1);
}

TEST(FixedField, InvertsRandomElementsOfEveryWidth) {
  Random random;
  for (std::size_t bits = 3; bits <= 400; ++bits) {
    const mpz_class p = prime_below(power_of_two(bits));
    const FixedField<576> f(p);
    for (int round = 0; round < 20; ++round) {
      const mpz_class a = 1 + random.below(p - 1);
      ASSERT_EQ(f.to_integer(f.inv(f.from_integer(a))) * a % p, 1) << p << ' ' << a;
    }
  }
}

TEST(LaneField, AgreesWithGmp) {
  for (const Backend backend : available_backends()) {
    for (const mpz_class& p : lane_primes()) expect_field_laws(LaneField<575>(p, backend));
  }
}

TEST(LaneField, AZeroLaneDoesNotSpoilTheInversion) {
  const LaneField<64> f(1009);
  const std::vector<std::uint64_t> values{5, 0, 1008, 1, 0, 77, 2, 500};
  const auto inverse = f.inv(f.from_words(values));
  for (std::size_t lane = 0; lane < values.size(); ++lane) {
    EXPECT_EQ(f.to_integer(inverse, lane) * std::max<long>(values[lane], 1) % 1009,
              values[lane] == 0 ? 0 : 1);
  }
}

/// Four numbers of this weight whose limbs are all at a bound, with their values.
struct Extreme {
  Extreme(const mpz_class& p, std::size_t limbs, long weight, Random& random) : quads(limbs) {
    const mpz_class largest = p * 95 / 100;
    const mpz_class top = largest >> (29 * (limbs - 1));
    const bool mixed_signs = random.index(2) == 0;
    for (std::size_t lane = 0; lane < 4; ++lane) {
      long sign = random.index(2) == 0 ? weight : -weight;
      const long far_sign = sign;
      for (std::size_t j = limbs; j-- > 0;) {
        // With a top limb of zero, the next limb alone bounds the value.
        const mpz_class room = std::max(mpz_class(0), mpz_class((largest >> (29 * j)) - 1));
        const long size =
            j + 1 == limbs
                ? std::max(top.get_si() - (limbs > 1 ? 1 : 0), 0L)
                : std::min(room, mpz_class(detail::half_limb - (sign == far_sign ? 0 : 1))).get_si();
        quads[j].lane[lane] = sign * size;
        values[lane] = (values[lane] << 29) + sign * size;
        if (mixed_signs && random.index(2) == 0) sign = -sign;
      }
    }
  }
  const detail::Quad* data() const { return quads.data(); }

  std::vector<detail::Quad> quads;
  std::array<mpz_class, 4> values;
};

void expect_kernels_hold_at_their_bounds(const mpz_class& p, Backend backend) {
  Random random;
  const auto m = detail::make_lane_modulus(p);
  const std::size_t limbs = m.shape.limbs;
  const auto kernels = detail::lane_kernels<detail::max_limbs>(m.shape, backend);
  const mpz_class unscale = detail::inverse_vartime(power_of_two(m.radix_bits()), p);
  const auto extreme = [&](std::size_t weight) {
    return Extreme(p, limbs, static_cast<long>(weight), random);
  };
  const auto expect = [&](auto* kernel, const detail::Operands<detail::Quad>& in, auto expected) {
    std::vector<detail::Quad> out(limbs);
    kernel(out.data(), in, 1, m);
    ASSERT_TRUE(detail::is_settled(out.data(), 1, m)) << p;
    for (std::size_t lane = 0; lane < 4; ++lane) {
      mpz_class value = 0;
      for (std::size_t j = limbs; j-- > 0;) value = (value << 29) + out[j].lane[lane];
      ASSERT_EQ((expected(lane) - value) % p, 0) << p;
    }
  };
  for (std::size_t wa = 1; wa <= detail::max_weight; ++wa) {
    for (std::size_t wb = 1; wb <= wa && detail::weights_fit(limbs, wa * wb, 0); ++wb) {
      std::size_t wc = 1;
      while (detail::weights_fit(limbs, wa * wb, wc + 1)) ++wc;
      for (int round = 0; round < 6; ++round) {
        // The second factor is b - d, and the subtrahend is c + e. Round 0 has none.
        const Extreme a = extreme(wa);
        const Extreme b = extreme(wb);
        const Extreme part = extreme(wb - 1);
        const Extreme d = extreme(1);
        const Extreme c = extreme(round == 0 ? 0 : wc - round % 2);
        const Extreme e = extreme(round % 2);
        const std::array<const detail::Quad*, 5> less{round > 0 ? c.data() : nullptr,
                                                      round % 2 == 1 ? e.data() : nullptr};
        const auto times = [&](auto factor) {
          return [&, factor](std::size_t i) -> mpz_class {
            return a.values[i] * factor(i) * unscale - c.values[i] - e.values[i];
          };
        };
        expect(kernels.multiply, {a.data(), b.data(), nullptr, less},
               times([&](std::size_t i) { return b.values[i]; }));
        expect(kernels.multiply_difference, {a.data(), part.data(), d.data(), less},
               times([&](std::size_t i) -> mpz_class { return part.values[i] - d.values[i]; }));
        expect(kernels.settle, {a.data()}, [&](std::size_t i) { return a.values[i]; });
        if (wa == wb)
          expect(kernels.square, {a.data(), a.data(), nullptr, less},
                 times([&](std::size_t i) { return a.values[i]; }));
        if (m.shape.wrap == 0) continue;
        std::vector<detail::Quad> small(limbs);
        small[0] = detail::broadcast(detail::half_limb - 1);
        expect(kernels.scale, {a.data(), small.data(), nullptr, less},
               times([](std::size_t /*i*/) { return detail::half_limb - 1; }));
      }
    }
  }
}

TEST(LaneKernels, ShapesFollowFromTheModulus) {
  std::vector<detail::LaneShape> found;
  for (const mpz_class& p : lane_primes()) found.push_back(detail::make_lane_modulus(p).shape);
  for (const auto& shape : detail::special_shapes)
    EXPECT_NE(std::count(found.begin(), found.end(), shape), 0) << shape.limbs;
  // The last four are at the limits of wrapping. Just past those, a prime takes the dense kernel.
  EXPECT_TRUE(std::all_of(found.end() - 4, found.end(), [](const auto& shape) { return shape.wrap != 0; }));
  EXPECT_EQ(detail::make_lane_modulus(prime_below(power_of_two(260) - power_of_two(23))).shape,
            detail::LaneShape{10});
}

TEST(LaneKernels, AgreeWithGmpAtTheirLimbBounds) {
  for (const Backend backend : available_backends()) {
    for (const mpz_class& p : lane_primes()) expect_kernels_hold_at_their_bounds(p, backend);
  }
}

TEST(SquareRoot, FindsEveryRootWhateverPowerOfTwoDividesPMinusOne) {
  for (const int p : {3, 7, 13, 41, 97, 257, 7681}) {
    const GmpField f(p);
    const detail::SquareRoot<GmpField> root(f);
    for (int a = 0; a < p; ++a) ASSERT_EQ(f.sqr(root(f, a * a % p)), a * a % p) << p;
  }
}

}  // namespace
}  // namespace parcurve::test
