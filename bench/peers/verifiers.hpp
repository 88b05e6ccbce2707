#pragma once

#include <filesystem>

#include "suite.hpp"

namespace parcurve::peers {

/// Signatures as they come off the wire: each under its own key, and packed back to back.
struct WireBatch {
  static constexpr std::size_t message_size = 32;

  ByteView key(std::size_t i) const { return ByteView(keys).subspan(i * key_size(), key_size()); }
  ByteView message(std::size_t i) const { return ByteView(messages).subspan(i * message_size, message_size); }
  ByteView signature(std::size_t i) const {
    return ByteView(signatures).subspan(i * signature_size(), signature_size());
  }
  std::size_t size() const { return messages.size() / message_size; }
  std::size_t key_size() const { return keys.size() / size(); }
  std::size_t signature_size() const { return signatures.size() / size(); }

  /// For recovery, these are the answers.
  Bytes keys;
  /// For ECDSA, these are digests.
  Bytes messages;
  Bytes signatures;
};

/// Another library's verification, from the bytes on.
struct WireVerifier {
  std::string name;
  /// Whether the `items` from `first` on are all valid.
  std::function<bool(const WireBatch&, std::size_t first)> verify;
  std::size_t items = 1;
};

/// Those that have the job, which is named as in the family verify/. With no folder, only the linked peers
/// count.
std::vector<WireVerifier> verifiers_for(const std::filesystem::path& folder, const std::string& job);

}  // namespace parcurve::peers
