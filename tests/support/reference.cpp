#include "support/reference.hpp"

namespace parcurve::test {
namespace {

long degree(const mpz_class& polynomial) {
  return static_cast<long>(mpz_sizeinbase(polynomial.get_mpz_t(), 2)) - 1;
}

mpz_class reduced(mpz_class n, const mpz_class& modulus) {
  mpz_mod(n.get_mpz_t(), n.get_mpz_t(), modulus.get_mpz_t());
  return n;
}

}  // namespace

Bytes bytes_of(const mpz_class& n, std::size_t size) {
  Bytes bytes(size);
  mpz_class rest = n;
  for (std::size_t i = size; i-- > 0; rest >>= 8) bytes[i] = mpz_fdiv_ui(rest.get_mpz_t(), 256);
  return bytes;
}

mpz_class integer_of(ByteView bytes) {
  mpz_class n = 0;
  mpz_import(n.get_mpz_t(), bytes.size(), 1, 1, 0, 0, bytes.data());
  return n;
}

mpz_class Reference::field_size() const {
  return is("binary") ? mpz_class(1) << degree(curve.modulus) : curve.modulus;
}

mpz_class Reference::plus(const mpz_class& a, const mpz_class& b) const {
  if (is("binary")) return a ^ b;
  return reduced(a + b, curve.modulus);
}

mpz_class Reference::minus(const mpz_class& a, const mpz_class& b) const {
  return is("binary") ? plus(a, b) : reduced(a - b, curve.modulus);
}

mpz_class Reference::times(const mpz_class& a, const mpz_class& b) const {
  if (!is("binary")) return reduced(a * b, curve.modulus);
  const long top = degree(curve.modulus);
  mpz_class product = 0;
  for (long bit = degree(b); bit >= 0; --bit) {
    product <<= 1;
    if (mpz_tstbit(product.get_mpz_t(), top) != 0) product ^= curve.modulus;
    if (mpz_tstbit(b.get_mpz_t(), bit) != 0) product ^= a;
  }
  return product;
}

mpz_class Reference::over(const mpz_class& a, const mpz_class& b) const {
  mpz_class inverse = 1;
  if (is("binary")) {
    mpz_class other = 0;
    for (mpz_class u = b, v = curve.modulus; u > 1;) {
      if (degree(u) < degree(v)) u.swap(v), inverse.swap(other);
      const long shift = degree(u) - degree(v);
      u ^= v << shift;
      inverse ^= other << shift;
    }
  } else {
    mpz_invert(inverse.get_mpz_t(), b.get_mpz_t(), curve.modulus.get_mpz_t());
  }
  return times(a, inverse);
}

std::array<mpz_class, 4> Reference::cubic() const {
  if (is("montgomery")) return {curve.b, curve.a, 1, 0};
  if (is("tripling")) return {1, 3 * curve.a, 6 * curve.a, 3 * curve.a};
  return {1, 0, curve.a, curve.b};
}

bool Reference::contains(const mpz_class& x, const mpz_class& y) const {
  if (is("binary")) return times(y, x ^ y) == (times(times(x, x), x ^ curve.a) ^ curve.b);
  if (is("edwards")) return minus(curve.a * x * x + y * y, 1 + curve.b * x * x * y * y) == 0;
  const auto [b, a2, a4, a6] = cubic();
  return minus(b * y * y, x * x * x + a2 * x * x + a4 * x + a6) == 0;
}

Xy Reference::negate(const Xy& p) const {
  if (!p) return p;
  const auto& [x, y] = *p;
  if (is("edwards")) return std::pair{minus(0, x), y};
  return std::pair{x, is("binary") ? plus(x, y) : minus(0, y)};
}

Xy Reference::add(const Xy& p, const Xy& q) const {
  if (!p || !q) return p ? p : q;
  if (q == negate(p)) return std::nullopt;
  const auto& [x1, y1] = *p;
  const auto& [x2, y2] = *q;
  if (is("edwards")) {
    const mpz_class t = curve.b * x1 * x2 * y1 * y2;
    return std::pair{over(x1 * y2 + y1 * x2, 1 + t), over(y1 * y2 - curve.a * x1 * x2, 1 - t)};
  }
  if (is("binary")) {
    const mpz_class m = p == q ? plus(x1, over(y1, x1)) : over(y1 ^ y2, x1 ^ x2);
    const mpz_class x3 = times(m, m) ^ m ^ x1 ^ x2 ^ curve.a;
    return std::pair{x3, mpz_class(times(m, x1 ^ x3) ^ x3 ^ y1)};
  }
  const auto [b, a2, a4, a6] = cubic();
  const mpz_class m = p == q ? over(3 * x1 * x1 + 2 * a2 * x1 + a4, 2 * b * y1) : over(y2 - y1, x2 - x1);
  const mpz_class x3 = minus(b * m * m, a2 + x1 + x2);
  return std::pair{x3, minus(m * (x1 - x3), y1)};
}

Xy Reference::multiply(const mpz_class& k, const Xy& p) const {
  Xy sum;
  for (long bit = degree(k); bit >= 0; --bit) {
    sum = add(sum, sum);
    if (mpz_tstbit(k.get_mpz_t(), bit) != 0) sum = add(sum, p);
  }
  return sum;
}

std::vector<Xy> Reference::all_points() const {
  std::vector<Xy> points{std::nullopt};
  for (mpz_class x = 0; x < field_size(); ++x) {
    for (mpz_class y = 0; y < field_size(); ++y) {
      if (contains(x, y) && !(is("edwards") && x == 0 && y == 1)) points.emplace_back(std::pair{x, y});
    }
  }
  return points;
}

Reference Reference::tiny(const std::string& form, int modulus, int a, int b) {
  Reference r({});
  r.curve.name = form + "_" + std::to_string(modulus) + "_" + std::to_string(a) + "_" + std::to_string(b);
  r.curve.form = form;
  r.curve.modulus = modulus;
  r.curve.a = a;
  r.curve.b = b;
  const std::vector<Xy> points = r.all_points();
  // The generator is a point of the largest prime order.
  for (const Xy& p : points) {
    mpz_class order = 1;
    for (Xy multiple = p; multiple; multiple = r.add(multiple, p)) ++order;
    if (order <= r.curve.order || mpz_probab_prime_p(order.get_mpz_t(), 10) == 0) continue;
    std::tie(r.curve.gx, r.curve.gy) = *p;
    r.curve.order = order;
    r.curve.cofactor = points.size() / order;
  }
  return r;
}

Bytes Reference::encode(const Xy& p, PointFormat format) const {
  if (!p) return {0};
  const auto& [x, y] = *p;
  const std::size_t size = degree(field_size() - 1) / 8 + 1;
  if (format == PointFormat::x) return bytes_of(x, size);
  if (format == PointFormat::uncompressed)
    return bytes_of((((mpz_class(4) << 8 * size) + x) << 8 * size) + y, 1 + 2 * size);
  const mpz_class sign = !is("binary") ? y : x == 0 ? x : over(y, x);
  return bytes_of(((2 + sign % 2) << 8 * size) + x, 1 + size);
}

}  // namespace parcurve::test
