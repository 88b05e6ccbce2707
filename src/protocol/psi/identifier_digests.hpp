#pragma once

#include <array>
#include <optional>

#include "parcurve/protocol/psi.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/psi/text_cleaner.hpp"

namespace parcurve::detail {

/// Turns identifiers into what is hashed to the curve: the SHA-256 of their cleaned fields. The fixed size is
/// what lets a shuffle take little memory.
class IdentifierDigests {
 public:
  using Digest = std::array<std::uint8_t, 32>;

  IdentifierDigests(const PrivateKey& key, const psi::Identifiers& identifiers, const psi::MaskOptions& how);

  /// Moves to the next identifier. False at the end.
  bool next();
  /// Nothing if all its fields are empty: it then stands for nobody, and matches nothing.
  const std::optional<Digest>& digest() const { return digest_; }

  /// Stands for all the identifiers so far, and tells nothing to anyone without the key.
  Bytes input_tag();

 private:
  const PrivateKey& key_;
  const psi::Identifiers& identifiers_;
  std::size_t columns_;
  TextCleaner cleaned_;
  Hasher each_{Hash::sha256};
  Hasher all_{Hash::sha256};
  std::optional<Digest> digest_;
};

}  // namespace parcurve::detail
