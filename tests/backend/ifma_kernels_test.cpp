// The IFMA kernels against GMP at the ends of their bounds, on the model and on a CPU that has the
// instructions.
#include "backend/avx512/field.hpp"
#include "backend/ifma_model.hpp"
#include "field/field_laws.hpp"

namespace parcurve::test {
namespace {

using namespace detail;
using Limbs = IfmaModulus::Limbs;
using Numbers = std::array<mpz_class, 8>;

constexpr auto two = power_of_two;

std::vector<IfmaKernelsFor*> kernel_sets() {
#ifdef __x86_64__
  if (is_available(Backend::avx512)) return {model_ifma_kernels, native_ifma_kernels};
#endif
  return {model_ifma_kernels};
}

/// Odd moduli of the shape, with its limbs as large and as small as they may be.
std::vector<mpz_class> extremes_of(const IfmaShape& shape) {
  const std::size_t top = ifma_bits * (shape.limbs - 1);
  if (shape.mersenne) return {two(top + 1) - 1};
  if (shape.wraps)
    return {two(top + 48) - 1, two(top + 40) - two(13) + 1, two(top + 48) - two(40) + 1,
            two(top + 40) - two(40) + 1};
  std::vector<mpz_class> moduli;
  for (const mpz_class& size : {mpz_class(1), mpz_class(two(ifma_bits) - 1)}) {
    for (const mpz_class& top_limb : {mpz_class(2), mpz_class(two(48) - 1)}) {
      mpz_class p = (top_limb << top) - (shape.minus_one ? 1 : 0);
      for (std::size_t j = 0; j + 1 < shape.limbs; ++j)
        p += (size << (ifma_bits * j)) * (int(shape.added >> j & 1) - int(shape.subtracted >> j & 1));
      moduli.push_back(p);
    }
  }
  return moduli;
}

/// The largest and smallest of each limb count, a dense one, and each special shape's extremes.
std::vector<mpz_class> moduli(Random& random) {
  std::vector<mpz_class> all{3, 5};
  for (std::size_t limbs = 1; limbs <= max_ifma_limbs; ++limbs) {
    const std::size_t bits = ifma_bits * limbs - 4;
    all.insert(all.end(), {two(bits) - two(bits / 2) - 3, (two(bits - 1) + random.below(two(bits - 1))) | 1});
    if (limbs > 1) all.emplace_back(two(bits - ifma_bits) + 1);
  }
  for (const IfmaShape& shape : special_ifma_shapes) {
    for (const mpz_class& p : extremes_of(shape)) {
      EXPECT_NE(IfmaModulus(p).shape, IfmaShape{shape.limbs}) << p.get_str(16);
      all.push_back(p);
    }
  }
  return all;
}

/// One modulus and its kernels, on numbers as they lie in the limbs.
class Bench {
 public:
  Bench(const mpz_class& modulus, IfmaKernelsFor* kernels, Random& random)
      : p(modulus),
        m(p),
        run(kernels(m.shape)),
        unscale(inverse_vartime(two(m.radix_bits()), p)),
        random_(random) {}

  /// Settled numbers: at either end, beside a multiple of p / 4, or with each limb empty or full.
  Numbers draw() {
    const mpz_class largest = 3 * p / 2;
    Numbers numbers;
    for (mpz_class& n : numbers) {
      mpz_class full;
      for (std::size_t j = 0; j + 1 < m.shape.limbs; ++j)
        full = (full << ifma_bits) + (random_.index(4) == 0 ? 0 : ifma_mask);
      const std::size_t top = ifma_bits * (m.shape.limbs - 1);
      const mpz_class under_top = (((largest >> top) - 1) << top) + full;
      const mpz_class by_quarter = p * random_.index(7) / 4 + random_.index(3) - 1;
      n = random_.pick(
          std::array<mpz_class, 7>{0, p, largest, full, under_top, by_quarter, random_.below(largest)});
      n = std::clamp<mpz_class>(n, 0, largest);
    }
    return numbers;
  }

  static Limbs limbs_of(const Numbers& numbers) {
    Limbs limbs{};
    for (std::size_t lane = 0; lane < 8; ++lane) {
      const Limbs own = ifma_limbs_of(numbers[lane]);
      for (std::size_t j = 0; j < limbs.size(); ++j) limbs[j].lane[lane] = own[j].lane[0];
    }
    return limbs;
  }

