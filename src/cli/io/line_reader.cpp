#include "cli/io/line_reader.hpp"

#include <algorithm>
#include <utility>

namespace parcurve::cli {
namespace {

void require_text(std::string_view start) {
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") ||
      start.find('\0') != std::string_view::npos)
    throw NotText();
}

}  // namespace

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

/// Takes the first unread line and its ending.
std::string_view LineReader::take_line() {
  const std::string_view text = unread().substr(0, scanned_);
  begin_ += std::exchange(scanned_, 0);
  if (begin_ < end_) after_carriage_return_ = buffer_[begin_++] == '\r';
  return text;
}

std::optional<Line> LineReader::next() {
  for (; in_long_line_; refill()) {
    in_long_line_ = !has_line();
    take_line();
    if (!in_long_line_) break;
  }
  while (!has_line()) {
    // It is reported now and skipped later, since it may never end.
    in_long_line_ = scanned_ > limit_ + byte_order_mark.size();
    if (in_long_line_) break;
    refill();
  }
  if (begin_ == end_) return std::nullopt;

  std::string_view text = take_line();
  if (++number_ == 1) {
    require_text(text);
    had_mark_ = text.starts_with(byte_order_mark);
    if (had_mark_) text.remove_prefix(byte_order_mark.size());
  }
  const bool too_long = text.size() > limit_;
  return Line{number_, too_long ? std::string_view() : text, too_long};
}

}  // namespace parcurve::cli
