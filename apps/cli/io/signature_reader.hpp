#pragma once

#include "cli/io/row_reader.hpp"

namespace parcurve::cli {

/// The lines of `verify-batch` and `recover`, whose fields are all byte strings in hex.
class SignatureReader final : public RowReader {
 public:
  enum class Fields { key_message_signature, key_digest_signature, digest_signature };

  SignatureReader(Source source, Fields fields, Warn warn, std::size_t line_limit);

 private:
  std::string_view decode(std::span<const std::string_view> fields, RequestLines::Entry& entry,
                          Bytes& bytes) override;

  struct Faults {
    std::string not_hex, not_a_header, odd;
  };
  /// For each column.
  std::vector<Faults> faults_;
};

}  // namespace parcurve::cli
