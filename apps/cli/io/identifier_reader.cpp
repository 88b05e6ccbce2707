#include "cli/io/identifier_reader.hpp"

#include <utility>

namespace parcurve::cli {

namespace {

using support::without_spaces;

/// Such as ```csv, round text that was copied from Markdown.
bool is_a_fence(std::string_view line) {
  return line.starts_with("```") && line.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 3) == line.npos;
}

bool is_its_name(std::string_view field, std::string_view column) {
  return support::equal_ignoring_case(without_spaces(field), without_spaces(column));
}

}  // namespace

IdentifierReader::IdentifierReader(Source source, TableOptions options, const std::filesystem::path& file)
    : options_(std::move(options)),
      lines_(std::move(source), options_.encoding, options_.columns.empty() ? max_line_bytes : max_row_bytes),
      identifier_(std::max<std::size_t>(options_.columns.size(), 1)) {
  options_.columns.empty() ? start_list(file) : start_table();
  if (lines_.had_mark()) row_.insert(0, byte_order_mark);
}

void IdentifierReader::start_list(const std::filesystem::path& file) {
  if (!options_.separator.empty() || options_.header_line != 0 || options_.multiline)
    throw std::invalid_argument("--separator, --header-line and --multiline describe CSV, and need --column");
  lines_.at(1);
  if (const std::string sign = options_.lines || options_.lenient ? "" : sign_of_a_table(lines_, file);
      !sign.empty())
    throw std::runtime_error(
        sign + "; name the identifier's column with --column, or give --lines if each whole line is one");
}

void IdentifierReader::start_table() {
  if (options_.lines) throw std::invalid_argument("--lines cannot go with --column");
  if (!options_.lenient && std::ranges::count(options_.columns, "", without_spaces) != 0)
    throw std::invalid_argument("--column needs a name, and this one is empty");
  header_ = find_header(lines_, options_);
  CsvRow& names = fields_.emplace(header_.separator, header_.padded);
  for (line_ = header_.line; line_ < header_.end; ++line_) {
    row_.append(*lines_.at(line_)) += '\n';
    names.feed(*lines_.at(line_));
  }
  for (std::size_t i = 0; i < names.size(); ++i) header_names_.emplace(without_spaces(names[i]));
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
  while (filled > 0 && without_spaces(fields[filled - 1]).empty()) --filled;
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
  std::ranges::transform(header_.places, identifier_.begin(),
                         [&](std::size_t place) { return fields[place]; });
  if (options_.lenient) return true;
  if (line_ > first + 1 && !options_.multiline && holds_other_rows(fields, header_)) {
    refuse("a quote opens a field that runs on to line " + std::to_string(line_ - 1) +
           ", over what look like other rows. If they are, put that field in quotes, with its own quote "
           "doubled; if not, give --multiline");
  }
  if (header_.columns > 1 && fields.size() == 1 &&
      fields[0].find_first_of(usual_separators) != std::string_view::npos)
    refuse("the row is one field that holds a separator, under " + layout() +
           "; give all rows the header's separator, and no quotes round a whole row");
  if (!is_the_header_again()) {
    follow_shapes();
    return true;
  }
  if (options_.header_line == 0) throw two_headers(header_.line, first);
  row_.clear();
  return false;
}

/// Throws if it is, but has the columns in another order.
bool IdentifierReader::is_the_header_again() const {
  const CsvRow& fields = *fields_;
  const auto is_a_name = [&](std::string_view field) {
    return header_names_.contains(without_spaces(field));
  };
  if (shape_of(identifier_[0]) != Shape::words && !is_a_name(identifier_[0])) return false;
  std::size_t names = 0;
  bool names_the_column = false;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    names += is_a_name(fields[i]) && !fields[i].empty() ? 1 : 0;
    names_the_column = names_the_column || is_its_name(fields[i], options_.columns[0]);
  }
  // Somebody may be called Name, so one name alone counts only below addresses or numbers.
  const bool has_names = !without_spaces(identifier_[0]).empty() && is_a_name(identifier_[0]) &&
                         (names > 1 || header_names_.size() - header_names_.count("") == 1);
  const bool stands_out = names_the_column && (last_shape_ == Shape::address || last_shape_ == Shape::number);
  if (!has_names && !stands_out) return false;
  if (std::ranges::equal(identifier_, options_.columns, is_its_name)) return true;
  throw std::runtime_error(at_line(row_line_, "the header of line " + std::to_string(header_.line) +
                                                  " comes again with its columns in another order, which "
                                                  "--header-line cannot settle; give all rows one order"));
}

/// Throws if the last row had the column's name elsewhere, and the addresses turn out to be below that.
void IdentifierReader::follow_shapes() {
  const CsvRow& fields = *fields_;
  const Shape shape = shape_of(identifier_[0]);
  if (name_place_ < fields.size() && shape_of(fields[name_place_]) == Shape::address &&
      shape != Shape::address && options_.header_line == 0)
    throw two_headers(header_.line, name_line_);
  name_place_ = SIZE_MAX;
  name_line_ = row_line_;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (is_its_name(fields[i], options_.columns[0])) name_place_ = i;
  }
  if (shape != Shape::blank) last_shape_ = shape;
}

bool IdentifierReader::take_identifier() {
  for (lines_.drop_before(line_); lines_.at(line_); lines_.drop_before(line_)) {
    if (!options_.lenient && is_a_fence(*lines_.at(line_))) {
      ++line_;
      continue;
    }
    row_line_ = line_;
    row_.clear();
    const bool filled = fields_ ? take_csv_row() : take_line();
    if (row_.size() > 1) ++rows_read_;
    if (filled) return true;
  }
  row_.clear();
  return false;
}

std::optional<std::string_view> IdentifierReader::next() {
  if (next_field_ == 0 && !take_identifier()) return std::nullopt;
  return identifier_[std::exchange(next_field_, (next_field_ + 1) % columns())];
}

}  // namespace parcurve::cli
