#pragma once

#include "engine/column/column.hpp"
#include "parcurve/protocol/ecdsa.hpp"

namespace parcurve::detail {

struct SignedBatch {
  std::size_t size;
  /// Points of the curve's Weierstrass form.
  BytesAt keys;
  BytesAt messages;
  BytesAt signatures;
  SignatureOptions how;
  /// The messages are digests.
  bool prehashed = false;
  /// The keys are PublicKeys', so they need no second test of their subgroup.
  bool keys_are_valid = false;
};

struct Verdict {
  Status key;
  bool verified;
};

std::vector<Verdict> verify_batch(const Curve& curve, const SignedBatch& batch, const Options& options);

/// explain_mismatch, where only the digest is known, so that no other hash can be tried.
std::string explain_digest_mismatch(const PublicKey& key, ByteView message_digest, ByteView signature,
                                    const SignatureOptions& how);

}  // namespace parcurve::detail
