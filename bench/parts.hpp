#pragma once

#include "parcurve/research/composition.hpp"
#include "suite.hpp"

/// What the families that time a composition of parts share.
namespace parcurve::bench {

using research::AnyGroup;

inline std::shared_ptr<const research::Composition> make_plan(const CurveParameters& curve,
                                                              const Method& method, std::size_t threads) {
  return std::make_shared<const research::Composition>(
      curve, Options{.threads = threads, .public_scalars = true, .method = method});
}

inline std::shared_ptr<const research::Composition> plainest_plan(const CurveParameters& curve) {
  return make_plan(curve,
                   {.field = curve.is_binary() ? "comb-left" : "gmp",
                    .coordinates = "affine",
                    .algorithm = "left-to-right"},
                   1);
}

/// Empty for infinity.
inline std::vector<research::Word> coordinates_of(const AnyGroup& group, const CurveParameters& curve,
                                                  const AnyGroup::Point& p) {
  const std::size_t words = detail::divide_up(curve.field_bits(), 64);
  std::vector<research::Word> xy(2 * words);
  if (group.store(p, std::span(xy).first(words), std::span(xy).last(words)) != 0) xy.clear();
  return xy;
}

}  // namespace parcurve::bench
