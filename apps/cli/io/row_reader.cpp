#include "cli/io/row_reader.hpp"

#include <algorithm>
#include <utility>

#include "parcurve/support/spreadsheet_errors.hpp"

namespace parcurve::cli {
namespace {

constexpr std::size_t max_title_lines = 32;
constexpr std::size_t max_batch_bytes = std::size_t{8} << 20;
/// A spreadsheet has no more rows.
constexpr std::size_t max_empty_rows = std::size_t{1} << 20;
constexpr std::string_view no_break_space = "\xc2\xa0";
/// As a separator: any run of spaces, tabs, commas, semicolons and bars.
constexpr char any_separator = ' ';

/// The one thing that a branch may ask about a character of a scalar.
bool is_hex_digit(const char& c) { return support::leading_hex_digits({&c, 1}) == 1; }

bool is_hex(std::string_view text) { return support::leading_hex_digits(text) == text.size(); }

/// Without the spaces and quotes around it.
std::string_view bare(std::string_view field) {
  const auto padding = [&](auto is_at_the_edge) {
    for (const std::string_view kind :
         std::initializer_list<std::string_view>{" ", "\t", "\"", "'", no_break_space}) {
      if (is_at_the_edge(kind)) return kind.size();
    }
    return std::size_t{0};
  };
  for (std::size_t size = 1; size != 0 && !field.empty() && !is_hex_digit(field.front());)
    field.remove_prefix(size = padding([&](std::string_view kind) { return field.starts_with(kind); }));
  for (std::size_t size = 1; size != 0 && !field.empty() && !is_hex_digit(field.back());)
    field.remove_suffix(size = padding([&](std::string_view kind) { return field.ends_with(kind); }));
  return field;
}

/// Says whether a tab separated two fields.
bool split(std::string_view text, char separator, std::vector<std::string_view>& fields) {
  bool has_tab = false;
  fields.clear();
  const bool any = separator == any_separator;
  bool quoted = false;
  // A quote counts only in a field that starts with one.
  std::optional<bool> has_quotes;
  std::size_t begin = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    i += support::leading_hex_digits(text.substr(i));
    const char c = i < text.size() ? text[i] : '\n';
    if (c == '"' && !any) {
      if (!has_quotes) has_quotes = bare(text.substr(begin, i - begin)).empty();
      quoted = *has_quotes && !quoted;
    }
    const bool last = c == '\n' || (any && c == '#');
    const bool separates =
        any ? std::string_view(" \t,;|").find(c) != std::string_view::npos : c == separator && !quoted;
    if (!last && !separates) continue;
    const std::string_view field = bare(text.substr(begin, i - begin));
    if (!any || !field.empty()) fields.push_back(field);
    begin = i + 1;
    has_quotes.reset();
    has_tab = has_tab || c == '\t';
    if (last) break;
  }
  return has_tab;
}

std::string_view without_0x(std::string_view field) {
  const bool prefixed =
      field.size() > 2 && !is_hex_digit(field[1]) && (field[1] | 0x20) == 'x' && field[0] == '0';
  return field.substr(prefixed ? 2 : 0);
}

/// As 'openssl -text' writes bytes.
bool has_colons(std::string_view field) {
  return field.size() > 2 && support::leading_hex_digits(field) == 2 && field[2] == ':';
}
constexpr std::string_view colons =
    "this is not hexadecimal as parcurve reads it: remove the colons, and put each request on one line";

/// Whether text that starts with # is a row whose first cell is a spreadsheet's error, in any language. A
/// request that was commented out starts with a scalar instead.
bool is_a_row_with_an_error(std::string_view text, bool has_columns, bool follows_cells) {
  const std::size_t end = std::min(text.find_first_of(" \t,;|\""), text.size());
  const std::string_view first = text.substr(1, end - 1);
  const std::string_view second =
      bare(text.substr(std::min(text.find_first_not_of(" \t,;|\"", end), text.size())));
  const bool has_cells = follows_cells || text.find_first_of("\t,;|\"", end) == end;
  if (first.empty() || is_hex(without_0x(first))) return false;
  const bool has_point = second == "G" || second == "g" || (second.size() > 16 && is_hex(without_0x(second)));
  if (!support::is_spreadsheet_error(text.substr(0, end))) return has_columns && has_cells && has_point;
  // With no other cell, #CHECK! is a comment.
  return has_cells || has_point || (second.empty() && (!has_columns || first.find('/') != first.npos));
}

}  // namespace

bool RequestLines::is_full(std::size_t limit, std::size_t holders) const {
  return entries.size() >= limit || bytes.size() >= max_batch_bytes / holders;
}

RowReader::RowReader(Source source, std::vector<Names> columns, std::string_view expected, Warn warn,
                     std::size_t line_limit)
    : lines_(std::move(source), line_limit),
      columns_(std::move(columns)),
      expected_(expected),
      too_long_("the line is too long: the limit is " + std::to_string(line_limit) + " bytes"),
      warn_(std::move(warn)) {}

RowReader::Hex RowReader::append_hex(std::string_view field, Bytes& bytes) {
  const std::string_view digits = without_0x(field);
  const std::size_t size = (digits.size() + 1) / 2;
  bytes.resize(bytes.size() + size);
  if (size != 0 && support::read_hex(digits, bytes.data() + bytes.size() - size)) return {digits, size, {}};
  return {digits, 0, has_colons(field) ? colons : ""};
}

bool RowReader::read(RequestLines& batch, std::size_t limit, const std::function<bool()>& paused,
                     std::size_t holders) {
  batch.entries.clear();
  batch.bytes.clear();
  while (in_preamble_ || !batch.is_full(limit, holders)) {
    if (!batch.entries.empty() && !lines_.has_line() && paused()) break;
    const auto line = lines_.next();
    if (!line) break;
    take(*line, batch);
    if (batch.entries.size() > max_title_lines) in_preamble_ = false;
  }
  check_so_far();
  return !batch.entries.empty();
}

