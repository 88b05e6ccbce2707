#pragma once

#include "parcurve/protocol/ecdsa.hpp"
#include "protocol/signatures/verifier.hpp"

namespace parcurve::detail {

/// ecdsa::verify. Keys that are PublicKeys' need no second test of their subgroup, so they may take
/// Accept::any.
Verdicts verify_ecdsa(const Curve& curve, const SignedItems& items, const ecdsa::Checks& how, Accept keys,
                      const Options& options);

/// parcurve::verify, with the causes.
Verdicts verify_messages(std::span<const SignedMessage> items, const SignatureOptions& how,
                         const Options& options);

/// ecdsa::recover.
PointBlock recover_keys(const Curve& curve, ByteStrings digests, ByteStrings signatures,
                        const ecdsa::Checks& how, const Options& options);

/// explain_mismatch, where only the digest is known, so that no other hash can be tried.
std::string explain_digest_mismatch(const PublicKey& key, ByteView message_digest, ByteView signature,
                                    const SignatureOptions& how);

}  // namespace parcurve::detail
