#pragma once

#include "support.hpp"

/// The core of BIP-352, without its labels and its several outputs. A sender with the key A = a G pays to
/// B + t G, where t is a hash of the secret that it shares with the recipient's scanning key.
namespace example::silent_payments {

/// The x of B + t G for each shared secret.
inline Results outputs_for(const PointBatch& secrets, const PointBatch& spending_key,
                           const Options& options = {}) {
  const TaggedHash hash("BIP0352/SharedSecret");
  const Results encoded = secrets.encode(options);
  const Bytes output_number(4);
  // A failed secret gets a t that is out of range, so that its output fails too.
  std::vector<Bytes> t(secrets.size());
  for (std::size_t i = 0; i < t.size(); ++i)
    t[i] = encoded[i].ok() ? hash(encoded[i].point, output_number) : Bytes(32, 0xff);
  return add(multiply_generator(ScalarBatch::decode(secrets.curve(), t), options), spending_key, options)
      .encode({.format = PointFormat::x,
               .threads = options.threads,
               .backend = options.backend,
               .device = options.device});
}

/// Which transactions pay the recipient. Each has a sender's key and an output.
inline std::vector<std::size_t> scan(const ScalarBatch& scanning_key, const PointBatch& spending_key,
                                     ByteStrings senders, ByteStrings outputs, const Options& options = {}) {
  // Anyone could work out the secret of an infinite key.
  const PointBatch keys =
      require_subgroup(PointBatch::decode(scanning_key.curve(), senders, options), options);
  const PointBatch secrets = multiply(scanning_key, keys, options);
  const Results expected = outputs_for(secrets, spending_key, options);
  std::vector<std::size_t> ours;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (expected[i].ok() && std::ranges::equal(expected[i].point, outputs[i])) ours.push_back(i);
  }
  return ours;
}

}  // namespace example::silent_payments