void RowReader::take(Line line, RequestLines& batch) {
  // Where files were joined.
  if (line.text.starts_with(byte_order_mark)) line.text.remove_prefix(byte_order_mark.size());
  RequestLines::Entry entry{line.number, too_long_, batch.bytes.size()};
  if (!line.too_long) {
    const bool has_tab = split(line.text, any_separator, fields_);
    if (fields_.empty() && take_other_line(line, batch)) return;
    if (line.number == 1 && !fields_.empty() && !is_hex_digit(fields_[0][0]) &&
        fields_[0].starts_with("sep="))
      return;
    has_tabs_ = has_tab;
    entry.fault = decode_line(line.text, entry, batch.bytes);
  }
  if (entry.fault.empty()) {
    in_preamble_ = false;
  } else {
    batch.bytes.resize(entry.offset);
    // A header may come again where files were joined.
    if (take_header(line.text)) return end_preamble(line.number, batch);
  }
  fail_empty_rows(batch);
  batch.entries.push_back(entry);
}

void RowReader::fail_empty_rows(RequestLines& batch) {
  for (const auto [number, needs_tabs] : empty_rows_) {
    if (has_tabs_ || !needs_tabs)
      batch.entries.push_back(
          {number, "the row's cells are empty; fill it in, or remove it", batch.bytes.size()});
  }
  empty_rows_.clear();
}

void RowReader::end_preamble(std::size_t header_line, RequestLines& batch) {
  empty_rows_.clear();
  if (!std::exchange(in_preamble_, false) || batch.entries.empty()) return;
  batch.entries.clear();
  warn_(at_line(header_line, "this is taken as the header, and the lines above it are skipped"));
}

/// For a line with no field before any #. That is a blank line, a comment, or a row whose cells are empty or
/// start with #. False if it is a request after all.
bool RowReader::take_other_line(const Line& line, RequestLines& batch) {
  const std::size_t mark = line.text.find('#');
  const std::string_view start = line.text.substr(0, mark);
  const bool has_cells = start.find_first_of(has_tabs_ ? ",;|\"\t" : ",;|\"") != std::string_view::npos;
  if (mark == std::string_view::npos) {
    // Under a header of one column, an empty cell is a blank line.
    const bool is_a_row = has_cells || (layout_ && layout_->columns == 1);
    if (is_a_row || start.find('\t') != start.npos) empty_rows_.push_back({line.number, !is_a_row});
    if (empty_rows_.size() > max_empty_rows) fail_empty_rows(batch);
    return true;
  }
  const std::string_view rest = line.text.substr(mark + 1);
  if (rest.find_first_of(",;\t|\"") == 0 && take_header(line.text)) {
    end_preamble(line.number, batch);
    return true;
  }

  std::string_view fault;
  if (layout_ && layout_->separator != any_separator && !rest.starts_with(' ')) {
    split(line.text, layout_->separator, fields_);
    if (fields_.size() > std::ranges::max(layout_->places)) {
      if (has_cells) return false;
      fault = "this could be a row or a comment; put its first field in quotes, or a space after the #";
    }
  }
  if (is_a_row_with_an_error(line.text.substr(mark), columns_.size() > 1, has_cells))
    fault = "a cell holds a spreadsheet's error, so its value is missing";
  if (fault.empty()) return true;
  fail_empty_rows(batch);
  batch.entries.push_back({line.number, fault, batch.bytes.size()});
  return true;
}

bool RowReader::take_header(std::string_view text) {
  for (const char separator : {',', ';', '\t', '|', any_separator}) {
    split(text, separator, fields_);
    Layout found{separator, {}, fields_.size()};
    for (const Names& names : columns_) {
      auto place = fields_.end();
      for (std::size_t i = 0; place == fields_.end() && i < names.size(); ++i)
        place = std::ranges::find_if(
            fields_, [&](std::string_view field) { return support::equal_ignoring_case(field, names[i]); });
      found.places.push_back(static_cast<std::size_t>(place - fields_.begin()));
    }
    if (std::ranges::max(found.places) == found.columns) continue;
    // Among other words, the names are more likely a title than a header.
    const bool only_these = found.columns == columns_.size();
    if (separator == any_separator && !only_these) continue;
    if (only_these) found.separator = any_separator;
    if (!takes_new_headers && !in_preamble_) return layout_ == found;
    layout_ = found;
    return true;
  }
  return false;
}

std::string_view RowReader::decode_line(std::string_view text, RequestLines::Entry& entry, Bytes& bytes) {
  const bool by_header = layout_ && layout_->separator != any_separator;
  if (by_header) split(text, layout_->separator, fields_);
  if (takes_empty_cells && !by_header && fields_.size() < columns_.size()) {
    if (const std::size_t at = text.find_first_of(",;|\t"); at != text.npos) split(text, text[at], fields_);
  }
  if (layout_ ? fields_.size() <= std::ranges::max(layout_->places) || fields_.size() > layout_->columns
              : fields_.size() != columns_.size()) {
    if (has_colons(fields_[0])) return colons;
    return by_header ? "the line does not have the header's columns" : expected_;
  }
  std::array<std::string_view, RequestLines::max_fields> wanted;
  for (std::size_t i = 0; i < columns_.size(); ++i) wanted[i] = fields_[layout_ ? layout_->places[i] : i];
  return decode(std::span(wanted).first(columns_.size()), entry, bytes);
}

}  // namespace parcurve::cli
