#include "curves/registry.hpp"

#include <fstream>
#include <system_error>

#include "curves/curve_file.hpp"
#include "curves/libcrypto_curves.hpp"
#include "engine/pipeline/curve_state.hpp"
#include "parcurve/support/nearest.hpp"

namespace parcurve {
namespace detail {
namespace {

std::vector<std::string> every_name() {
  std::vector<std::string> names = libcrypto_curve_names();
  for (const Curve& curve : builtin_curves()) {
    names.push_back(curve.name());
    names.insert(names.end(), curve.parameters().aliases.begin(), curve.parameters().aliases.end());
  }
  return names;
}

/// x25519 and x448 are the curves curve25519 and curve448 with another encoding.
void add_rfc7748_functions(std::vector<CurveParameters>& curves) {
  for (const auto& [bits, oid] :
       {std::pair<std::string, const char*>{"25519", "1.3.101.110"}, {"448", "1.3.101.111"}}) {
    const std::string group = "curve" + bits;
    CurveParameters function =
        *std::find_if(curves.begin(), curves.end(), [&](const auto& c) { return c.name == group; });
    function.name = "x" + bits;
    function.aliases.clear();
    function.description = "The function of RFC 7748 on " + group + ".";
    function.oid = oid;
    function.codec = "rfc7748";
    curves.push_back(std::move(function));
  }
}

void add_ristretto(std::vector<CurveParameters>& curves) {
  CurveParameters group = *std::ranges::find(curves, "edwards25519", &CurveParameters::name);
  group.name = "ristretto255";
  group.aliases.clear();
  group.description =
      "The group of RFC 9496, of prime order. The parameters are those of edwards25519, under it.";
  group.codec = "rfc9496";
  curves.push_back(std::move(group));
}

}  // namespace

const std::vector<Curve>& builtin_curves() {
  // Never destroyed, so that other threads and the destructors of a user's constants may still look one up.
  static const auto* const curves = [] {
    std::vector<CurveParameters> parsed;
    for (const std::string_view file : builtin_curve_files()) parsed.push_back(parse_builtin_curve(file));
    add_rfc7748_functions(parsed);
    add_ristretto(parsed);
    auto made = std::make_unique<std::vector<Curve>>();
    for (CurveParameters& parameters : parsed) made->push_back(CurveAccess::make(std::move(parameters)));
    return made.release();
  }();
  return *curves;
}

const Curve& builtin_curve(std::string_view name) {
  return *std::ranges::find(builtin_curves(), name, &Curve::name);
}

const Curve& secp256k1_curve() {
  static const Curve& curve = builtin_curve("secp256k1");
  return curve;
}

const Curve& ed25519_curve() {
  static const auto* const curve = [] {
    CurveParameters parameters = Curve::named("edwards25519").parameters();
    parameters.name = "ed25519";
    parameters.aliases.clear();
    parameters.description = "The points of edwards25519, with the keys of RFC 8032.";
    parameters.oid = "1.3.101.112";
    parameters.has_eddsa_keys = true;
    return new Curve(CurveAccess::make(std::move(parameters)));
  }();
  return *curve;
}

}  // namespace detail

Curve Curve::named(std::string_view name) {
  const auto is_wanted = [&](const std::string& known) { return detail::equal_ignoring_case(known, name); };
  if (is_wanted("ed25519")) return detail::ed25519_curve();
  for (const Curve& curve : detail::builtin_curves()) {
    if (is_wanted(curve.name()) || std::ranges::any_of(curve.parameters().aliases, is_wanted)) return curve;
  }
  if (auto curve = detail::libcrypto_curve_named(name)) return *curve;
  throw std::invalid_argument("unknown curve '" + detail::printable(name) + "'; the nearest name is " +
                              detail::nearest(name, detail::every_name()));
}

Curve Curve::from_json(std::string_view json, std::string_view name) {
  CurveParameters parameters = detail::parse_curve(json, name);
  detail::check_equation(parameters);
  detail::check_generator(parameters);
  return detail::CurveAccess::make(std::move(parameters));
}

Curve Curve::load(const std::string& name_or_file) {
  const std::string lower = detail::lower_case(name_or_file);
  const std::size_t suffix = lower.ends_with(".json") ? lower.rfind(".json") : lower.rfind(".json:");
  if (suffix == std::string::npos) return named(name_or_file);
  const std::string path = name_or_file.substr(0, suffix + 5);
  std::ifstream file(path, std::ios::binary);
  std::string json(detail::max_curve_file_bytes + 1, '\0');
  json.resize(
      static_cast<std::size_t>(file.read(json.data(), static_cast<std::streamsize>(json.size())).gcount()));
  if (!file.is_open() || file.bad())
    throw std::system_error(errno, std::generic_category(), "cannot read " + detail::printable(path, 400));
  try {
    return from_json(json, std::string_view(name_or_file).substr(std::min(name_or_file.size(), suffix + 6)));
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(detail::printable(name_or_file, 400) + ": " + error.what());
  }
}

std::vector<std::string> Curve::names() {
  std::vector<std::string> names;
  for (const Curve& curve : detail::builtin_curves()) names.push_back(curve.name());
  return names;
}

}  // namespace parcurve
