#include "protocol/common/curve_identity.hpp"

#include <optional>

#include "curves/curve_file.hpp"
#include "curves/libcrypto_curves.hpp"
#include "curves/registry.hpp"
#include "engine/model/curve_facts.hpp"
#include "engine/pipeline/curve_state.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {
namespace {

const char* const prime_field = "1.2.840.10045.1.1";
const char* const binary_field = "1.2.840.10045.1.2";
const char* const trinomial_basis = "1.2.840.10045.1.2.3.2";
const char* const pentanomial_basis = "1.2.840.10045.1.2.3.3";

bool same_parameters(const CurveParameters& a, const CurveParameters& b) {
  const auto key = [](const CurveParameters& c) {
    return std::tie(c.form, c.codec, c.modulus, c.a, c.b, c.gx, c.gy, c.order);
  };
  return key(a) == key(b);
}

Bytes write_field(const CurveParameters& c) {
  if (!c.is_binary()) return der::sequence({der::oid(prime_field), der::integer(c.modulus)});
  std::vector<Bytes> powers;
  for (std::size_t i = 1; i < c.field_bits(); ++i) {
    if (test_bit(c.modulus, i)) powers.push_back(der::integer(i));
  }
  if (powers.size() != 1 && powers.size() != 3)
    throw std::invalid_argument("a key file can hold only a trinomial or pentanomial field");
  const Bytes basis =
      powers.size() == 1
          ? concatenated({der::oid(trinomial_basis), powers[0]})
          : concatenated({der::oid(pentanomial_basis), der::sequence({powers[0], powers[1], powers[2]})});
  return der::sequence({der::oid(binary_field), der::sequence({der::integer(c.field_bits()), basis})});
}

void read_field(const der::Item& field, CurveParameters& c) {
  if (field[0].oid() == prime_field) {
    c.form = "weierstrass";
    c.modulus = field[1].integer();
    return;
  }
  const std::string basis = field[0].oid() == binary_field ? field[1][1].oid() : "";
  if (basis != trinomial_basis && basis != pentanomial_basis)
    throw std::invalid_argument("the key's field is not GF(p), nor GF(2^m) in a polynomial basis");
  c.form = "binary";
  c.modulus = 1;
  auto powers = basis == trinomial_basis ? std::vector{field[1][2]} : field[1][2].children();
  powers.push_back(field[1][0]);
  for (const der::Item& power : powers) {
    if (power.integer() > 8192) throw std::invalid_argument("the key's field is too large");
    c.modulus |= power_of_two(power.integer().get_ui());
  }
}

template <class Test>
std::optional<Curve> builtin_where(const mpz_class& modulus, Test test) {
  for (const Curve& known : builtin_curves()) {
    if (known.parameters().modulus == modulus && test(known.weierstrass())) return known;
  }
  return std::nullopt;
}

std::optional<Curve> builtin_like(const CurveParameters& c) {
  return builtin_where(c.modulus, [&](const Curve& known) { return same_parameters(known.parameters(), c); });
}

/// A built-in curve exactly as write_parameters gives it, which needs no check and no new engine.
std::optional<Curve> builtin_written_as(CurveParameters c, ByteView generator) {
  return builtin_where(c.modulus, [&](const Curve& known) {
    c.gx = known.parameters().gx;
    c.gy = known.parameters().gy;
    return same_parameters(known.parameters(), c) && known.parameters().cofactor == c.cofactor &&
           same_bytes(known.generator(), generator);
  });
}

Curve read_explicit(const der::Item& parameters, const Curve* expected) {
  CurveParameters c{.name = "a curve with explicit parameters"};
  read_field(parameters[1], c);
  if (expected != nullptr && expected->parameters().modulus != c.modulus) {
    throw std::invalid_argument("the keys are on different curves: " + expected->name() + " and a curve of " +
                                std::to_string(c.field_bits()) + " bits with explicit parameters");
  }
  c.a = integer_of_bytes(parameters[2][0].octets());
  c.b = integer_of_bytes(parameters[2][1].octets());
  c.order = parameters[4].integer();
  c.cofactor = parameters.children().size() > 5 ? parameters[5].integer() : 0;
  if (c.cofactor == 0 && c.order != 0) c.cofactor = nearest_cofactor(c);
  if (auto known = builtin_written_as(c, parameters[3].octets())) return *known;
  // The generator may be compressed, and only a sound field can be asked for a square root.
  check_equation(c);
  CurveParameters equation = c;
  equation.cofactor = 0;
  const PointCoordinates g = CurveAccess::make(equation).decode(parameters[3].octets());
  c.gx = integer_of_bytes(g.x);
  c.gy = integer_of_bytes(g.y);
  if (auto known = builtin_like(c)) return *known;
  check_generator(c);
  return CurveAccess::make(std::move(c));
}

std::optional<Curve> curve_with_oid(const std::string& oid) {
  for (const Curve& known : builtin_curves()) {
    if (known.parameters().oid == oid && known.has_addition()) return known;
  }
  return libcrypto_curve_with_oid(oid);
}

}  // namespace

