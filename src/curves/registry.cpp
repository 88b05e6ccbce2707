#include "curves/registry.hpp"

#include <fstream>
#include <numeric>
#include <system_error>

#include "curves/curve_file.hpp"
#include "engine/curve_state.hpp"
#include "support/text.hpp"

namespace parcurve {
namespace detail {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::vector<std::string> names_of(const CurveParameters& curve) {
  std::vector<std::string> names{curve.name};
  names.insert(names.end(), curve.aliases.begin(), curve.aliases.end());
  return names;
}

std::string nearest_name(std::string_view wanted) {
  std::pair<std::size_t, std::string> nearest{SIZE_MAX, ""};
  for (const Curve& curve : builtin_curves()) {
    for (const std::string& name : names_of(curve.parameters())) {
      nearest = std::min(nearest, {edit_distance(wanted, lower_case(name)), name});
    }
  }
  return nearest.second;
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
    function.rfc7748 = true;
    curves.push_back(std::move(function));
  }
}

}  // namespace

const std::vector<Curve>& builtin_curves() {
  // Never destroyed, so that other threads and the destructors of a user's constants may still look one up.
  static const auto* const curves = [] {
    std::vector<CurveParameters> parsed;
    for (const std::string_view file : builtin_curve_files()) parsed.push_back(parse_curve(file));
    add_rfc7748_functions(parsed);
    auto made = std::make_unique<std::vector<Curve>>();
    for (CurveParameters& parameters : parsed) made->push_back(CurveAccess::make(std::move(parameters)));
    return made.release();
  }();
  return *curves;
}

}  // namespace detail

Curve Curve::named(std::string_view name) {
  const auto is_wanted = [&](const std::string& known) { return detail::equal_ignoring_case(known, name); };
  for (const Curve& curve : detail::builtin_curves()) {
    if (is_wanted(curve.name()) || std::ranges::any_of(curve.parameters().aliases, is_wanted)) return curve;
  }
  throw std::invalid_argument("unknown curve '" + detail::printable(name) + "'; the nearest name is " +
                              detail::nearest_name(detail::lower_case(detail::printable(name))));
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
