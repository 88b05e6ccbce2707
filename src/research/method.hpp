#pragma once

#include "engine/pipeline/pipeline.hpp"

/// Options::method: the tuned path, or a composition of parts.
namespace parcurve::detail {

/// As an algorithm, it names the whole tuned path.
inline constexpr std::string_view tuned_name = "tuned";

/// Multiplies the job's first points by its scalars, as the method says. Throws std::invalid_argument, naming
/// what would work, if the method cannot.
Results run_products(const Curve& curve, BatchJob job, const Options& options);

/// What those products would run on, as lines of "part: name (remarks)".
std::string explain_method(const Curve& curve, const Options& options);
/// The same for a sum of products. Throws std::invalid_argument if the options name other parts than the
/// tuned.
std::string explain_sum(const Curve& curve, const Options& options);

}  // namespace parcurve::detail
