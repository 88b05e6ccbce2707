#include "cli/io/table_signs.hpp"

#include "protocol/psi/spellings.hpp"
#include "support/text.hpp"

namespace parcurve::cli {
namespace {

constexpr auto npos = std::string_view::npos;

bool has_cells(std::string_view line) {
  return line.find_first_of(usual_separators) != npos ||
         (line.size() > 1 && line.starts_with('"') && line.ends_with('"'));
}

/// Such as "email", "Customer ID" or "hashed_phone".
bool is_a_usual_header(std::string_view line) {
  constexpr std::array<std::string_view, 24> names{
      "id",         "ids",          "email",      "emails", "mail",     "address", "name",     "names",
      "phone",      "mobile",       "telephone",  "number", "customer", "user",    "username", "userid",
      "customerid", "emailaddress", "identifier", "uuid",   "hash",     "sha256",  "md5",      "dob"};
  const std::string last_word = detail::lower_case(line.substr(line.find_last_of(" _-") + 1));
  return line.find('@') == npos && std::ranges::count(names, last_word) != 0;
}

bool is_a_word(std::string_view line) {
  return std::ranges::all_of(line, [](char c) {
    return c == ' ' || c == '_' || c == '-' || (c & 0x80) != 0 ||
           (detail::lower_case(c) >= 'a' && detail::lower_case(c) <= 'z');
  });
}

/// An address, a number, or a long string of hex.
bool is_data(std::string_view line) {
  return line.find('@') != npos || line.find_first_not_of("0123456789 +-./()") == npos ||
         (line.size() >= 16 && line.find_first_not_of("0123456789abcdefABCDEF-") == npos);
}

/// Two identifiers of one column mostly agree in these.
auto shape_of(std::string_view value) {
  return std::array{value.empty(), value.find('@') != npos, std::ranges::any_of(value, detail::is_digit)};
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (;;) {
    const std::size_t end = text.find(separator);
    pieces.push_back(text.substr(0, end));
    if (end == npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

}  // namespace

std::string sign_of_a_table(TableLines& lines, const std::filesystem::path& file) {
  std::vector<std::string_view> start;
  std::size_t first_line = 0;
  for (std::size_t number = 1; number <= lines_searched_for_header && lines.at(number); ++number) {
    const std::string_view line = detail::without_spaces(*lines.at(number));
    if (line.empty()) continue;
    if (start.empty()) first_line = number;
    start.push_back(line);
  }
  if (start.empty()) return "";
  const std::string extension = detail::lower_case(file.extension().string());
  if (extension == ".csv" || extension == ".tsv" || extension == ".psv" || extension == ".tab")
    return at_line(first_line, "the file is named as a table, so this may be its header");
  if (2 * std::ranges::count_if(start, has_cells) >= std::ssize(start))
    return at_line(first_line, "the lines from here on have separators or quotes, as a table's do");
  const bool stands_out = start.size() > 2 && is_a_word(start[0]) && !is_data(start[0]) &&
                          std::all_of(start.begin() + 1, start.end(), is_data);
  // A title may stand above the header.
  const auto header =
      std::find_if(start.begin(), std::find_if(start.begin(), start.end(), is_data), is_a_usual_header);
  return stands_out || (header != start.end() && is_a_usual_header(*header))
             ? at_line(first_line, "the input looks like a table of one column, with a header")
             : "";
}

bool holds_other_rows(const CsvRow& row, const CsvHeader& header) {
  const std::size_t place = header.places[0];
  const auto shape = shape_of(row[place]);
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (row[column].find('\n') == npos) continue;
    if (row.has_stray_quote(column)) return true;
    // Were these lines rows, the first would start at this column, and the last would end at it.
    const std::vector<std::string_view> lines = split(row[column], '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::size_t first = i == 0 ? column : 0;
      const std::size_t end = i + 1 == lines.size() ? column + 1 : header.columns;
      const std::vector<std::string_view> cells = split(lines[i], header.separator);
      if (first + cells.size() != end || place < first || place >= end || (place == column && i == 0))
        continue;
      if (shape_of(cells[place - first]) == shape) return true;
    }
  }
  return false;
}

}  // namespace parcurve::cli
