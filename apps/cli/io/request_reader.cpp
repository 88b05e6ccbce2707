#include "cli/io/request_reader.hpp"

#include <algorithm>
#include <utility>

namespace parcurve::cli {

RequestReader::RequestReader(Source source, ByteView generator, ScalarField scalars, Warn warn)
    : RowReader(std::move(source),
                scalars == ScalarField::absent ? std::vector<Names>{Names{"point"}}
                                               : std::vector<Names>{Names{"scalar"}, Names{"point"}},
                scalars == ScalarField::absent ? "expected one field: a point"
                                               : "expected two fields: a scalar and a point",
                std::move(warn)),
      generator_(generator),
      scalars_(scalars) {}

void RequestReader::check_so_far() const {
  if (decimal_signs_.are_clear()) {
    throw std::runtime_error(at_line(first_request_line_,
                                     "the scalars from here on are long and have only the digits 0 to 9, so "
                                     "they may be decimal; give --radix 10, or --radix 16 if they are hex"));
  }
}

std::string_view RequestReader::decode_scalar(std::string_view field, RequestLines::Entry& entry,
                                              Bytes& bytes) {
  if (scalars_ == ScalarField::decimal) {
    entry.sizes[0] = support::append_decimal(field, bytes);
    return entry.sizes[0] != 0 ? "" : "the scalar is not a decimal number of up to 2500 digits";
  }
  const auto [digits, size, advice] = append_hex(field, bytes);
  entry.sizes[0] = size;
  if (size == 0) return advice.empty() ? "the scalar is not hexadecimal" : advice;
  if (scalars_ == ScalarField::number) decimal_signs_.look_at(digits, digits.size() != field.size());
  if (first_request_line_ == 0) first_request_line_ = entry.line;
  if (scalars_ == ScalarField::reversed_bytes) std::ranges::reverse(std::span(bytes).last(entry.sizes[0]));
  if (scalars_ == ScalarField::reversed_bytes && digits.size() != 2 * generator_.size())
    return "under --format rfc8032, a scalar has as many hex digits as a point; give --radix 10 if it is "
           "decimal";
  return scalars_ == ScalarField::bytes && digits.size() % 2 != 0
             ? "the scalar has an odd number of hex digits"
             : "";
}

std::string_view RequestReader::decode(std::span<const std::string_view> fields, RequestLines::Entry& entry,
                                       Bytes& bytes) {
  if (scalars_ != ScalarField::absent) {
    if (const std::string_view fault = decode_scalar(fields[0], entry, bytes); !fault.empty()) return fault;
  }
  if (fields.back() == "G" || fields.back() == "g") {
    bytes.insert(bytes.end(), generator_.begin(), generator_.end());
    entry.sizes[1] = generator_.size();
    return {};
  }
  const auto [digits, size, advice] = append_hex(fields.back(), bytes);
  entry.sizes[1] = size;
  if (size == 0) return advice.empty() ? "the point is neither hexadecimal nor G" : advice;
  return digits.size() % 2 == 0 ? "" : "the point has an odd number of hex digits";
}

}  // namespace parcurve::cli
