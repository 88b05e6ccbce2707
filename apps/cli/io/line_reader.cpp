#include "cli/io/line_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include "parcurve/support/digits.hpp"

namespace parcurve::cli {
namespace {

using namespace std::string_view_literals;

struct Container {
  std::string_view start;
  const char* name;
  const char* remedy;
};

constexpr std::array<Container, 8> containers{{
    {"\x1f\x8b", "compressed by gzip", "pipe it in with: gzip -dc FILE | parcurve ..."},
    {"\x28\xb5\x2f\xfd", "compressed by Zstandard", "pipe it in with: zstd -dc FILE | parcurve ..."},
    {"\xfd"
     "7zXZ",
     "compressed by xz", "pipe it in with: xz -dc FILE | parcurve ..."},
    {"BZh91AY&SY", "compressed by bzip2", "pipe it in with: bzip2 -dc FILE | parcurve ..."},
    {"PK\x03\x04", "a zip archive or a workbook",
     "save a workbook as CSV, or pipe an archive in with: unzip -p FILE | parcurve ..."},
    {"\xd0\xcf\x11\xe0", "a workbook", "save it as CSV"},
    {"PAR1\x15", "Parquet",
     "pipe it in with: duckdb -csv -nullvalue '' -c \"from read_parquet('FILE')\" | parcurve ..."},
    {"ARROW1\0\0"sv, "an Arrow or Feather file",
     "save it as CSV, or give the table to parcurve's Python package"},
}};

void require_text(std::string_view start) {
  require_no_container(start);
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") ||
      start.find('\0') != std::string_view::npos)
    throw NotText();
}

}  // namespace

void require_no_container(std::string_view start) {
  // A line that starts with hex digits may be a secret, and is none of these.
  if (support::leading_hex_digits(start.substr(0, 2)) == 2) return;
  std::string head(start.substr(0, 16));
  // bzip2's fourth byte is its level.
  if (head.size() > 3 && head.starts_with("BZh")) head[3] = '9';
  for (const Container& container : containers) {
    if (head.starts_with(container.start))
      throw std::runtime_error("the input is " + std::string(container.name) + ", and not text; " +
                               container.remedy);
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
