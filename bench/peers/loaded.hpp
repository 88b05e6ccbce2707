#pragma once

#include <filesystem>

#include "parcurve/protocol/keys.hpp"
#include "suite.hpp"

/// The peers that scripts/build-peers makes. They are loaded at run time, because two of them have the same
/// symbols as libraries that the benchmarks link.
namespace parcurve::peers {

/// k P from bytes to bytes, compressed.
using Multiply = std::function<Bytes(const Request&)>;

/// In place of libsecp256k1's hash of a shared point.
int compress_secp256k1(unsigned char* out, const unsigned char* x, const unsigned char* y, void* data);

struct Loaded {
  const char* name;
  Multiply multiply;
};

/// Those that have the curve. Throws std::runtime_error if the folder lacks one of them.
std::vector<Loaded> loaded_for(const std::filesystem::path& folder, const Curve& curve);

/// Their names and versions.
std::string loaded_versions(const std::filesystem::path& folder);

/// Makes a key, and gives its public point and the secret that it shares with the peer's, unless that is
/// empty.
using Exchange = std::function<std::array<Bytes, 2>(ByteView peer)>;
/// On x25519 or P-256.
Exchange aws_lc_exchange(const std::filesystem::path& folder, const Curve& curve);

/// ECDSA with SHA-256 under one key, on DER signatures.
struct Signer {
  const char* name;
  std::function<Bytes(ByteView message)> sign{};
  std::function<bool(ByteView message, ByteView signature)> verify{};
};

/// Likewise.
std::vector<Signer> signers_for(const std::filesystem::path& folder, const PrivateKey& key);

}  // namespace parcurve::peers
