#pragma once

#include <parcurve/batch.hpp>
#include <parcurve/protocol/hash.hpp>

/// What the examples share.
namespace example {

using namespace parcurve;

inline Bytes joined(std::initializer_list<ByteView> parts) {
  Bytes whole;
  for (const ByteView part : parts) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

/// BIP-340's hash for one purpose.
class TaggedHash {
 public:
  explicit TaggedHash(std::string_view tag) : tag_(digest(Hash::sha256, as_bytes(tag))) {}
  Bytes operator()(ByteView a, ByteView b = {}, ByteView c = {}) const {
    return digest(Hash::sha256, joined({tag_, tag_, a, b, c}));
  }

 private:
  Bytes tag_;
};

inline void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

}  // namespace example
