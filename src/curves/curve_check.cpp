#include "curves/curve_file.hpp"
#include "engine/model/forms.hpp"
#include "engine/pipeline/curve_state.hpp"
#include "parcurve/field/clmul_field.hpp"
#include "parcurve/support/numbers.hpp"

namespace parcurve::detail {
namespace {

constexpr std::size_t max_prime_bits = 8192;
using Ring = ClmulField<2048>;

void require(bool holds, const char* otherwise) {
  if (!holds) throw std::invalid_argument(otherwise);
}

/// Rabin's test: x^(2^m) = x, and no factor is shared with x^(2^k) - x for a smaller divisor k of m.
bool is_irreducible(const mpz_class& polynomial) {
  if (polynomial < 7 || !test_bit(polynomial, 0)) return false;
  const Ring ring(polynomial);
  const std::size_t m = degree_of(polynomial);
  const auto x = ring.from_integer(2);
  auto power = ring.sqr(x);
  for (std::size_t k = 1; k < m; ++k, power = ring.sqr(power)) {
    if (m % k != 0) continue;
    mpz_class divisor = polynomial;
    for (mpz_class rest = ring.to_integer(ring.add(power, x)); rest != 0;) {
      divisor = std::exchange(rest, divide_polynomials(divisor, rest).second);
    }
    if (divisor != 1) return false;
  }
  return equal(ring, power, x).any_vartime();
}

bool is_singular(const CurveParameters& curve) {
  if (curve.is_binary()) return curve.b == 0;
  if (curve.form == EdwardsForm::name) return curve.a == 0 || curve.b == 0 || curve.a == curve.b;
  const Cubic cubic = cubic_of(curve);
  const auto [a, b] = WeierstrassMap(curve.modulus, cubic).image;
  return cubic.b == 0 || (4 * a * a * a + 27 * b * b) % curve.modulus == 0;
}

}  // namespace

void check_equation(const CurveParameters& curve) {
  if (curve.is_binary()) {
    require(curve.field_bits() <= Ring::max_bits,
            "the field is larger than the limit of 2048 bits for GF(2^m)");
    require(is_irreducible(curve.modulus), "the field's polynomial is not irreducible");
  } else {
    require(curve.field_bits() <= max_prime_bits, "the field is larger than the limit of 8192 bits");
    require(curve.modulus > 3 && mpz_probab_prime_p(curve.modulus.get_mpz_t(), 25) != 0,
            "the modulus p is not prime");
  }
  require(curve.a < curve.field_order() && curve.b < curve.field_order(),
          "a coefficient is out of range for the field");
  require(!is_singular(curve), "the curve is singular");
  const mpz_class most_points = 2 * curve.field_order() + 1;
  require(curve.order > 1 && curve.order <= most_points, "the order is out of range for the field");
  require(curve.cofactor > 0 && curve.cofactor <= most_points, "the cofactor is out of range for the field");
}

void check_generator(const CurveParameters& curve) {
  // With no cofactor the engine assumes nothing about the order, which is what this is about to check.
  CurveParameters unproven = curve;
  unproven.cofactor = 0;
  const Curve trial = CurveAccess::make(unproven);
  const Results g = trial.multiply(Bytes{0}, std::array{trial.generator()});
  require(g[0].ok(), "the generator is not on the curve");
  require(!trial.decode(trial.generator()).x.empty(), "the generator is the neutral element");
  const Results product =
      trial.multiply(bytes_of(curve.order, trial.scalar_size()), std::array{trial.generator()});
  require(product[0].point.size() == 1, "the order is wrong: n times the generator is not infinity");
}

}  // namespace parcurve::detail
