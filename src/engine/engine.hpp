#pragma once

#include <memory>

#include "engine/point_block.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve::detail {

struct SwuParameters;

/// One curve's arithmetic on one field, with the field's type erased. All but `validate` take validated
/// blocks and are constant-time.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Finds y for compressed points, and fails the points that are not on the curve.
  virtual void validate(PointBlock& block) const = 0;
  virtual void multiply(PointBlock& block, const Scalars& scalars) const = 0;
  /// For a block that holds the generator throughout.
  virtual void multiply_generator(PointBlock& block, const Scalars& scalars) const {
    multiply(block, scalars);
  }
  /// Fails the public points that are outside the generator's subgroup.
  virtual void require_subgroup(PointBlock& block) const = 0;
  virtual void add(PointBlock& block, PointBlock& others) const = 0;
  /// Sets each point to the sum of the images of two field elements, read from `uniform` at `stride` bytes a
  /// point.
  virtual void map_to_curve(const SwuParameters& /*map*/, const std::uint8_t* /*uniform*/,
                            std::size_t /*stride*/, PointBlock& /*block*/) const {
    throw std::logic_error("this engine has no map to its curve");
  }
  virtual void negate(PointBlock& block) const = 0;
  /// Sets the tag of each finite point to tag_even or tag_odd.
  virtual void find_signs(PointBlock& block) const = 0;
};

/// One request at a time, on 64-bit words. The back end must be resolved.
std::unique_ptr<const Engine> make_word_engine(const CurveParameters& curve, Backend backend);
std::unique_ptr<const Engine> make_binary_word_engine(const CurveParameters& curve, Backend backend);
/// The same on arithmetic for the shape of the prime. Null if there is none for this prime and back end.
std::unique_ptr<const Engine> make_special_engine(const CurveParameters& curve, Backend backend);
/// Several requests at once. Null if the field is too large for the lanes.
std::unique_ptr<const Engine> make_lane_engine(const CurveParameters& curve, Backend backend);
std::unique_ptr<const Engine> make_binary_lane_engine(const CurveParameters& curve, Backend backend);

/// On AVX-512 IFMA or, for tests, on its model.
std::unique_ptr<const Engine> make_ifma_engine(const CurveParameters& curve, bool modelled = false);
/// Whether an engine gives the answers of a trusted one for a few multiples of the generator.
bool passes_self_test(const Engine& engine, const Engine& trusted, const CurveParameters& curve);

/// Every point that the cofactor does not send to infinity has an order of at least 2 to this power. It is
/// 0 if the curve's stated order and cofactor do not prove as much.
std::size_t proven_order_bits(const CurveParameters& curve);

}  // namespace parcurve::detail
