#pragma once

#include <memory>
#include <string_view>

#include "engine/point_block.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve::detail {

struct SwuParameters;

/// What the pipeline needs to know of an engine, and what --explain says of it.
struct EngineFacts {
  std::size_t lanes;
  /// The size of a field element, by which the stack that it uses grows.
  std::size_t element_bytes;
  /// Blocks of this many requests or more share their inversions, in affine coordinates. 0 if none does.
  std::size_t affine_from;
  /// The coordinates of smaller blocks.
  std::string_view coordinates;
  std::string_view algorithm;
};

/// One curve's arithmetic on one field, with the field's type erased. All but `validate` take validated
/// blocks and are constant-time.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual EngineFacts facts() const = 0;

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

/// Whether an engine works on one request at a time, or on the lanes of its back end.
enum class Width { single, lanes };

/// Each back end defines its specialisation in src/backend/NAME. Null leaves the curve to the back end that
/// it extends; the portable one has a single engine for every curve.
template <Backend Which>
std::unique_ptr<const Engine> make_engine(const CurveParameters& curve, Width width);

}  // namespace parcurve::detail
