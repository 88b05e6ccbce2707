#pragma once

#include "engine/curve_state.hpp"
#include "engine/swu.hpp"
#include "parcurve/protocol/hash.hpp"

namespace parcurve::detail {

/// One suite of RFC 9380 with one domain separation tag.
class CurveHasher {
 public:
  CurveHasher(const Curve& curve, ByteView domain);

  static std::string suite(const Curve& curve);

  /// A validated block of the messages' points.
  PointBlock hash(const Engine& engine, std::span<const ByteView> messages) const;

 private:
  Curve curve_;
  Hash hash_;
  /// The tag and its length, as every hash input ends.
  Bytes domain_;
  SwuParameters map_;
};

}  // namespace parcurve::detail
