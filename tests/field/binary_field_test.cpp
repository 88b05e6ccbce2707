#include "parcurve/field/binary_field.hpp"

#include "parcurve/field/clmul_field.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

mpz_class polynomial(std::initializer_list<int> powers) {
  mpz_class bits = 1;
  for (const int power : powers) bits += mpz_class(1) << power;
  return bits;
}

/// Odd and even degrees, whole words, a term just below the top, and each unrolled size.
std::vector<mpz_class> polynomials() {
  return {polynomial({2, 1}),          polynomial({8, 4, 3, 1}),   polynomial({64, 4, 3, 1}),
          polynomial({127, 126}),      polynomial({128, 7, 2, 1}), polynomial({163, 7, 6, 3}),
          polynomial({233, 74}),       polynomial({239, 158}),     polynomial({283, 12, 7, 5}),
          polynomial({368, 85, 2, 1}), polynomial({409, 87}),      polynomial({512, 8, 5, 2}),
          polynomial({571, 10, 5, 2}), polynomial({607, 105})};
}

template <class F>
void expect_binary_field_laws(const F& f) {
  SCOPED_TRACE(f.modulus().get_str(16));
  const Reference r({.form = "binary", .modulus = f.modulus()});
  const mpz_class size = r.curve.field_order();
  Random random;
  const std::vector<mpz_class> values{
      0, 1, size - 1, size / 2, random.below(size), random.below(size), random.below(size)};
  for (const mpz_class& a : values) {
    const auto x = f.from_integer(a);
    ASSERT_EQ(f.to_integer(f.sqr(x)), r.times(a, a));
    ASSERT_EQ(r.times(f.to_integer(f.inv(x)), a == 0 ? 1 : a), a == 0 ? 0 : 1);
    // z^2 + z has trace zero, and its solutions are z and z + 1.
    const auto c = f.add(f.sqr(x), x);
    ASSERT_EQ(f.to_integer(trace(f, c)), 0);
    ASSERT_EQ(f.to_integer(solve_quadratic(f, c)) | 1, a | 1);
    for (const mpz_class& b : values) {
      const auto product = f.mul(x, f.from_integer(b));
      ASSERT_EQ(f.to_integer(f.mul(product, product)), r.times(r.times(a, b), r.times(a, b)));
      ASSERT_TRUE(f.is_zero(f.add(product, f.from_integer(r.times(a, b)))).any_vartime());
    }
  }
}

TEST(BinaryField, EveryMethodAgreesWithPlainPolynomialArithmetic) {
  for (const mpz_class& modulus : polynomials()) {
    expect_binary_field_laws(BinaryField<ShiftAndAdd, BitReduction>(modulus));
    expect_binary_field_laws(BinaryField<RightToLeftComb, WordReduction, ItohTsujii>(modulus));
    expect_binary_field_laws(BinaryField<LeftToRightComb>(modulus));
  }
}

TEST(ClmulField, AgreesWithPlainPolynomialArithmetic) {
  for (const Backend backend : available_backends()) {
    for (const mpz_class& modulus : polynomials()) {
      expect_binary_field_laws(ClmulField<640>(modulus, backend));
      expect_binary_field_laws(ClmulField<640, 4>(modulus, backend));
      expect_binary_field_laws(ClmulField<640, 8>(modulus, backend));
    }
  }
}

/// A product needs no irreducible polynomial, so every size gets every kind of tail.
TEST(ClmulField, EachKernelOfEightLanesAgreesInEveryLane) {
  Random random;
  for (int words = 3; words <= 9; ++words) {
    const int degree = 64 * words - 3;
    for (const mpz_class& modulus :
         {polynomial({degree, 5, 2, 1}), polynomial({degree, 70, 2, 1}), polynomial({degree, 70})}) {
      const Reference r({.form = "binary", .modulus = modulus});
      std::vector<mpz_class> values{r.curve.field_order() - 1};
      while (values.size() < 8) values.push_back(random.below(r.curve.field_order()));
      std::vector<std::uint64_t> lanes;
      for (const mpz_class& a : values)
        std::ranges::copy(detail::words_of(a, words), std::back_inserter(lanes));
      for (const Backend backend : available_backends()) {
        const ClmulField<640, 8> f(modulus, backend);
        const auto x = f.from_words(lanes);
        const auto cube = f.mul(f.sqr(x), x);
        for (std::size_t lane = 0; lane < 8; ++lane)
          ASSERT_EQ(f.to_integer(cube, lane), r.times(r.times(values[lane], values[lane]), values[lane]))
              << degree;
      }
    }
  }
}

TEST(BinaryField, HalfTheElementsHaveTraceOne) {
  const BinaryField<ShiftAndAdd> f(polynomial({8, 4, 3, 1}));
  mpz_class ones = 0;
  for (int a = 0; a < 256; ++a) ones += f.to_integer(trace(f, f.from_integer(a)));
  EXPECT_EQ(ones, 128);
}

}  // namespace
}  // namespace parcurve::test