  mpz_class number_of(const Limbs& limbs, std::size_t lane) const {
    mpz_class n;
    for (std::size_t j = m.shape.limbs; j-- > 0;) n = (n << ifma_bits) + limbs[j].lane[lane];
    return n;
  }

  /// Each lane must be settled, and congruent to expected(lane).
  void expect(const char* kernel, const Limbs& limbs,
              const std::function<mpz_class(std::size_t)>& expected) const {
    for (std::size_t lane = 0; lane < 8; ++lane) {
      const mpz_class n = number_of(limbs, lane);
      const auto is_limb = [&](const Octet& octet) { return octet.lane[lane] <= ifma_mask; };
      ASSERT_TRUE(std::all_of(limbs.begin(), limbs.begin() + m.shape.limbs, is_limb) && 2 * n < 3 * p &&
                  (n - expected(lane)) % p == 0)
          << kernel << " modulo " << p.get_str(16) << " gave " << n.get_str(16);
    }
  }

  mpz_class p;
  IfmaModulus m;
  IfmaKernels run;
  mpz_class unscale;

 private:
  Random& random_;
};

void on_each_bench(int rounds, const std::function<void(Bench&, Random&)>& check) {
  Random random;
  for (const mpz_class& p : moduli(random)) {
    for (IfmaKernelsFor* kernels : kernel_sets()) {
      Bench bench(p, kernels, random);
      for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) check(bench, random);
    }
  }
}

TEST(IfmaKernels, ProductsStaySettled) {
  on_each_bench(32, [](Bench& bench, Random& random) {
    const Numbers a = bench.draw();
    const Numbers b = bench.draw();
    const Numbers c = bench.draw();
    const Numbers d = bench.draw();
    const std::array<Limbs, 4> in{Bench::limbs_of(a), Bench::limbs_of(b), Bench::limbs_of(c),
                                  Bench::limbs_of(d)};
    Operands<Octet> operands{in[0].data(), in[1].data(), nullptr, {}};
    Limbs out{};
    for (std::size_t count = 0; count <= max_ifma_subtrahends; ++count) {
      if (count > 0) operands.less[count - 1] = in[3].data();
      const auto expect = [&](const char* kernel, const auto& factor) {
        bench.expect(kernel, out,
                     [&](auto i) -> mpz_class { return a[i] * factor(i) * bench.unscale - count * d[i]; });
      };
      bench.run.square(out.data(), operands, bench.m);
      expect("square", [&](auto i) { return a[i]; });
      bench.run.multiply(out.data(), operands, bench.m);
      expect("multiply", [&](auto i) { return b[i]; });
      bench.run.multiply_difference(out.data(), {operands.a, operands.b, in[2].data(), operands.less},
                                    bench.m);
      expect("multiply by a difference", [&](auto i) -> mpz_class { return b[i] - c[i]; });
      const mpz_class small = (random.index(2) == 0 ? two(27) - 1 : random.below(two(27))) % bench.p;
      bench.run.scale(out.data(), {operands.a, ifma_limbs_of(small).data(), nullptr, operands.less}, bench.m);
      expect("scale", [&](auto /*i*/) -> const mpz_class& { return small; });
    }
  });
}

TEST(IfmaKernels, SumsStaySettled) {
  on_each_bench(48, [](Bench& bench, Random& /*random*/) {
    const Numbers a = bench.draw();
    const Numbers b = bench.draw();
    const Limbs x = Bench::limbs_of(a);
    const Limbs y = Bench::limbs_of(b);
    Limbs out{};
    bench.run.add(out.data(), x.data(), y.data(), bench.m);
    bench.expect("add", out, [&](auto i) -> mpz_class { return a[i] + b[i]; });
    bench.run.subtract(out.data(), x.data(), y.data(), bench.m);
    bench.expect("subtract", out, [&](auto i) -> mpz_class { return a[i] - b[i]; });
    bench.run.half(out.data(), x.data(), bench.m);
    bench.expect("half", out, [&](auto i) -> mpz_class { return a[i] * (bench.p + 1) / 2; });
    bench.run.least(out.data(), x.data(), bench.m);
    for (std::size_t i = 0; i < 8; ++i) ASSERT_EQ(bench.number_of(out, i), a[i] % bench.p);
  });
}

TEST(IfmaKernels, SumsAcrossLanesStaySettled) {
  on_each_bench(48, [](Bench& bench, Random& random) {
    const std::array numbers{bench.draw(), bench.draw()};
    const std::array limbs{Bench::limbs_of(numbers[0]), Bench::limbs_of(numbers[1])};
    const bool copies = random.index(4) == 0;
    std::vector<IfmaSum::Factors> lanes(1 + random.index(8));
    for (IfmaSum::Factors& lane : lanes) {
      // The whole weight goes to a few terms: all added, all subtracted, or mixed.
      const std::size_t signs = copies ? 0 : random.index(3);
      for (long left = copies ? long(random.index(2)) : IfmaSum::max_weight; left > 0;) {
        const long size = 1 + long(random.index(left));
        lane[{random.index(2), random.index(8)}] +=
            (signs == 2 ? random.index(2) : signs) == 0 ? size : -size;
        left -= size;
      }
    }
    Limbs out{};
    bench.run.combine(out.data(), IfmaSum(lanes, bench.m),
                      std::array{limbs[0].data(), limbs[1].data()}.data(), bench.m);
    bench.expect("combine", out, [&](std::size_t i) {
      mpz_class sum;
      for (const auto& [place, factor] : lanes[i % lanes.size()])
        sum += factor * numbers[place.first][place.second];
      return sum;
    });
  });
  EXPECT_ERROR(IfmaSum({{{{0, 0}, IfmaSum::max_weight + 1}}}, IfmaModulus(3)), "too long");
}

TEST(IfmaKernels, EachLaneGetsItsOwnChoice) {
  on_each_bench(8, [](Bench& bench, Random& random) {
    const std::array entries{bench.draw(), bench.draw(), bench.draw()};
    std::vector<Octet> table;
    for (const Numbers& entry : entries)
      std::copy_n(Bench::limbs_of(entry).begin(), bench.m.shape.limbs, std::back_inserter(table));
    std::array<std::uint8_t, 8> digits{};
    for (std::uint8_t& digit : digits) digit = random.index(2 * entries.size());
    Limbs out{};
    for (const int sign : {1, -1}) {
      bench.run.scan(out.data(), table.data(), entries.size(), digits.data(), sign < 0, bench.m);
      bench.expect("scan", out, [&](auto i) -> mpz_class {
        return entries[digits[i] / 2][i] * (digits[i] % 2 == 1 ? sign : 1);
      });
    }
    out = Bench::limbs_of(entries[1]);
    const auto choice = Choice<8>::from_lanes([&](auto i) { return digits[i] % 2; });
    bench.run.blend(out.data(), table.data(), ChoiceMasks::of(choice));
    bench.expect("blend", out, [&](auto i) { return entries[1 - digits[i] % 2][i]; });
  });
}

TEST(IfmaKernels, EachLanePicksAnyEntryOfASharedTable) {
  on_each_bench(8, [](Bench& bench, Random& random) {
    const std::array entries{bench.draw(), bench.draw(), bench.draw(), bench.draw()};
    std::vector<Octet> table;
    for (const Numbers& entry : entries)
      std::copy_n(Bench::limbs_of(entry).begin(), bench.m.shape.limbs, std::back_inserter(table));
    std::array<std::uint8_t, 8> digits{};
    for (std::uint8_t& digit : digits) digit = random.index(64);
    Limbs out{};
    for (const int sign : {1, -1}) {
      bench.run.pick(out.data(), table.data(), entries.size(), digits.data(), sign < 0, bench.m);
      bench.expect("pick", out, [&](auto i) -> mpz_class {
        return entries[digits[i] / 16][digits[i] / 2 % 8] * (digits[i] % 2 == 1 ? sign : 1);
      });
    }
  });
}

/// RFC 7748's step, on (x2, z2, x3, z3).
void climb(std::array<mpz_class, 4>& points, const mpz_class& x1, const mpz_class& a24, const mpz_class& p) {
  const auto [x2, z2, x3, z3] = points;
  const mpz_class aa = (x2 + z2) * (x2 + z2);
  const mpz_class bb = (x2 - z2) * (x2 - z2);
  const mpz_class da = (x3 - z3) * (x2 + z2);
  const mpz_class cb = (x3 + z3) * (x2 - z2);
  points = {aa * bb % p, (aa - bb) * (aa + a24 * (aa - bb)) % p, (da + cb) * (da + cb) % p,
            x1 * (da - cb) * (da - cb) % p};
}

TEST(IfmaKernels, TheLadderKeepsItsBounds) {
  on_each_bench(64, [](Bench& bench, Random& random) {
    ASSERT_EQ(bench.run.ladder != nullptr, bench.m.shape.wraps);
    if (!bench.m.shape.wraps || bench.m.gap.lane[0] >= 1 << 13) return;
    const Numbers x = bench.draw();
    const std::array start{bench.draw(), bench.draw(), bench.draw(), bench.draw()};
    std::array<Limbs, 4> points{};
    std::ranges::transform(start, points.begin(), Bench::limbs_of);
    std::vector<Choice<8>> swaps(1 + random.index(4));
    for (auto& swap : swaps) swap = Choice<8>::from_lanes([&](auto /*i*/) { return random.index(2); });
    const Word a24 = random.index(2) == 0 ? (1 << 27) - 1 : 121665;
    bench.run.ladder({Bench::limbs_of(x).data(),
                      {points[0].data(), points[1].data(), points[2].data(), points[3].data()},
                      a24},
                     swaps, bench.m);
    for (std::size_t c = 0; c < points.size(); ++c) {
      bench.expect("ladder", points[c], [&](auto i) {
        std::array expected{start[0][i], start[1][i], start[2][i], start[3][i]};
        for (const auto& swap : swaps) {
          if (swap.mask(i) != 0) std::rotate(expected.begin(), expected.begin() + 2, expected.end());
          climb(expected, x[i], a24, bench.p);
        }
        return expected[c];
      });
    }
  });
}

TEST(IfmaKernels, RunsOfSquaresKeepTheirBounds) {
  on_each_bench(64, [](Bench& bench, Random& random) {
    ASSERT_EQ(bench.run.square_pair != nullptr, bench.m.shape.wraps);
    if (!bench.m.shape.wraps) return;
    const std::array start{bench.draw(), bench.draw()};
    std::array pair{Bench::limbs_of(start[0]), Bench::limbs_of(start[1])};
    const std::size_t times = 1 + random.index(4);
    bench.run.square_pair(pair[0].data(), pair[1].data(), times, bench.m);
    for (std::size_t j = 0; j < 2; ++j) {
      bench.expect("square_pair", pair[j], [&](auto i) {
        mpz_class expected = start[j][i];
        for (std::size_t done = 0; done < times; ++done) expected = expected * expected % bench.p;
        return expected;
      });
    }
  });
}

TEST(IfmaKernels, EachSpecialShapeIsThatOfABuiltInCurve) {
  const std::array names{"x25519", "P-192", "SM2", "P-256", "P-224", "P-384", "x448", "P-521"};
  ASSERT_EQ(names.size(), special_ifma_shapes.size());
  for (std::size_t i = 0; i < names.size(); ++i)
    EXPECT_EQ(IfmaModulus(Curve::named(names[i]).parameters().modulus).shape, special_ifma_shapes[i])
        << names[i];
  EXPECT_TRUE(IfmaModulus(Curve::named("secp256k1").parameters().modulus).shape.wraps);
}

TEST(IfmaField, AgreesWithGmp) {
  std::set<mpz_class> primes{3, 5, 251, prime_below(two(576)), prime_below(two(257))};
  for (const std::string& name : Curve::names()) {
    const Curve curve = Curve::named(name);
    if (!curve.parameters().is_binary() && curve.field_size() <= 72)
      primes.insert(curve.parameters().modulus);
  }
  for (IfmaKernelsFor* kernels : kernel_sets()) {
    for (const mpz_class& p : primes) expect_field_laws(IfmaField<576>(p, kernels));
    expect_field_laws(IfmaField<256>(prime_below(two(256)), kernels));
  }
}

}  // namespace
}  // namespace parcurve::test
