#pragma once

#include <optional>

#include "parcurve/support/bytes.hpp"

namespace parcurve::cli {

inline constexpr std::size_t max_line_bytes = std::size_t{64} * 1024;
inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

struct Line {
  /// From 1.
  std::size_t number;
  /// Without its ending, and valid until the next call to the reader. Empty if the line is too long.
  std::string_view text;
  bool too_long;
};

/// Throws std::runtime_error if the start of an input shows that it is not UTF-8 text.
void require_text(std::string_view start);

/// Splits text at LF, CRLF or CR in constant memory, and drops a byte-order mark.
class LineReader {
 public:
  explicit LineReader(Source source) : source_(std::move(source)), buffer_(4 * max_line_bytes) {}

  std::optional<Line> next();
  /// Whether next() can answer without reading.
  bool has_line();

 private:
  std::string_view unread() const { return as_text(buffer_).substr(begin_, end_ - begin_); }
  void refill();

  Source source_;
  Bytes buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  /// The first unread line is at least this long.
  std::size_t scanned_ = 0;
  std::size_t number_ = 0;
  bool after_carriage_return_ = false;
  bool ended_ = false;
};

}  // namespace parcurve::cli
