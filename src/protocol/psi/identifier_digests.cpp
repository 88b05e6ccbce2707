#include "protocol/psi/identifier_digests.hpp"

#include "parcurve/support/declassify.hpp"
#include "protocol/psi/psi_file.hpp"

namespace parcurve::detail {

IdentifierDigests::IdentifierDigests(const PrivateKey& key, const psi::Identifiers& identifiers,
                                     const psi::MaskOptions& how)
    : key_(key), identifiers_(identifiers), columns_(how.columns), cleaned_(how) {
  if (columns_ == 0 || columns_ > max_psi_columns)
    throw std::invalid_argument("an identifier has from 1 to " + std::to_string(max_psi_columns) +
                                " columns");
}

bool IdentifierDigests::next() {
  bool empty = true;
  for (std::size_t column = 0; column < columns_; ++column) {
    const std::optional<std::string_view> given = identifiers_();
    if (!given && column == 0) return false;
    if (!given) throw std::invalid_argument("the last identifier has fewer fields than the others");
    const std::string_view field = cleaned_(*given);
    // The lengths keep ("ab", "c") apart from ("a", "bc").
    if (columns_ > 1) each_.add(big_endian(field.size(), 8));
    each_.add(as_bytes(field));
    empty = empty && field.empty();
  }
  each_.finish(digest_.emplace().data());
  if (empty) digest_.reset();
  if (digest_) all_.add(*digest_);
  return true;
}

Bytes IdentifierDigests::input_tag() {
  Bytes tag = hmac(Hash::sha256, key_.scalar(), all_.finish());
  tag.resize(psi_digest_size);
  declassify(tag);
  return tag;
}

}  // namespace parcurve::detail
