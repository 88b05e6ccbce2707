#include "parcurve/field/integer_field.hpp"
#include "parcurve/field/schoolbook_integer.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

template <class Integer>
class Schoolbook : public ::testing::Test {};
using IntegerTypes = ::testing::Types<DigitInteger, BitInteger>;
TYPED_TEST_SUITE(Schoolbook, IntegerTypes, );

TYPED_TEST(Schoolbook, AgreesWithGmpOnSignedValues) {
  Random random;
  std::vector<mpz_class> values{0, 1, -1, 10, -1000, 1024, 999999};
  for (const int bits : {20, 70, 71, 150})
    values.insert(values.end(), {random.below(mpz_class(1) << bits), -random.below(mpz_class(1) << bits)});
  const auto same = [](const TypeParam& ours, const mpz_class& expected) {
    EXPECT_EQ(ours.to_string(), expected.get_str());
  };
  for (const mpz_class& a : values) {
    const TypeParam x(a.get_str());
    same(x << 9, a * 512);
    same(x >> 9, a / 512);
    for (const mpz_class& b : values) {
      const TypeParam y(b.get_str());
      same(x + y, a + b);
      same(x - y, a - b);
      same(x * y, a * b);
      EXPECT_EQ(x < y, a < b);
      EXPECT_EQ(x == y, a == b);
      if (b == 0) continue;
      same(x / y, a / b);
      same(x % y, a % b);
      mpz_class power;
      mpz_powm_ui(power.get_mpz_t(), a.get_mpz_t(), 77, b.get_mpz_t());
      same(power_modulo(x, 77, b < 0 ? -y : y), power);
    }
  }
}

TYPED_TEST(Schoolbook, RefusesWhatIsUndefined) {
  EXPECT_ERROR(TypeParam(1) / 0, "division by zero");
  for (const char* text : {"", "-", "1x", "+-2"})
    EXPECT_ERROR(TypeParam{std::string_view(text)}, "not a decimal integer");
}

TEST(IntegerField, TakesAUsersOwnClass) {
  const IntegerField<mpz_class> f(101);
  for (int a = 1; a < 101; ++a) EXPECT_EQ(f.to_integer(f.inv(f.from_integer(-a))) * (101 - a) % 101, 1);
}

}  // namespace
}  // namespace parcurve::test
