#pragma once

#include "support.hpp"

/// BIP-340's Schnorr signatures. One is valid if s G = R + e P, where e is a hash of R, P and the message.
namespace example::bip340 {

struct Signed {
  /// The x of P.
  Bytes key;
  Bytes message;
  /// The x of R, and then s.
  Bytes signature;
};

/// The terms of each equation. Whatever is malformed or out of range is a failed item.
struct Terms {
  ScalarBatch s, e;
  PointBatch r, p;
};

inline Terms terms_of(std::span<const Signed> items, Options options) {
  const Curve curve = Curve::named("secp256k1");
  const TaggedHash challenge("BIP0340/challenge");
  std::vector<ByteView> s, r, p;
  std::vector<Bytes> e;
  for (const auto& [key, message, signature] : items) {
    // An empty R is malformed.
    const ByteView whole = signature.size() == 64 ? signature : ByteView();
    r.push_back(whole.first(whole.size() / 2));
    s.push_back(whole.last(whole.size() / 2));
    p.emplace_back(key);
    e.push_back(challenge(r.back(), key, message));
  }
  options.format = PointFormat::x;
  return {ScalarBatch::decode(curve, s), ScalarBatch::reduce(curve, e, options),
          PointBatch::decode(curve, r, options), PointBatch::decode(curve, p, options)};
}

/// A verdict for each.
inline std::vector<bool> verify_each(std::span<const Signed> items, const Options& options = {}) {
  const auto [s, e, r, p] = terms_of(items, options);
  return equal(subtract(multiply_generator(s, options), multiply(e, p, options), options), r, options);
}

/// One verdict for all, which is much faster. Each equation gets a random weight, so that errors cannot
/// cancel.
inline bool verify_all(std::span<const Signed> items, Options options = {}) {
  const auto [s, e, r, p] = terms_of(items, options);
  const ScalarBatch weights = ScalarBatch::random(s.curve(), items.size());
  options.public_scalars = true;
  const PointBatch right = sum_of_products(ScalarBatch::join({weights, multiply(weights, e, options)}),
                                           PointBatch::join({r, p}), options);
  return equal(multiply_generator(sum_of_products(weights, s, options), options), right, options)[0];
}

}  // namespace example::bip340
