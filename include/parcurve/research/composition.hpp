#pragma once

#include <functional>

#include "parcurve/curve/parameters.hpp"
#include "parcurve/method.hpp"
#include "parcurve/research/any_group.hpp"
#include "parcurve/scheduler/job.hpp"

/// The parts, composed at run time from their names. Options::method runs them on bytes; this runs them bare,
/// to time or count them. It needs a build with PARCURVE_BUILD_RESEARCH.
namespace parcurve::research {

/// What an algorithm may need beside its operands.
struct AlgorithmSettings {
  std::size_t order_bits;
  std::size_t threads;
  std::size_t window;
};

struct AnyAlgorithm {
  template <class P>
  using Function = AnyGroup::Point (*)(const AnyGroup&, const Scalar&, const P&, const AlgorithmSettings&);

  std::string_view name;
  bool constant_time;
  Function<AnyGroup::Affine> on_affine;
  Function<AnyGroup::Point> on_point;
  /// Whether it reads `settings.window`.
  bool windowed = false;
  AlgorithmSettings settings{};

  auto operator()(const AnyGroup& g, const Scalar& k, const AnyGroup::Affine& p) const {
    return on_affine(g, k, p, settings);
  }
  auto operator()(const AnyGroup& g, const Scalar& k, const AnyGroup::Point& p) const {
    return on_point(g, k, p, settings);
  }
};

using AnyJob = Job<AnyGroup, AnyGroup::Affine, AnyAlgorithm>;

struct AnyStrategy {
  std::string_view name;
  bool constant_time;
  std::function<AnyJob::Products(const AnyJob&)> run;
};

/// The names of all the parts. The algorithm "tuned" is not one of them.
PARCURVE_API PartNames part_names();
/// The names that work on one curve.
PARCURVE_API std::vector<std::string> field_names(const CurveParameters& curve, bool lanes_executor = false);
PARCURVE_API std::vector<std::string> coordinate_names(const CurveParameters& curve,
                                                       bool lanes_executor = false);

/// A composition of parts for one curve, as Options::method asks, with the best of whatever it leaves out.
class PARCURVE_API Composition {
 public:
  /// Throws std::invalid_argument, naming what would work, if no composition fits the method.
  Composition(const CurveParameters& curve, const Options& options);

  /// Every part by name, and how many threads they can keep busy.
  Method resolved;
  std::size_t busy_threads = 1;
  /// Whose kernels the field got.
  Backend kernels = Backend::portable;

  std::unique_ptr<const AnyGroup> group;
  /// The curve's generator, in that group.
  AnyGroup::Affine generator;
  AnyAlgorithm algorithm{};
  AnyStrategy strategy{};
  std::size_t threads;
};

}  // namespace parcurve::research
