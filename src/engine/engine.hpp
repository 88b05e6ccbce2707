#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "engine/column/formulas.hpp"
#include "engine/point_block.hpp"
#include "engine/sum/step_sums.hpp"
#include "engine/sum/walk.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve::detail {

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
  /// For an engine of the gpu back end: its device's name, and the requests that fill that.
  std::string_view device{};
  std::size_t device_chunk = 0;
  /// Whether its sums are faster with a blind, which Engine::multiply_add describes.
  bool takes_blind = true;
  /// If not, `affine_from` is only for its sums.
  bool multiplies_in_affine = true;
  /// For an engine of one lane: how it compares with lanes on its curve, where 100 is as P-256's does.
  /// Measured.
  std::size_t speed = 80;
  /// The products of one point from which tables repay their building. SIZE_MAX if they never do.
  std::size_t tables_from = SIZE_MAX;
};

/// Multiples of one point. The engine that made them must outlive them.
class FixedTables {
 public:
  virtual ~FixedTables() = default;
  /// Sets each of the block's points to its scalar times that one.
  virtual void multiply(PointBlock& block, const Scalars& scalars) const = 0;
};

/// One curve's arithmetic on one back end, behind an interface that hides the field's type. An engine works
/// on a whole block of points at a time, in place.
///
/// Every member but `validate` takes blocks that have been validated, and is constant-time unless its name
/// ends in _vartime. An engine that works on x alone throws std::invalid_argument for whatever needs y.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual EngineFacts facts() const = 0;

  /// Finds y for compressed points, and fails the points that are not on the curve.
  virtual void validate(PointBlock& block) const = 0;
  virtual void multiply(PointBlock& block, const Scalars& scalars) const = 0;
  /// The same, for a block in which every point is the generator. It may use tables.
  virtual void multiply_generator(PointBlock& block, const Scalars& scalars) const {
    multiply(block, scalars);
  }

  /// Fails the points that are outside the generator's subgroup.
  virtual void require_subgroup(PointBlock& block) const = 0;
  /// Sets the tag of each finite point to tag_even or tag_odd.
  virtual void find_signs(PointBlock& block) const = 0;

  virtual void add(PointBlock& /*block*/, PointBlock& /*others*/) const { refuse(); }
  virtual void subtract(PointBlock& /*block*/, PointBlock& /*others*/) const { refuse(); }
  virtual void negate(PointBlock& /*block*/) const { refuse(); }
  virtual void twice(PointBlock& /*block*/) const { refuse(); }
  /// Builds tables for the block's first point.
  virtual std::unique_ptr<const FixedTables> prepare(const PointBlock& /*point*/) const { refuse(); }

  /// Replaces each P by a P + b Q. A `blind` is one secret random subtotal (see below), or null. A sum that
  /// starts there is all but sure never to meet equal or opposite terms, so it can skip the checks for those.
  virtual void multiply_add(PointBlock& /*p*/, const Scalars& /*a*/, PointBlock& /*q*/, const Scalars& /*b*/,
                            const PointBlock* /*blind*/) const {
    refuse();
  }

  /// For sums of products by public digits, or null if this engine has no such way. The blind is as above.
  /// The first walk calls `generator_table` for the entries that all walks share.
  virtual std::unique_ptr<Walk> start_walk(std::size_t /*requests*/, const PointBlock& /*blind*/,
                                           const std::function<PointBlock()>& /*generator_table*/) const {
    return nullptr;
  }

  /// For the same sums in a block too small for a walk, or null if this engine has no such way.
  virtual const StepSums* step_sums() const { return nullptr; }

  /// One term of `sums_in_one_pass_vartime`.
  struct Product {
    const PointBlock& points;
    Scalars scalars;
  };
  /// Gives a G plus one or two products for each request, or nothing if this engine has no such way. The
  /// points are finite and not of small order, and no `a` is longer than the order.
  virtual std::optional<PointBlock> sums_in_one_pass_vartime(const Scalars& /*a*/,
                                                             std::span<const Product> /*products*/) const {
    return std::nullopt;
  }

  /// These two give *subtotals*: points whose sum is the sum of the block's products. A subtotal stays on the
  /// curve that the engine works on, where every point has coordinates, until `finish_subtotals` maps it back
  /// to the user's.
  virtual PointBlock sum_products(PointBlock& /*block*/, const Scalars& /*scalars*/,
                                  const PointBlock* /*blind*/) const {
    refuse();
  }
  virtual PointBlock sum_products_vartime(PointBlock& /*block*/, const Scalars& /*scalars*/) const {
    refuse();
  }
  /// Whether the block's first point, whose coordinates are in range, is on that curve: a secret bit. Only a
  /// CPU's engine says.
  virtual std::uint32_t is_subtotal(PointBlock& /*block*/) const { refuse(); }
  /// As `add`, but it leaves subtotals.
  virtual void add_into_subtotals(PointBlock& /*block*/, PointBlock& /*others*/) const { refuse(); }
  virtual void add_subtotals(PointBlock& /*subtotals*/, PointBlock& /*others*/) const { refuse(); }
  virtual void finish_subtotals(PointBlock& /*subtotals*/) const { refuse(); }

  /// Arithmetic in the field itself, for a curve over GF(p). Only a CPU's engine has it, so the pipeline and
  /// the codecs use the two members below.
  virtual const ColumnField& columns() const { refuse(); }
  /// The block need not have been validated.
  virtual void convert(const Conversion& conversion, PointBlock& block) const {
    conversion.apply(columns(), block);
  }
  /// Gives the point of each request's uniform bytes, times its scalar if there are any. The bits that the
  /// map ignores must be zero.
  virtual PointBlock map(const UniformMap& map, ByteView uniform, const Scalars* scalars) const {
    PointBlock sums = map.images(columns(), uniform, 0);
    PointBlock others = map.images(columns(), uniform, 1);
    add(sums, others);
    if (map.cofactor != 1) multiply(sums, Scalar(map.cofactor));
    if (scalars != nullptr) multiply(sums, *scalars);
    return sums;
  }

 protected:
  [[noreturn]] static void refuse() {
    throw std::invalid_argument("this curve's points have no y, so they can only be multiplied");
  }
};

/// Whether an engine works on one request at a time, or on the lanes of its back end.
enum class Width { single, lanes };

/// Each back end defines its specialisation in src/backend/NAME. Null leaves the curve to the back end that
/// it extends; the portable one has a single engine for every curve.
template <Backend Which>
std::unique_ptr<const Engine> make_engine(const CurveParameters& curve, Width width);

// The seam to the GPU back end, which defines these two. A build without it has src/left_out/gpu.cpp instead.

/// The number of the device that was asked for, or of the default one. Throws std::invalid_argument with the
/// cause if there is none, or if devices cannot take the curve.
std::size_t device_for(const CurveParameters& curve, std::optional<std::size_t> asked);
/// It compares each of its kernels with the trusted engine, which must outlive it, and throws
/// std::runtime_error if their answers differ.
std::unique_ptr<const Engine> make_device_engine(const CurveParameters& curve, std::size_t device,
                                                 const Engine& trusted);

}  // namespace parcurve::detail
