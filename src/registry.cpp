#include "registry.hpp"

#include <numeric>

#include "curve_file.hpp"
#include "curve_state.hpp"
#include "text.hpp"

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
  for (const CurveParameters& curve : builtin_curves()) {
    for (const std::string& name : names_of(curve)) {
      nearest = std::min(nearest, {edit_distance(wanted, lower_case(name)), name});
    }
  }
  return nearest.second;
}

}  // namespace

const std::vector<CurveParameters>& builtin_curves() {
  static const std::vector<CurveParameters> curves = [] {
    std::vector<CurveParameters> parsed;
    for (const std::string_view file : builtin_curve_files()) parsed.push_back(parse_curve(file));
    return parsed;
  }();
  return curves;
}

const CurveParameters& builtin_curve(std::string_view name) {
  const std::string wanted = lower_case(printable(name));
  for (const CurveParameters& curve : builtin_curves()) {
    for (const std::string& known : names_of(curve)) {
      if (lower_case(known) == wanted) return curve;
    }
  }
  throw std::invalid_argument("unknown curve '" + printable(name) + "'; the nearest name is " +
                              nearest_name(wanted));
}

}  // namespace detail

Curve Curve::named(std::string_view name) { return detail::CurveAccess::make(detail::builtin_curve(name)); }

std::vector<std::string> Curve::names() {
  std::vector<std::string> names;
  for (const CurveParameters& curve : detail::builtin_curves()) names.push_back(curve.name);
  return names;
}

}  // namespace parcurve
