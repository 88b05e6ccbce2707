#pragma once

#include "support.hpp"

namespace example {

/// The base mode of RFC 9497. A client learns a keyed hash of its inputs, and the server learns nothing.
class Oprf {
 public:
  /// "P256-SHA256" or "ristretto255-SHA512".
  explicit Oprf(const std::string& suite, Options options = {})
      : curve(Curve::named(suite == "P256-SHA256" ? "P-256" : "ristretto255")),
        hash_(suite == "P256-SHA256" ? Hash::sha256 : Hash::sha512),
        context_(joined({as_bytes("OPRFV1-"), Bytes{0}, as_bytes("-" + suite)})),
        options_(std::move(options)) {}

  /// The RFC would try again on zero, which has a chance of 2^-252.
  ScalarBatch derive_key(ByteView seed, ByteView info) const {
    return ScalarBatch::hash(curve, tag("DeriveKeyPair"), joined({seed, with_length(info), Bytes{0}}));
  }

  /// The client hides each input behind a random scalar.
  Results blind(ByteStrings inputs, const ScalarBatch& blinds) const {
    return multiply(blinds, PointBatch::hash(curve, tag("HashToGroup-"), inputs, options_), options_)
        .encode(options_);
  }

  /// The server's step. A request that is not valid fails alone.
  Results evaluate(const ScalarBatch& key, ByteStrings requests) const {
    return multiply(key, received(requests), options_).encode(options_);
  }

  /// The client takes its blinds off again.
  std::vector<Bytes> finalize(ByteStrings inputs, const ScalarBatch& blinds, ByteStrings answers) const {
    const Results points = multiply(invert(blinds), received(answers), options_).encode(options_);
    std::vector<Bytes> outputs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (!points[i].ok()) throw RequestError(points[i].status);
      outputs.push_back(digest(
          hash_, joined({with_length(inputs[i]), with_length(points[i].point), as_bytes("Finalize")})));
    }
    return outputs;
  }

  const Curve curve;

 private:
  PointBatch received(ByteStrings points) const {
    return require_subgroup(PointBatch::decode(curve, points, options_), options_);
  }
  Bytes tag(std::string_view purpose) const { return joined({as_bytes(purpose), context_}); }
  static Bytes with_length(ByteView bytes) {
    require(bytes.size() <= 0xffff, "an input is longer than 65535 bytes");
    return joined(
        {Bytes{static_cast<std::uint8_t>(bytes.size() >> 8), static_cast<std::uint8_t>(bytes.size())},
         bytes});
  }

  Hash hash_;
  Bytes context_;
  Options options_;
};

}  // namespace example
