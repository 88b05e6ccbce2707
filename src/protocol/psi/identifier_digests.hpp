#pragma once

#include <array>
#include <locale>
#include <optional>

#include "parcurve/protocol/keys.hpp"
#include "protocol/psi/psi_file.hpp"

namespace parcurve::detail {

/// Turns identifiers into what is hashed to the curve: their SHA-256, after any trimming and lower-casing.
/// The fixed size is what lets a shuffle take little memory.
class IdentifierDigests {
 public:
  using Digest = std::array<std::uint8_t, 32>;

  IdentifierDigests(const PrivateKey& key, std::uint8_t flags) : key_(key), flags_(flags) {
    if ((flags & PsiHead::lower_cased) != 0) unicode_ = std::locale("C.UTF-8");
  }

  /// Nothing for an identifier that is empty, which stands for nobody and matches nothing.
  std::optional<Digest> operator()(std::string_view identifier) {
    if ((flags_ & PsiHead::trimmed) != 0) identifier = trimmed(identifier);
    if (identifier.empty()) return std::nullopt;
    Digest digest;
    each_.add(as_bytes((flags_ & PsiHead::lower_cased) != 0 ? lower_cased(identifier) : identifier))
        .finish(digest.data());
    all_.add(digest);
    return digest;
  }

  /// Stands for all the identifiers so far, and tells nothing to anyone without the key.
  Bytes input_tag() {
    Bytes tag = hmac(Hash::sha256, key_.scalar(), all_.finish());
    tag.resize(psi_digest_size);
    declassify(tag);
    return tag;
  }

 private:
  static std::string_view trimmed(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
      before = text.size();
      for (const std::string_view space : {" ", "\t", "\n", "\r", "\xc2\xa0"}) {
        if (text.starts_with(space)) text.remove_prefix(space.size());
        if (text.ends_with(space)) text.remove_suffix(space.size());
      }
    }
    return text;
  }

  std::string_view lower_cased(std::string_view text) {
    const auto& utf8 = std::use_facet<std::codecvt<wchar_t, char, std::mbstate_t>>(unicode_);
    wide_.resize(text.size());
    lower_.resize(4 * text.size());
    std::mbstate_t state{};
    const char* read = nullptr;
    wchar_t* end = nullptr;
    if (utf8.in(state, text.data(), text.data() + text.size(), read, wide_.data(),
                wide_.data() + wide_.size(), end) != std::codecvt_base::ok ||
        std::mbsinit(&state) == 0) {
      // The second test finds a last character that is cut short.
      throw std::invalid_argument("an identifier is not UTF-8, so it cannot be lower-cased");
    }
    std::use_facet<std::ctype<wchar_t>>(unicode_).tolower(wide_.data(), end);
    const wchar_t* converted = nullptr;
    char* written = nullptr;
    utf8.out(state, wide_.data(), end, converted, lower_.data(), lower_.data() + lower_.size(), written);
    return {lower_.data(), written};
  }

  const PrivateKey& key_;
  std::uint8_t flags_;
  Hasher each_{Hash::sha256};
  Hasher all_{Hash::sha256};
  std::locale unicode_;
  SecretVector<wchar_t> wide_;
  SecretVector<char> lower_;
};

}  // namespace parcurve::detail
