// The generated routines against GMP, on raw words at their extremes, so that every carry is taken and
// missed.
#include "backend/words/shaped_field.hpp"
#include "field/field_laws.hpp"

namespace parcurve::test {
namespace {

using detail::PrimeRoutines;
using detail::Routine;
using Values = std::vector<mpz_class>;

/// One prime's arithmetic. Each call writes over its first operand.
template <std::size_t Capacity>
class RoutineBench {
  using Number = detail::Words<Capacity>;

 public:
  RoutineBench(const mpz_class& prime, bool wraps, Backend backend)
      : p(prime),
        arithmetic(p, backend),
        routines(arithmetic.routines()),
        limit_(wraps ? detail::power_of_two(64 * Capacity) : p),
        unscale_(detail::inverse_vartime(detail::power_of_two(arithmetic.radix_bits()), p)) {}

  void check_field() {
    const std::vector<Number> in = draw(4, limit_);
    const Values v = values_of(in);
    const auto &a = v[0], &b = v[1], &c = v[2], &d = v[3];
    expect("add", {arithmetic.add(in[0], in[1])}, {a + b});
    expect("subtract", {arithmetic.subtract(in[0], in[1])}, {a - b});
    expect("half", {arithmetic.half(in[0])}, {a * (p + 1) / 2});
    expect("multiply", {arithmetic.multiply(in[0], in[1]), arithmetic.square(in[0])}, {a * b, a * a});
    std::vector<Number> out(8, in[0]);
    arithmetic.fused_mul(out[0], out[0], in[1], nullptr);
    arithmetic.fused_mul(out[1], in[2], in[1], nullptr, out[1]);
    arithmetic.fused_mul(out[2], in[2], in[1], &out[2]);
    arithmetic.fused_mul(out[3], in[3], in[1], &in[2], out[3]);
    arithmetic.fused_sqr(out[4], out[4]);
    arithmetic.fused_sqr(out[5], in[1], out[5]);
    arithmetic.fused_sqr(out[6], in[1], in[2], out[6]);
    arithmetic.fused_sqr(out[7], in[1], in[2], out[7], in[3]);
    expect(
        "fused", out,
        {a * b, c * b - a, c * (b - a), d * (b - c) - a, a * a, b * b - a, b * b - c - a, b * b - c - a - d});
  }

  void check_jacobian() {
    const std::vector<Number> first = draw(3, limit_), second = draw(3, limit_);
    const Values u = values_of(first), v = values_of(second);
    const mpz_class &x = u[0], &y = u[1], &z = u[2];
    for (const auto& [routine, a] : {std::pair<Routine*, mpz_class>{routines.twice_a_zero, 0},
                                     {routines.twice_a_minus_three, -3},
                                     {routines.twice_any_a, v[0]}}) {
      // The textbook's doubling, with Z halved.
      const mpz_class slope = (3 * x * x + a * z * z * z * z) * (p + 1) / 2;
      const mpz_class x3 = slope * slope - 2 * x * y * y;
      run("twice", routine, first, second, false, {x3, slope * (x * y * y - x3) - y * y * y * y, y * z});
    }
    for (const auto& [routine, z2] :
         {std::pair<Routine*, mpz_class>{routines.add, v[2]}, {routines.add_affine, 1}}) {
      const mpz_class x1 = x * z2 * z2, y1 = y * z2 * z2 * z2;
      const mpz_class across = v[0] * z * z - x1, rise = v[1] * z * z * z - y1;
      const mpz_class x3 = rise * rise - across * across * (across + 2 * x1);
      run("add", routine, first, second, false,
          {x3, rise * (x1 * across * across - x3) - y1 * across * across * across, z * z2 * across});
    }
  }

  /// These take coordinates as large as a product can be.
  void check_25519(bool choice) {
    const std::vector<Number> first = draw(4, detail::power_of_two(255) + detail::power_of_two(40));
    std::vector<Number> second = draw(4, limit_);
    const Values u = values_of(first);
    Values v = values_of(second);
    const auto finish = [](const mpz_class& e, const mpz_class& f, const mpz_class& g, const mpz_class& h,
                           bool with_t) {
      Values point{e * f, g * h, f * g, e * h};
      point.resize(with_t ? 4 : 3);
      return point;
    };
    const mpz_class &x = u[0], &y = u[1], &z = u[2];
    for (const auto& [routine, with_t] :
         {std::pair{routines.edwards_twice, false}, {routines.edwards_twice_with_t, true}})
      run("edwards_twice", routine, first, second, choice,
          finish(2 * x * y, 2 * z * z + x * x - y * y, y * y - x * x, y * y + x * x, with_t));
    if (choice) v = {v[1], v[0], -v[2], v[3]};
    const mpz_class a = (y - x) * v[1], b = (y + x) * v[0], c = u[3] * v[2];
    for (const auto& [routine, d, with_t] :
         {std::tuple<Routine*, mpz_class, bool>{routines.edwards_add, z * v[3], false},
          {routines.edwards_add_with_t, z * v[3], true},
          {routines.edwards_add_affine_with_t, z, true}})
      run("edwards_add", routine, first, second, choice, finish(b - a, d - c, d + c, b + a, with_t));

    // RFC 7748's step.
    second[1][0] = choice ? 0xffffffff : 121665;
    const mpz_class &x2 = u[choice ? 2 : 0], &z2 = u[choice ? 3 : 1];
    const mpz_class aa = (x2 + z2) * (x2 + z2), bb = (x2 - z2) * (x2 - z2);
    const mpz_class da = (u[2] - u[3]) * (u[0] + u[1]), cb = (u[2] + u[3]) * (u[0] - u[1]);
    run("ladder_step", routines.ladder_step, first, second, choice,
        {aa * bb, (aa - bb) * (aa + second[1][0] * (aa - bb)), (da + cb) * (da + cb),
         values_of(second)[0] * (da - cb) * (da - cb)});
  }

