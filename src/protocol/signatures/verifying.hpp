#pragma once

#include <optional>

#include "engine/column.hpp"
#include "parcurve/curve.hpp"
#include "parcurve/protocol/hash.hpp"

namespace parcurve::detail {

struct SignedBatch {
  std::size_t size;
  /// Points of the curve's Weierstrass form.
  BytesAt keys;
  BytesAt messages;
  BytesAt signatures;
  /// With none, the messages are digests.
  std::optional<Hash> hash;
  /// The keys are PublicKeys', so they need no second test of their subgroup.
  bool keys_are_valid = false;
};

struct Verdict {
  Status key;
  bool verified;
};

std::vector<Verdict> verify_batch(const Curve& curve, const SignedBatch& batch, const Options& options);

}  // namespace parcurve::detail
