#pragma once

#include "research/plan.hpp"
#include "suite.hpp"

/// What the families that time a composition of parts share.
namespace parcurve::bench {

using detail::AnyGroup;

inline std::shared_ptr<const detail::Plan> make_plan(const CurveParameters& curve, const Method& method,
                                                     std::size_t threads) {
  return std::make_shared<const detail::Plan>(
      curve, Options{.threads = threads, .public_scalars = true, .method = method});
}

inline std::shared_ptr<const detail::Plan> plainest_plan(const CurveParameters& curve) {
  return make_plan(curve,
                   {.field = curve.is_binary() ? "comb-left" : "gmp",
                    .coordinates = "affine",
                    .algorithm = "left-to-right"},
                   1);
}

inline AnyGroup::Affine generator_in(const AnyGroup& group, const CurveParameters& curve) {
  const std::size_t words = detail::divide_up(curve.field_bits(), 64);
  return group.load(detail::words_of(curve.gx, words), detail::words_of(curve.gy, words));
}

/// Empty for infinity.
inline std::vector<detail::Word> coordinates_of(const AnyGroup& group, const CurveParameters& curve,
                                                const AnyGroup::Point& p) {
  const std::size_t words = detail::divide_up(curve.field_bits(), 64);
  std::vector<detail::Word> xy(2 * words);
  if (group.store(p, std::span(xy).first(words), std::span(xy).last(words)) != 0) xy.clear();
  return xy;
}

}  // namespace parcurve::bench
