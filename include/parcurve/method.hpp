#pragma once

#include "parcurve/curve.hpp"

/// What Options::method can name, and what a choice comes to.
namespace parcurve {

/// The names of the curve forms, and those that each member of Method can take.
struct PartNames {
  std::vector<std::string> forms, fields, coordinates, algorithms, executors, strategies;
  /// The algorithms that take Method::window.
  std::vector<std::string> windowed_algorithms{};
};

/// The widths that Method::window can take.
inline constexpr std::size_t min_window = 2, max_window = 8;

/// Those in this build. The first algorithm is "tuned", which names the default method.
PARCURVE_API PartNames method_names();

/// The name of the algorithm that Curve::multiply would run. It throws if no parts fit the method.
PARCURVE_API std::string resolve_algorithm(const Curve& curve, const Options& options);

/// What Curve::multiply would run on, as lines of "part: name (remarks)". It throws what that would throw.
PARCURVE_API std::string explain_method(const Curve& curve, const Options& options);

/// The same for the multiplications of `encrypt`, `decrypt` and the channel, with keys on this curve.
PARCURVE_API std::string explain_protocol(const Curve& curve, const Options& options);

/// The same for a sum of products. Throws std::invalid_argument if the options name parts, which a sum cannot
/// use.
PARCURVE_API std::string explain_sum(const Curve& curve, const Options& options);

}  // namespace parcurve
