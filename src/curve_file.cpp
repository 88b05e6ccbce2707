#include "curve_file.hpp"

#include <nlohmann/json.hpp>

namespace parcurve::detail {

CurveParameters parse_curve(std::string_view json) {
  const auto curve = nlohmann::json::parse(json);
  const auto number = [&](const char* path) {
    return mpz_class(curve.at(nlohmann::json::json_pointer(path)).get<std::string>());
  };
  return {.name = curve.at("name"),
          .aliases = curve.value("aliases", std::vector<std::string>{}),
          .description = curve.at("desc"),
          .oid = curve.value("oid", ""),
          .form = "weierstrass",
          .modulus = number("/field/p"),
          .a = number("/params/a/raw"),
          .b = number("/params/b/raw"),
          .gx = number("/generator/x/raw"),
          .gy = number("/generator/y/raw"),
          .order = number("/order"),
          .cofactor = number("/cofactor")};
}

}  // namespace parcurve::detail
