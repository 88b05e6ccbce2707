#include "cli/io/table_lines.hpp"

#include <utility>

namespace parcurve::cli {

TableLines::TableLines(Source source, const std::string& encoding, std::size_t limit)
    : lines_(
          encoding.empty() ? source
                           : [this](std::span<std::uint8_t> buffer) { return decoder_->read(buffer); },
          limit),
      limit_(limit) {
  if (!encoding.empty()) decoder_.emplace(std::move(source), encoding);
}

bool TableLines::read_one() {
  const std::size_t number = first_ + kept_.size();
  std::optional<Line> line;
  try {
    line = lines_.next();
  } catch (const NotText&) {
    throw std::runtime_error(at_line(
        number,
        std::string(
            decoder_ ? "the input is not text in that encoding; try --encoding utf-16le, utf-16be or utf-32"
                     : "the input is UTF-16 or binary; give --encoding utf-16") +
            ", or if it is a workbook, save it as CSV"));
  } catch (const std::invalid_argument& fault) {
    throw std::runtime_error(at_line(number, fault.what()));
  }
  if (!line) return false;
  if (line->too_long) {
    throw std::runtime_error(
        at_line(number, "the line is longer than the limit of " + std::to_string(limit_) + " bytes"));
  }
  // Where files were joined.
  if (number > 1 && line->text.starts_with(byte_order_mark)) line->text.remove_prefix(byte_order_mark.size());
  kept_.push_back(std::move(spare_.assign(line->text)));
  return true;
}

std::optional<std::string_view> TableLines::at(std::size_t number) {
  while (first_ + kept_.size() <= number) {
    if (!read_one()) return std::nullopt;
  }
  return kept_[number - first_];
}

void TableLines::drop_before(std::size_t number) {
  for (; first_ < number && at(first_); ++first_) {
    spare_ = std::move(kept_.front());
    kept_.pop_front();
  }
}

}  // namespace parcurve::cli
