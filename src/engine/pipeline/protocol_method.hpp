#pragma once

#include "engine/pipeline/pipeline.hpp"

namespace parcurve::detail {

/// How a protocol multiplies under some Options. Its points are those of Curve::weierstrass(), as in keys and
/// files, and the tuned path works on them there. Named parts get them on the curve's own form instead, so
/// that it is that form's formulas which run. src/method.cpp defines this, since it alone knows the parts.
class ProtocolMethod {
 public:
  /// Throws std::invalid_argument if the options cannot run on the curve. Their format is ignored.
  ProtocolMethod(const Curve& curve, const Options& options);

  /// The curve in Weierstrass form.
  const Curve& curve() const { return image_; }
  /// For the work around the products, which is always on the tuned path.
  const Target& target() const { return target_; }

  /// k G for each of the scalars, which are back to back.
  Results times_generator(ByteView scalars, PointFormat format) const;
  /// k P for each request of a job that says only what to read. Each P must be finite, or fail. If the job
  /// has a second input Q, the answer is Q + k P.
  Results products(BatchJob job, PointFormat format) const;
  /// Q - k P, for a job with those two inputs.
  Results differences(BatchJob job, PointFormat format) const;

 private:
  /// Leaves the products in the chunk's first block, plus its second if it has one.
  void multiply(Chunk& chunk) const;

  Curve image_;
  Target target_;
  /// The same on the named parts. It is empty on the tuned path.
  std::function<void(Chunk&)> on_parts_;
};

}  // namespace parcurve::detail
