#pragma once

#include "protocol/common/libcrypto.hpp"
#include "protocol/psi/identifiers/normal_form.hpp"

namespace parcurve::detail {

/// Turns identifiers into what is hashed to the curve: the SHA-256 of their fields in normal form. One that
/// cannot be used throws psi::IdentifierError.
class IdentifierDigests {
 public:
  using Digest = std::array<std::uint8_t, 32>;

  IdentifierDigests(const psi::Identifiers& identifiers, const psi::MaskOptions& how, NormalForm::Use use);

  /// Moves to the next identifier. False at the end.
  bool next();
  /// Nothing if it is left out: it then stands for nobody, and matches nothing.
  const std::optional<Digest>& digest() const { return digest_; }
  /// Throws for the current identifier.
  [[noreturn]] void refuse(const std::string& cause) const { throw psi::IdentifierError(read_ - 1, cause); }

  const psi::Tally& tally() const { return tally_; }
  /// For identifiers of several columns: the first column, from 1, that mostly holds dates, or 0 if none
  /// does. It is nothing if the identifiers do not show that.
  std::optional<std::uint8_t> date_column() const;
  bool differs_from_old_rules() const { return normal_form_.differs_from_old_rules(); }

 private:
  const psi::Identifiers& identifiers_;
  std::size_t columns_;
  NormalForm normal_form_;
  bool keeps_gaps_;
  bool refuses_gaps_;
  Hasher hasher_{Hash::sha256};
  std::optional<Digest> digest_;
  std::size_t read_ = 0;
  psi::Tally tally_;
  struct Contents {
    std::size_t values = 0;
    std::size_t dates = 0;
  };
  std::vector<Contents> contents_;
};

}  // namespace parcurve::detail