  const mpz_class p;
  const detail::ShapedPrime<Capacity> arithmetic;
  const PrimeRoutines& routines;

 private:
  std::vector<Number> draw(std::size_t count, const mpz_class& limit) {
    std::vector<Number> numbers;
    while (numbers.size() < count) {
      mpz_class n;
      for (std::size_t i = 0; i < detail::divide_up(detail::bit_length(p), 64); ++i)
        n = (n << 64) + random_.pick(std::array<mpz_class, 5>{0, 0, 1, ~detail::Word{0},
                                                              random_.below(detail::power_of_two(64))});
      numbers.emplace_back(random_.pick(std::array<mpz_class, 4>{
          n % limit, limit - 1 - n % limit, (n + p) % limit, detail::residue(p - n, limit)}));
    }
    return numbers;
  }
  Values values_of(const std::vector<Number>& numbers) const {
    Values values;
    for (const Number& n : numbers) values.emplace_back(detail::integer_of(n) * unscale_ % p);
    return values;
  }

  void run(const char* name, Routine* routine, std::vector<Number> first, const std::vector<Number>& second,
           bool choice, const Values& expected) const {
    if (routine == nullptr) return;
    arithmetic.run(routine, first[0], first[0], second[0], Choice<>::from_bit(choice ? 1 : 0));
    first.resize(expected.size());
    expect(name, first, expected);
  }
  void expect(const char* name, std::vector<Number> results, const Values& expected) const {
    for (std::size_t i = 0; i < results.size(); ++i) {
      ASSERT_LT(detail::integer_of(results[i]), limit_) << name;
      arithmetic.make_least(results[i]);
      ASSERT_LT(detail::integer_of(results[i]), p) << name;
      ASSERT_EQ(values_of({results[i]})[0], detail::residue(expected[i], p)) << name << ' ' << i << ' ' << p;
    }
  }

  mpz_class limit_;
  mpz_class unscale_;
  Random random_;
};

template <std::size_t Capacity>
void expect_routines(std::string_view shape_name, const mpz_class& p) {
  const auto* const shape =
      std::ranges::find_if(detail::prime_shapes, [&](const auto& one) { return one.suits(p); });
  ASSERT_EQ(shape->name, shape_name) << p;
  for (const Backend backend : {Backend::portable, Backend::avx2}) {
    if (!is_available(backend)) continue;
    const PrimeRoutines* const generated =
        detail::generated_routines(shape - detail::prime_shapes.begin(), backend);
#if defined(__x86_64__) || defined(__aarch64__)
    ASSERT_NE(generated, nullptr);
#endif
    if (generated == nullptr) GTEST_SKIP() << "the generator does not know this architecture";
    RoutineBench<Capacity> bench(p, shape->reduction == detail::WordReduction::wrapping, backend);
    ASSERT_EQ(bench.routines.kernels.multiply, generated->kernels.multiply);
    for (int round = 0; round < 1500 && !::testing::Test::HasFailure(); ++round) {
      bench.check_field();
      if (round % 3 != 0) continue;
      bench.check_jacobian();
      if (shape_name == "p25519") bench.check_25519(round % 2 == 1);
    }
    expect_field_laws(detail::ShapedField<64 * Capacity>(p, backend));
  }
}

TEST(Routines, OfOnePrimeAgreeWithGmp) {
  const auto two = detail::power_of_two;
  expect_routines<4>("p25519", two(255) - 19);
  expect_routines<4>("p256", two(256) - two(224) + two(192) + two(96) - 1);
  expect_routines<9>("p384", two(384) - two(128) - two(96) + two(32) - 1);
}

TEST(Routines, ThatWrapRoundAgreeWithGmp) {
  const auto two = detail::power_of_two;
  for (const mpz_class& p :
       Values{two(256) - two(32) - 977, two(256) - 189, prime_below(two(256) - two(62) + 9000),
              prime_below(two(255) - two(61) + 9000), two(221) - 3})
    expect_routines<4>("wrapping4", p);
  for (const mpz_class& p : Values{two(521) - 1, prime_below(two(576) - two(62) + 9000)})
    expect_routines<9>("wrapping9", p);
}

TEST(Routines, OfAnyFourWordsAgreeWithGmp) {
  const auto two = detail::power_of_two;
  for (const mpz_class& p : Values{prime_below(two(256) - two(62)), prime_below(two(192) + 9000),
                                   two(224) - two(96) + 1, two(256) - two(224) - two(96) + two(64) - 1})
    expect_routines<4>("dense4", p);
}

TEST(WordScans, FindEveryEntry) {
  Random random;
  std::vector<detail::Word> table(32 * 9);
  for (detail::Word& word : table) word = random.below(detail::power_of_two(64)).get_ui();
  for (const Backend backend : available_backends()) {
    for (const std::size_t entries : {1, 3, 8, 32}) {
      for (std::uint32_t index = 0; index < entries; ++index) {
        std::array<detail::Word, 9> found{};
        detail::word_scan_for<9>(backend)(found.data(), table.data(), entries, index);
        ASSERT_TRUE(std::equal(found.begin(), found.end(), &table[std::size_t{9} * index]));
      }
    }
  }
}

}  // namespace
}  // namespace parcurve::test
