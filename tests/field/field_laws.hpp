#pragma once

#include "support/fixtures.hpp"

namespace parcurve::test {

inline mpz_class prime_below(mpz_class n) {
  for (--n; mpz_probab_prime_p(n.get_mpz_t(), 1) == 0;) --n;
  return n;
}

inline std::vector<mpz_class> edge_values(const mpz_class& p, Random& random) {
  std::vector<mpz_class> values{0, 1, 2, p - 1, p - 2, p / 2, p / 2 + 1};
  for (const std::size_t bit : {28, 29, 63, 64, 128})
    values.emplace_back((detail::power_of_two(bit) - 1) % p);
  for (int i = 0; i < 4; ++i) values.push_back(random.below(p));
  return values;
}

template <class F>
void expect_field_laws(const F& f) {
  const mpz_class& p = f.modulus();
  SCOPED_TRACE(p.get_str(16));
  Random random;
  const auto values = edge_values(p, random);
  for (const mpz_class& a : values) {
    const auto x = f.from_integer(a);
    ASSERT_EQ(f.is_zero(x).any_vartime(), a == 0);
    ASSERT_EQ(f.to_integer(f.sqr(x)), a * a % p);
    ASSERT_EQ(f.to_integer(f.inv(x)) * (a == 0 ? 1 : a) % p, a == 0 ? 0 : 1);
    for (const mpz_class& b : values) {
      const auto y = f.from_integer(b);
      ASSERT_EQ(f.to_integer(f.add(x, y)), (a + b) % p);
      ASSERT_EQ(f.to_integer(f.sub(x, y)), detail::residue(a - b, p));
      ASSERT_EQ(f.to_integer(f.mul(x, y)), a * b % p);
    }
  }
}

}  // namespace parcurve::test
