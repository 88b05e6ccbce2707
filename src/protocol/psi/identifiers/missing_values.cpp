#include "protocol/psi/identifiers/missing_values.hpp"

#include <openssl/err.h>

#include "parcurve/support/spreadsheet_errors.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {

std::optional<bool> spelled_as_a_name(std::string_view word) {
  constexpr std::array<std::string_view, 7> of_programs{"NA", "nan", "NaN", "NaT", "nil", "null", "NULL"};
  if (std::ranges::none_of(of_programs,
                           [&](std::string_view known) { return equal_ignoring_case(word, known); }))
    return std::nullopt;
  return std::ranges::count(of_programs, word) == 0;
}

const MissingValues& MissingValues::known() {
  // Never destroyed, so that other threads may still use it while the process ends.
  static const auto* const values = new MissingValues();
  return *values;
}

MissingValues::MissingValues() {
  add("\\N", Verdict::missing);
  for (const char* blank : {"", " ", "\n", "\r\n", "\\N"}) add_hashes(blank, Verdict::missing);
  for (const char* word :
       {"null",      "(null)",  "<null>",  "[null]", "n/a",         "n.a.",
        "na",        "<na>",    "nan",     "nat",    "none",        "nil",
        "undefined", "unknown", "missing", "total",  "grand total", "(blank)",
        "(none)",    "(empty)", "<nil>",   "-nan",   "0000-00-00",  "00000000-0000-0000-0000-000000000000"})
    add(word, Verdict::doubtful);
  for (const char* word : {"null", "NULL", "nan", "NaN", "none", "None", "n/a", "N/A", "undefined"})
    add_hashes(word, Verdict::doubtful);
}

void MissingValues::add(std::string_view word, Verdict verdict) {
  words_.emplace(word, verdict);
  lengths_.set(word.size());
  initials_.set(static_cast<unsigned char>(lower_case(word[0])));
}

/// Lists of addresses are often exchanged as their hashes, in hex or base64.
void MissingValues::add_hashes(std::string_view word, Verdict verdict) {
  for (const char* name : {"MD5", "SHA1", "SHA224", "SHA256", "SHA384", "SHA512"}) {
    std::array<std::uint8_t, EVP_MAX_MD_SIZE> bytes{};
    std::size_t size = 0;
    // A libcrypto in FIPS mode has no MD5.
    if (EVP_Q_digest(nullptr, name, nullptr, word.data(), word.size(), bytes.data(), &size) != 1) {
      ERR_clear_error();
      continue;
    }
    const ByteView hashed = ByteView(bytes).first(size);
    std::array<std::uint8_t, 2 * EVP_MAX_MD_SIZE> base64{};
    const int length = EVP_EncodeBlock(base64.data(), bytes.data(), static_cast<int>(size));
    add(as_text(ByteView(base64).first(static_cast<std::size_t>(length))), verdict);
    for (const char* prefix : {"", "0x", "\\x"}) add(prefix + to_hex(hashed), verdict);
    if (verdict == Verdict::missing) add(as_text(hashed), verdict);
  }
}

MissingValues::Verdict MissingValues::operator()(std::string_view text) const {
  if (is_spreadsheet_error(text)) return Verdict::missing;
  // A placeholder, the rule under a header, or a database's footer.
  if (text.find_first_not_of("-=_*#?.") == text.npos ||
      (text.starts_with('(') &&
       (text.ends_with(" row)") || text.ends_with(" rows)") || text.ends_with(" rows affected)"))))
    return Verdict::doubtful;
  if (text.size() > longest || !lengths_[text.size()] ||
      !initials_[static_cast<unsigned char>(lower_case(text[0]))])
    return Verdict::ordinary;
  const auto found = words_.find(text);
  return found == words_.end() ? Verdict::ordinary : found->second;
}

}  // namespace parcurve::detail
