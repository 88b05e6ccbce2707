#pragma once

#include <optional>

#include "parcurve/support/bytes.hpp"

namespace parcurve::cli {

inline constexpr std::size_t max_line_bytes = std::size_t{64} * 1024;
inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Told what may be wrong with an input that is read all the same.
using Warn = std::function<void(const std::string& message)>;

inline std::string at_line(std::size_t number, const std::string& message) {
  return "line " + std::to_string(number) + ": " + message;
}

struct Line {
  /// From 1.
  std::size_t number;
  /// Without its ending, and valid until the next call to the reader. Empty if the line is too long.
  std::string_view text;
  bool too_long;
};

/// The start of an input shows that it is not UTF-8 text.
class NotText : public std::runtime_error {
 public:
  NotText()
      : runtime_error(
            "the input is UTF-16 or binary; save it as UTF-8 text, or pass it through 'iconv -f utf-16 -t "
            "utf-8'") {}
};

/// Throws std::runtime_error if an input starts as a compressed file, a workbook or a binary table does,
/// naming the format and a command that turns it into text.
void require_no_container(std::string_view start);

/// Splits text at LF, CRLF or CR in constant memory, and drops the byte-order mark that may start it.
class LineReader {
 public:
  explicit LineReader(Source source, std::size_t limit = max_line_bytes)
      : source_(std::move(source)), limit_(limit), buffer_(limit + 3 * max_line_bytes) {}

  std::optional<Line> next();
  /// Whether next() can answer without reading.
  bool has_line();
  bool had_mark() const { return had_mark_; }

 private:
  std::string_view unread() const { return as_text(buffer_).substr(begin_, end_ - begin_); }
  void refill();
  std::string_view take_line();

  Source source_;
  std::size_t limit_;
  Bytes buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  /// The first unread line is at least this long.
  std::size_t scanned_ = 0;
  std::size_t number_ = 0;
  bool after_carriage_return_ = false;
  bool in_long_line_ = false;
  bool ended_ = false;
  bool had_mark_ = false;
};

}  // namespace parcurve::cli
