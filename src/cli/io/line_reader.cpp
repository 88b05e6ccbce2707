#include "cli/io/line_reader.hpp"

#include <algorithm>

namespace parcurve::cli {

void require_text(std::string_view start) {
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") ||
      start.find('\0') != std::string_view::npos) {
    throw std::runtime_error("the input is UTF-16 or binary; save it as UTF-8 text");
  }
}

bool LineReader::has_line() {
  if (after_carriage_return_ && begin_ < end_) {
    if (buffer_[begin_] == '\n') ++begin_;
    after_carriage_return_ = false;
  }
  const std::string_view rest = unread().substr(scanned_);
  // The search for LF is bounded, or a file of bare CRs would take quadratic time.
  for (std::size_t at = 0; at < rest.size(); at += 512) {
    const std::string_view piece = rest.substr(at, 512);
    const std::size_t feed = piece.find('\n');
    const std::size_t ending = std::min(feed, piece.substr(0, feed).find('\r'));
    scanned_ += std::min(ending, piece.size());
    if (ending != std::string_view::npos) return true;
  }
  return ended_;
}

void LineReader::refill() {
  std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= begin_;
  begin_ = 0;
  const std::size_t count = source_(std::span(buffer_).subspan(end_));
  end_ += count;
  ended_ = count == 0;
}

std::optional<Line> LineReader::next() {
  bool too_long = false;
  while (!has_line()) {
    if (scanned_ > max_line_bytes) {
      if (number_ == 0) require_text(unread());
      too_long = true;
      begin_ = end_;
      scanned_ = 0;
    }
    refill();
  }
  if (begin_ == end_ && !too_long) return std::nullopt;

  std::string_view text = unread().substr(0, scanned_);
  begin_ += scanned_;
  scanned_ = 0;
  if (begin_ < end_) after_carriage_return_ = buffer_[begin_++] == '\r';
  if (++number_ == 1) require_text(text);
  too_long = too_long || text.size() > max_line_bytes;
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return Line{number_, too_long ? std::string_view() : text, too_long};
}

}  // namespace parcurve::cli
