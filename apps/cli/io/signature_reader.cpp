#include "cli/io/signature_reader.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {

namespace {

using Fields = SignatureReader::Fields;
using Columns = std::vector<std::vector<std::string_view>>;

/// A message's column may hold a digest, but a digest's never holds a message: a table may have both.
Columns columns_of(Fields fields) {
  const Columns::value_type key{"key", "pubkey", "public key", "public_key"};
  const Columns::value_type signature{"signature", "sig"};
  const Columns::value_type digest{"digest", "message", "msg"};
  if (fields == Fields::digest_signature) return {digest, signature};
  return {key, fields == Fields::key_digest_signature ? digest : Columns::value_type{"message", "msg"},
          signature};
}

}  // namespace

SignatureReader::SignatureReader(Source source, Fields fields, Warn warn, std::size_t line_limit)
    : RowReader(std::move(source), columns_of(fields),
                fields == Fields::digest_signature
                    ? "expected two fields: a digest and a signature"
                    : "expected three fields: a key, a message and a signature; an empty message is -",
                std::move(warn), line_limit) {
  // The lines may come from strangers, and none may change how the next is read.
  takes_new_headers = false;
  takes_empty_cells = true;
  std::vector<std::string> names;
  for (const Names& column : columns_of(fields)) names.emplace_back(column[0]);
  const std::string header =
      "; if this is a header, it must name " + support::joined(names) +
      (fields == Fields::key_message_signature ? ", and ECDSA digests need --prehashed" : "");
  for (const std::string& name : names) {
    const std::string not_hex =
        "the " + name + " is not hexadecimal" + (name == "message" ? ", or - for an empty one" : "");
    faults_.push_back({not_hex, not_hex + header, "the " + name + " has an odd number of hex digits"});
  }
}

std::string_view SignatureReader::decode(std::span<const std::string_view> fields, RequestLines::Entry& entry,
                                         Bytes& bytes) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    // Ethereum's tools write no bytes as 0x.
    const bool is_message = fields.size() == 3 && i == 1;
    if (is_message &&
        (fields[i].empty() || fields[i] == "-" || support::equal_ignoring_case(fields[i], "0x")))
      continue;
    const auto [digits, size, advice] = append_hex(fields[i], bytes);
    if (!advice.empty()) return advice;
    if (size == 0) return i == 0 && is_at_the_start() ? faults_[i].not_a_header : faults_[i].not_hex;
    if (digits.size() % 2 != 0) return faults_[i].odd;
    entry.sizes[i] = size;
  }
  return {};
}

}  // namespace parcurve::cli
