#pragma once

#include <functional>

#include "engine/multiply/endomorphism.hpp"
#include "engine/point_block.hpp"

namespace parcurve::detail {

/// Sums of products by *public* digits, one request at a time and in projective coordinates. Unlike a Walk's,
/// each request's additions come where its own scalars need them. public_sums.cpp plans those. The sums are
/// exact for any points.
class StepSums {
 public:
  /// A point's table has P, 3 P and so on, up to this many.
  static constexpr std::size_t entries = 8;

  /// Adds an entry, when `place` doublings are still to come.
  struct Step {
    std::uint16_t place;
    /// Number 0 is the generator's. Point j has number 2 j + 1, and its image under the endomorphism the
    /// next.
    std::uint8_t table;
    bool negative;
    std::uint16_t index;
  };
  /// Gives a request's steps, from the highest place.
  using Plan = std::function<std::span<const Step>(std::size_t request)>;

  virtual ~StepSums() = default;

  /// Null if the curve has none.
  virtual const Endomorphism* endomorphism() const { return nullptr; }
  /// Counts the requests, and gives whether table 0 is there yet. It calls `build` once, for the entries.
  virtual bool has_generator_table(std::size_t requests, const std::function<PointBlock()>& build) const = 0;
  /// Each request has a finite point in each of the blocks.
  virtual void sum(std::span<PointBlock* const> points, const Plan& plan, PointBlock& sums) const = 0;

 protected:
  /// The table takes a millisecond or two to build, which only a program that keeps running gets back.
  static constexpr std::size_t generator_table_from = 64;

  static std::size_t doublings_after(std::span<const Step> steps, std::size_t j) {
    return steps[j].place - (j + 1 < steps.size() ? steps[j + 1].place : 0);
  }
  /// Starts to fetch the generator's entries, since its table is larger than the nearest caches. Left to
  /// itself, GCC drops the call as having no effect.
  [[gnu::always_inline]] static void prefetch(std::span<const Step> steps, const auto& of_generator) {
    for (const Step& step : steps) {
      if (step.table != 0) continue;
      const auto& entry = (*of_generator.built())[step.index];
      for (std::size_t at = 0; at < sizeof entry + 63; at += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(&entry) + std::min(at, sizeof entry - 1));
    }
  }
};

}  // namespace parcurve::detail
