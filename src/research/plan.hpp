#pragma once

#include <functional>

#include "engine/point_block.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/scheduler/job.hpp"
#include "research/any_group.hpp"

namespace parcurve::detail {

/// What an algorithm may need beside its operands.
struct AlgorithmSettings {
  std::size_t order_bits;
  std::size_t threads;
};

struct AnyAlgorithm {
  template <class P>
  using Function = AnyGroup::Point (*)(const AnyGroup&, const Scalar&, const P&, const AlgorithmSettings&);

  std::string_view name;
  bool constant_time;
  Function<AnyGroup::Affine> on_affine;
  Function<AnyGroup::Point> on_point;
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

std::span<const AnyAlgorithm> algorithm_catalogue();
std::vector<AnyStrategy> strategy_catalogue();
AnyStrategy automatic_strategy(bool public_scalars);

/// The names that each member of Method can take.
struct PartNames {
  std::vector<std::string> forms, fields, coordinates, algorithms, executors, strategies;
};
PartNames part_names();
/// The names that work on one curve.
std::vector<std::string> field_names(const CurveParameters& curve, bool lanes_executor = false);
std::vector<std::string> coordinate_names(const CurveParameters& curve, bool lanes_executor = false);

/// A composition of parts for one curve, as Options::method asks, with the best of whatever it leaves out.
class Plan {
 public:
  /// Throws std::invalid_argument, naming what would work, if no composition fits the method.
  Plan(const CurveParameters& curve, const Options& options);

  /// For a validated block. It leaves the signs to be found.
  void multiply(PointBlock& block, std::span<const Scalar> scalars) const;

  /// Every part by name, and how many threads they can keep busy.
  Method resolved;
  std::size_t busy_threads = 1;
  /// Whose kernels the field got.
  Backend kernels = Backend::portable;

  std::unique_ptr<const AnyGroup> group;
  AnyAlgorithm algorithm{};
  AnyStrategy strategy{};
  std::size_t threads;
};

}  // namespace parcurve::detail