Bytes write_parameters(const Curve& curve) {
  const Curve exchanged = curve.weierstrass();
  const CurveParameters& c = exchanged.parameters();
  const auto builtin = builtin_like(c);
  // Some curves have two OIDs, and a curve file may state a wrong one.
  for (const std::string& oid : {curve.parameters().oid, builtin ? builtin->parameters().oid : ""}) {
    if (const auto named = oid.empty() ? std::nullopt : curve_with_oid(oid);
        named && same_curve(*named, curve))
      return der::oid(oid);
  }
  const std::size_t size = curve.field_size();
  return der::sequence({der::integer(1), write_field(c),
                        der::sequence({der::octets(bytes_of(c.a, size)), der::octets(bytes_of(c.b, size))}),
                        der::octets(exchanged.generator()), der::integer(c.order), der::integer(c.cofactor)});
}

Curve read_parameters(const der::Item& parameters, const Curve* expected) {
  if (parameters.tag != V_ASN1_OBJECT) return read_explicit(parameters, expected);
  if (auto curve = curve_with_oid(parameters.oid())) return *curve;
  throw std::invalid_argument("the key is on a curve that is not known: OID " + parameters.oid());
}

bool same_curve(const Curve& a, const Curve& b) {
  return &a.parameters() == &b.parameters() ||
         (a.parameters().modulus == b.parameters().modulus &&
          same_parameters(a.weierstrass().parameters(), b.weierstrass().parameters()));
}

bool same_points(const Curve& a, const Curve& b) {
  const CurveParameters& c = a.parameters();
  const CurveParameters& d = b.parameters();
  return &c == &d ||
         (same_parameters(c, d) && c.edwards_scale == d.edwards_scale && c.cofactor == d.cofactor);
}

Bytes curve_tag(const Curve& curve) {
  const CurveParameters c = curve.weierstrass().parameters();
  std::string text = curve.has_coordinates() ? c.form : c.name;
  for (const mpz_class& n : {c.modulus, c.a, c.b, c.gx, c.gy, c.order}) text += "," + n.get_str(16);
  Bytes tag = digest(Hash::sha256, as_bytes(text));
  tag.resize(curve_tag_size);
  return tag;
}

std::optional<Curve> curve_with_tag(ByteView tag) {
  for (const Curve& known : builtin_curves()) {
    if (same_bytes(curve_tag(known), tag)) return known;
  }
  for (const std::string& name : libcrypto_curve_names()) try {
      auto known = libcrypto_curve_named(name);
      if (known && same_bytes(curve_tag(*known), tag)) return known;
    } catch (const std::invalid_argument&) {
      // No file is on a curve that is refused.
    }
  return std::nullopt;
}

std::string name_of_tag(ByteView tag) {
  const std::optional<Curve> curve = curve_with_tag(tag);
  return curve ? curve->name() : "a curve that is not built in";
}

}  // namespace parcurve::detail
