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

inline std::vector<Scalar> random_scalars(const CurveParameters& curve, std::size_t count) {
  gmp_randclass random(gmp_randinit_lc_2exp_size, 128);
  std::vector<Scalar> scalars(count);
  for (Scalar& k : scalars) k = Scalar(random.get_z_range(curve.order), detail::bit_length(curve.order));
  return scalars;
}

inline void check_product(const research::Composition& plan, const CurveParameters& curve, const Scalar& k,
                          const AnyGroup::Point& product) {
  const auto plain = plainest_plan(curve);
  const auto expected = plain->algorithm(*plain->group, k, plain->generator);
  check(coordinates_of(*plan.group, curve, product) == coordinates_of(*plain->group, curve, expected));
}

/// Those of Suite::curves on which parts work.
inline std::vector<Curve> curves_with_parts(const Suite& suite, const Names& defaults) {
  auto curves = suite.curves(defaults);
  std::erase_if(curves, [](const Curve& curve) { return !has_parts(curve); });
  return curves;
}

}  // namespace parcurve::bench
