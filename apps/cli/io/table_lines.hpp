#pragma once

#include <deque>

#include "cli/io/decoder.hpp"
#include "cli/io/line_reader.hpp"

namespace parcurve::cli {

/// The lines of a list or a table, as UTF-8 if an encoding is named and otherwise as they are. Any line may
/// be looked at until it is dropped. A fault throws std::runtime_error, naming the line.
class TableLines {
 public:
  TableLines(Source source, const std::string& encoding, std::size_t limit);
  TableLines(const TableLines&) = delete;
  TableLines& operator=(const TableLines&) = delete;

  /// Lines count from 1. Nothing past the last.
  std::optional<std::string_view> at(std::size_t number);
  void drop_before(std::size_t number);

  bool had_mark() const { return lines_.had_mark(); }
  /// Lines, as the input would have them.
  std::string encoded(std::string text) { return decoder_ ? decoder_->encode(text) : std::move(text); }

 private:
  bool read_one();

  std::optional<Decoder> decoder_;
  LineReader lines_;
  std::size_t limit_;
  std::deque<std::string> kept_;
  /// The storage of the last line that was dropped, for the next.
  std::string spare_;
  /// The number of the first that is kept.
  std::size_t first_ = 1;
};

}  // namespace parcurve::cli
