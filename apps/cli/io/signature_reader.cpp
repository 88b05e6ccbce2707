#include "cli/io/signature_reader.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {

SignatureReader::SignatureReader(Source source, Fields fields, Warn warn, std::size_t line_limit)
    : RowReader(std::move(source),
                fields == Fields::digest_signature
                    ? std::vector<Names>{Names{"digest"}, Names{"signature"}}
                    : std::vector<Names>{Names{"key"}, Names{"message", "digest"}, Names{"signature"}},
                fields == Fields::digest_signature
                    ? "expected two fields: a digest and a signature"
                    : "expected three fields: a key, a message and a signature; an empty message is -",
                std::move(warn), line_limit) {
  for (const std::string_view column : fields == Fields::digest_signature
                                           ? Names{"digest", "signature"}
                                           : Names{"key", "message", "signature"}) {
    const std::string name(column);
    faults_.push_back(
        {"the " + name + " is not hexadecimal" + (name == "message" ? ", or - for an empty one" : ""),
         "the " + name + " has an odd number of hex digits"});
  }
}

std::string_view SignatureReader::decode(std::span<const std::string_view> fields, RequestLines::Entry& entry,
                                         Bytes& bytes) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    // Ethereum's tools write no bytes as 0x.
    const bool is_message = fields.size() == 3 && i == 1;
    if (is_message && (fields[i] == "-" || support::equal_ignoring_case(fields[i], "0x"))) continue;
    const auto [digits, size, advice] = append_hex(fields[i], bytes);
    if (size == 0) return advice.empty() ? faults_[i].not_hex : advice;
    if (digits.size() % 2 != 0) return faults_[i].odd;
    entry.sizes[i] = size;
  }
  return {};
}

}  // namespace parcurve::cli
