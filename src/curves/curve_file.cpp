#include "curves/curve_file.hpp"

#include <nlohmann/json.hpp>

#include "engine/model/forms.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::detail {
namespace {

using Json = nlohmann::json;

constexpr int max_nesting = 32;
constexpr std::size_t max_number_digits = 5000;
constexpr long max_power = 8192;

[[noreturn]] void refuse(const std::string& cause) { throw std::invalid_argument(cause); }

const Json* find(const Json& object, std::string_view key) {
  if (!object.is_object()) return nullptr;
  for (auto entry = object.begin(); entry != object.end(); ++entry) {
    if (equal_ignoring_case(entry.key(), key) && !entry->is_null()) return &*entry;
  }
  return nullptr;
}

const Json& member(const Json& object, std::string_view key) {
  const Json* value = find(object, key);
  if (value == nullptr) refuse("the curve has no '" + std::string(key) + "'");
  return *value;
}

std::string text(const Json& object, const std::string& key) {
  const Json* value = find(object, key);
  if (value != nullptr && !value->is_string()) refuse("'" + key + "' must be a string");
  return value != nullptr ? value->get<std::string>() : "";
}

/// Hex with 0x, or decimal.
mpz_class number(const Json& value, const std::string& what) {
  if (value.is_number_integer()) return mpz_class(value.dump(), 10);
  if (!value.is_string()) refuse("'" + what + "' must be a number in quotes, decimal or hex with 0x");
  std::string digits = lower_case(value.get<std::string>());
  std::erase(digits, ' ');
  if (digits.empty()) refuse("the curve has no '" + what + "'");
  const bool negative = digits.starts_with('-');
  digits.erase(0, negative ? 1 : 0);
  const bool hex = digits.starts_with("0x");
  mpz_class n;
  if (digits.size() > max_number_digits) refuse("'" + what + "' has more than 5000 digits");
  if (digits.find_first_not_of("0123456789abcdefx") != std::string::npos ||
      n.set_str(digits.substr(hex ? 2 : 0), hex ? 16 : 10) != 0) {
    refuse("'" + what + "' is not a number: write it in decimal, or in hex with 0x");
  }
  return negative ? -n : n;
}

mpz_class number_at(const Json& object, const std::string& key) { return number(member(object, key), key); }

/// Over GF(2): a list of terms, or a number with one bit a term.
mpz_class polynomial(const Json& terms, const std::string& what) {
  if (!terms.is_array()) return number(terms, what);
  mpz_class bits = 0;
  for (const Json& term : terms) {
    const mpz_class power = number_at(term, "power");
    if (power < 0 || power > max_power) refuse("a power in '" + what + "' is out of range");
    if (test_bit(number_at(term, "coeff"), 0)) mpz_combit(bits.get_mpz_t(), power.get_ui());
  }
  return bits;
}

mpz_class element(const CurveParameters& curve, const Json& object, const std::string& key,
                  const std::string& what) {
  const Json& value = member(object, key);
  const Json* raw = find(value, "raw");
  const Json* poly = curve.is_binary() ? find(value, "poly") : nullptr;
  const mpz_class n = raw != nullptr    ? number(*raw, what)
                      : poly != nullptr ? polynomial(*poly, what)
                                        : number(value, what);
  if (abs(n) >= curve.field_order() || (n < 0 && curve.is_binary()))
    refuse("'" + what + "' is out of range for the field");
  return residue(n, curve.field_order());
}

void read_field(const Json& field, CurveParameters& curve) {
  const std::string type = lower_case(text(field, "type"));
  if (type == "extension")
    refuse("the curve is over an extension field; only GF(p) and GF(2^m) are supported");
  if (type == "binary") {
    if (lower_case(text(field, "basis")) == "normal")
      refuse("the curve uses a normal basis; only a polynomial basis is supported");
    if (curve.form != WeierstrassForm::name && curve.form != BinaryForm::name)
      refuse("a binary curve must be in Weierstrass form");
    curve.form = BinaryForm::name;
    curve.modulus = polynomial(member(field, "poly"), "poly");
    if (find(field, "degree") != nullptr && number_at(field, "degree") + 1 != bit_length(curve.modulus)) {
      refuse("the field's 'degree' is not that of its polynomial");
    }
  } else if (type == "prime" && !curve.is_binary()) {
    curve.modulus = number_at(field, "p");
  } else {
    refuse("the field's 'type' must be Prime or Binary, to suit the form");
  }
  if (curve.modulus <= 3) refuse("the modulus must be above 3");
}

CurveParameters read_curve(const Json& json) {
  CurveParameters curve{.name = printable(text(json, "name"), 200),
                        .description = text(json, "desc"),
                        .oid = text(json, "oid")};
  if (curve.name.empty()) curve.name = "unnamed";
  if (const Json* aliases = find(json, "aliases")) aliases->get_to(curve.aliases);

  const std::string form = lower_case(text(json, "form"));
  curve.form = form == "twistededwards" ? EdwardsForm::name : form;
  if (form == "3dik" || form == "triplingoriented" || form == "tripling-oriented")
    curve.form = TriplingForm::name;
  std::size_t coefficients = 0;
  Forms::each([&]<class Form>(std::type_identity<Form>) {
    if (curve.form == Form::name) coefficients = has_two_coefficients<Form> ? 2 : 1;
  });
  if (coefficients == 0) {
    refuse("the form '" + printable(form) +
           "' is not Weierstrass, Montgomery, Edwards, TwistedEdwards or TriplingOriented");
  }
  read_field(member(json, "field"), curve);

  const auto coefficient = [&](const std::string& key) {
    return element(curve, member(json, "params"), key, key);
  };
  if (form == "edwards" && find(member(json, "params"), "a") == nullptr) {
    // x^2 + y^2 = c^2 (1 + d x^2 y^2) is c times the curve with a = 1 and d c^4.
    const mpz_class c = curve.edwards_scale = coefficient("c");
    curve.a = 1;
    curve.b = coefficient("d") * c * c * c * c % curve.modulus;
  } else {
    curve.a = coefficient("a");
    if (coefficients == 2) curve.b = coefficient(curve.form == EdwardsForm::name ? "d" : "b");
  }

  const Json& generator = member(json, "generator");
  if (generator.empty()) refuse("the curve has no 'generator'");
  curve.gx = element(curve, generator, "x", "generator x");
  curve.gy = element(curve, generator, "y", "generator y");
  curve.order = number_at(json, "order");
  curve.cofactor = number_at(json, "cofactor");
  return curve;
}

const Json& choose(const Json& file, std::string_view name) {
  const Json* list = file.is_array() ? &file : find(file, "curves");
  std::vector<const Json*> curves;
  if (list == nullptr) curves.push_back(&file);
  for (std::size_t i = 0; list != nullptr && list->is_array() && i < list->size(); ++i)
    curves.push_back(&(*list)[i]);
  if (name.empty() && curves.size() == 1) return *curves[0];

  std::vector<std::string> names;
  for (const Json* curve : curves) {
    names.push_back(text(*curve, "name"));
    const Json* aliases = find(*curve, "aliases");
    auto known = aliases != nullptr ? aliases->get<std::vector<std::string>>() : std::vector<std::string>();
    known.push_back(names.back());
    for (const std::string& candidate : known) {
      if (!name.empty() && equal_ignoring_case(candidate, name)) return *curve;
    }
  }
  if (curves.empty()) refuse("the file holds no curve");
  refuse((name.empty() ? "the file holds several curves; name one as FILE.json:NAME"
                       : "the file has no curve '" + printable(name) + "'") +
         "; it has " + printable(joined(names), 2000));
}

}  // namespace

CurveParameters parse_builtin_curve(std::string_view json) {
  return read_curve(choose(Json::parse(json), {}));
}

CurveParameters parse_curve(std::string_view json, std::string_view name) try {
  if (json.size() > max_curve_file_bytes) refuse("the file is larger than the limit of 4 MiB");
  if (json.substr(0, 4).find('\0') != std::string_view::npos)
    refuse("the file is UTF-16 or binary; save it as UTF-8");
  const auto limit_nesting = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > max_nesting) refuse("the JSON is nested deeper than the limit of 32");
    return false;
  };
  // A first pass keeps nothing, since the library takes quadratic time to keep values for a callback.
  [[maybe_unused]] const Json nothing = Json::parse(json, limit_nesting, true, true);
  return read_curve(choose(Json::parse(json, nullptr, true, true), name));
} catch (const Json::exception& error) {
  const std::string_view message = error.what();
  refuse("the file is not a curve in JSON: " + printable(message.substr(message.find(' ') + 1), 200));
}

}  // namespace parcurve::detail
