#include "cli/io/identifier_reader.hpp"

#include <utility>

#include "support/text.hpp"

namespace parcurve::cli {

IdentifierReader::IdentifierReader(Source source, TableOptions options, const Warn& warn, bool spaces_count)
    : options_(std::move(options)),
      warn_(warn),
      lines_(std::move(source), options_.encoding, options_.columns.empty() ? max_line_bytes : max_row_bytes,
             warn),
      doubts_(options_.columns.empty(), spaces_count, warn),
      identifier_(std::max<std::size_t>(options_.columns.size(), 1)) {
  if (options_.columns.empty()) {
    if (!options_.separator.empty() || options_.header_line != 0)
      throw std::invalid_argument("--separator and --header-line describe CSV, and need --column");
    lines_.at(1);
  } else {
    header_ = find_header(lines_, options_, warn_);
    for (line_ = header_.line; line_ < header_.end; ++line_) header_text_.append(*lines_.at(line_)) += '\n';
    fields_.emplace(header_.separator, header_.padded);
  }
  row_ = std::string(lines_.had_mark() ? byte_order_mark : "") + header_text_;
}

bool IdentifierReader::take_line() {
  const std::string_view line = *lines_.at(line_++);
  row_.append(line) += '\n';
  identifier_[0] = line;
  return !line.empty();
}

bool IdentifierReader::take_csv_row() {
  const std::size_t first = line_;
  const auto refuse = [&](const std::string& cause) { throw std::runtime_error(at_line(first, cause)); };
  CsvRow& fields = *fields_;
  for (bool ended = false; !ended; lines_.drop_before(++line_)) {
    const auto line = lines_.at(line_);
    if (!line) refuse("the input ends inside quotes that open in this row");
    if (row_.append(*line).size() > max_row_bytes)
      refuse("the row is longer than the limit of 1 MiB; is a quote left open?");
    row_ += '\n';
    ended = fields.feed(*line);
  }

  std::size_t filled = fields.size();
  while (filled > 0 && detail::without_spaces(fields[filled - 1]).empty()) --filled;
  if (filled == 0) return false;
  const auto layout = [&] {
    return "the header on line " + std::to_string(header_.line) + ", split at " +
           name_of_separator(header_.separator);
  };
  if (filled > header_.columns) {
    refuse("the row has more fields than " + layout() +
           "; put quotes round a field that holds the separator, or give --separator or --header-line");
  }
  if (fields.size() <= std::ranges::max(header_.places)) {
    refuse("the row has too few fields to hold the column of " + layout() +
           "; remove it if it is a note or a total, or give --separator or --header-line");
  }
  if (std::ranges::any_of(header_.places, [&](std::size_t place) { return fields.has_stray_quote(place); }))
    refuse(
        "a quote is out of place in the identifier; a field with a quote must be in quotes, with that one "
        "doubled");
  for (std::size_t i = 0; line_ > first + 1 && i < fields.size(); ++i) {
    if (!fields.has_stray_quote(i) || fields[i].find('\n') == std::string_view::npos) continue;
    warn_(at_line(first, "a quote opens a field that runs on to a quote out of place, so all to line " +
                             std::to_string(line_ - 1) +
                             " is one row; if it is several, put that field in quotes, "
                             "with its own quote doubled"));
    break;
  }
  if (first > lines_searched_for_header && row_ == header_text_ && !std::exchange(warned_of_header_, true))
    warn_(at_line(first, "the header comes again, as where files were joined, and is read as a row"));
  std::ranges::transform(header_.places, identifier_.begin(),
                         [&](std::size_t place) { return fields[place]; });
  return true;
}

bool IdentifierReader::take_identifier() {
  const auto is_null = [&](std::string_view field) {
    return std::ranges::count(options_.nulls, detail::without_spaces(field)) != 0;
  };
  for (lines_.drop_before(line_); lines_.at(line_); lines_.drop_before(line_)) {
    row_line_ = line_;
    row_.clear();
    const bool filled = fields_ ? take_csv_row() : take_line();
    if (row_.size() > 1) ++rows_read_;
    if (!filled) continue;
    if (std::ranges::any_of(identifier_, is_null)) {
      ++nulls_;
      continue;
    }
    doubts_.look_at(identifier_, row_line_);
    return true;
  }
  row_.clear();
  doubts_.finish();
  return false;
}

std::optional<std::string_view> IdentifierReader::next() {
  if (next_field_ == 0 && !take_identifier()) return std::nullopt;
  return identifier_[std::exchange(next_field_, (next_field_ + 1) % columns())];
}

}  // namespace parcurve::cli
