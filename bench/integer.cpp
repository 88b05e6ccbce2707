// The family integer/: one operation on the arrays of digits and of bits of Liu, Kultinov and Wang.
#include "parcurve/field/schoolbook_integer.hpp"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

/// The first three have exactly the given bits. The last has twice as many, as a product does.
template <class Integer>
struct Operands {
  Integer a, b, modulus, wide;
};

Operands<mpz_class> random_operands(std::size_t bits) {
  gmp_randclass random(gmp_randinit_lc_2exp_size, 128);
  const auto draw = [&](std::size_t count) -> mpz_class {
    return random.get_z_bits(count - 1) + (mpz_class(1) << (count - 1));
  };
  return {draw(bits), draw(bits), draw(bits), draw(2 * bits)};
}

mpz_class power_modulo(const mpz_class& base, const mpz_class& exponent, const mpz_class& modulus) {
  mpz_class power;
  mpz_powm(power.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
  return power;
}

template <class Integer>
void add_integer_operations(Suite& suite, std::size_t bits, const char* name) {
  const auto add = [&](const char* operation, auto apply) {
    suite.add({"integer", labelled("m", bits), name, operation}, [=] {
      const Operands<mpz_class> plain = random_operands(bits);
      const Operands<Integer> operands{Integer(plain.a.get_str()), Integer(plain.b.get_str()),
                                       Integer(plain.modulus.get_str()), Integer(plain.wide.get_str())};
      check(apply(operands).to_string() == mpz_class(apply(plain)).get_str());
      return timed(1, [=] { return apply(operands); });
    });
  };
  add("add", [](const auto& n) { return n.a + n.b; });
  add("sub", [](const auto& n) { return n.a - n.b; });
  add("mul", [](const auto& n) { return n.a * n.b; });
  add("div", [](const auto& n) { return n.wide / n.modulus; });
  add("pow", [](const auto& n) { return power_modulo(n.a, n.b, n.modulus); });
}

}  // namespace

void add_integer_family(Suite& suite) {
  if (suite.custom()) return;
  for (const std::size_t bits : {160, 192, 256, 384, 512}) {
    add_integer_operations<DigitInteger>(suite, bits, "digits");
    add_integer_operations<BitInteger>(suite, bits, "bits");
  }
}

}  // namespace parcurve::bench
