#pragma once

#include "cli/io/row_reader.hpp"

namespace parcurve::cli {

/// What a line holds before its point.
enum class ScalarField {
  /// A number in hex, unless the first ones look decimal, which throws std::runtime_error.
  number,
  hex,
  decimal,
  /// A string in hex, so of an even count of digits.
  bytes,
  /// A number that is little-endian, and as long as a point.
  reversed_bytes,
  absent,
};

/// The requests of `parcurve mul`: a scalar, which may be absent, and a point.
class RequestReader final : public RowReader {
 public:
  /// `generator` stands in for G.
  RequestReader(
      Source source, ByteView generator, ScalarField scalars = ScalarField::number,
      Warn warn = [](const std::string& /*message*/) {});

 private:
  std::string_view decode(std::span<const std::string_view> fields, RequestLines::Entry& entry,
                          Bytes& bytes) override;
  void check_so_far() const override;
  std::string_view decode_scalar(std::string_view field, RequestLines::Entry& entry, Bytes& bytes);

  ByteView generator_;
  ScalarField scalars_;
  support::DecimalSigns decimal_signs_;
  std::size_t first_request_line_ = 0;
};

}  // namespace parcurve::cli
