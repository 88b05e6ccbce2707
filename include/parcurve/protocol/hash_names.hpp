#pragma once

#include <array>

#include "parcurve/protocol/hash.hpp"

namespace parcurve::support {

/// A hash, its name and the bytes in its digest.
struct HashFacts {
  Hash hash;
  std::string_view name;
  std::size_t size;
};
/// In the order of Hash. libcrypto knows them by the same names.
inline constexpr std::array<HashFacts, 9> hashes{{{Hash::sha1, "sha1", 20},
                                                  {Hash::sha224, "sha224", 28},
                                                  {Hash::sha256, "sha256", 32},
                                                  {Hash::sha384, "sha384", 48},
                                                  {Hash::sha512, "sha512", 64},
                                                  {Hash::sha3_224, "sha3-224", 28},
                                                  {Hash::sha3_256, "sha3-256", 32},
                                                  {Hash::sha3_384, "sha3-384", 48},
                                                  {Hash::sha3_512, "sha3-512", 64}}};
inline const HashFacts& facts_of(Hash hash) { return hashes.at(static_cast<std::size_t>(hash)); }

}  // namespace parcurve::support
