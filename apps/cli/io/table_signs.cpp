#include "cli/io/table_signs.hpp"

#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

constexpr auto npos = std::string_view::npos;

bool has_cells(std::string_view line) {
  return line.find_first_of(usual_separators) != npos ||
         (line.size() > 1 && line.starts_with('"') && line.ends_with('"'));
}

bool has_at(std::string_view text) { return text.find('@') != npos; }
bool has_digit(std::string_view text) { return std::ranges::any_of(text, support::is_digit); }

/// Such as "email", "Customer ID", "CustomerNo" or "email_sha256".
bool is_a_usual_header(std::string_view line) {
  constexpr std::array<std::string_view, 28> names{
      "id",    "ids",      "email",  "emails",     "mail",         "address",    "name",
      "names", "surname",  "phone",  "mobile",     "telephone",    "number",     "customer",
      "user",  "username", "userid", "customerid", "emailaddress", "identifier", "uuid",
      "hash",  "sha256",   "md5",    "dob",        "sku",          "firstname",  "lastname"};
  const std::string last_word = support::lower_case(line.substr(line.find_last_of(" _-") + 1));
  const std::string words = support::spaced_words(line);
  return !has_at(line) &&
         (std::ranges::count(names, last_word) != 0 ||
          (!has_digit(line) && (words.starts_with(" email ") || words.starts_with(" e mail ") ||
                                words.ends_with(" id ") || words.ends_with("r no "))));
}

bool is_a_word(std::string_view line) {
  return std::ranges::all_of(line, [](char c) {
    return c == ' ' || c == '_' || c == '-' || (c & 0x80) != 0 ||
           (support::lower_case(c) >= 'a' && support::lower_case(c) <= 'z');
  });
}

/// An address, a number, or a long string of hex.
bool is_data(std::string_view line) {
  return line.find('@') != npos || line.find_first_not_of("0123456789 +-./()") == npos ||
         (line.size() >= 16 && line.find_first_not_of("0123456789abcdefABCDEF-") == npos);
}

/// Whether the first line is unlike all the others, as a header is.
bool stands_out(std::span<const std::string_view> lines) {
  if (lines.size() <= 2) return false;
  const std::span rest = lines.subspan(1);
  const auto is_a_code = [&](std::string_view line) {
    return has_digit(line) && line.size() == rest[0].size();
  };
  return (!has_at(lines[0]) && std::ranges::all_of(rest, has_at)) ||
         (is_a_word(lines[0]) && !is_data(lines[0]) &&
          (std::ranges::all_of(rest, is_data) || std::ranges::all_of(rest, is_a_code)));
}

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (;;) {
    const std::size_t end = text.find(separator);
    pieces.push_back(text.substr(0, end));
    if (end == npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

}  // namespace

Shape shape_of(std::string_view value) {
  if (has_at(value)) return Shape::address;
  return has_digit(value)                         ? Shape::number
         : support::without_spaces(value).empty() ? Shape::blank
                                                  : Shape::words;
}

std::string sign_of_a_table(TableLines& lines, const std::filesystem::path& file) {
  std::vector<std::string_view> start;
  std::size_t first_line = 0;
  for (std::size_t number = 1; number <= lines_searched_for_header && lines.at(number); ++number) {
    const std::string_view line = support::without_spaces(*lines.at(number));
    if (line.empty()) continue;
    if (start.empty()) first_line = number;
    start.push_back(line);
  }
  if (start.empty()) return "";
  const std::string extension = support::lower_case(file.extension().string());
  if (extension == ".csv" || extension == ".tsv" || extension == ".psv" || extension == ".tab")
    return at_line(first_line, "the file is named as a table, so this may be its header");
  if (2 * std::ranges::count_if(start, has_cells) >= std::ssize(start))
    return at_line(first_line, "the lines from here on have separators or quotes, as a table's do");
  // A title may stand above the header.
  const auto header =
      std::find_if(start.begin(), std::find_if(start.begin(), start.end(), is_data), is_a_usual_header);
  return stands_out(start) || (header != start.end() && is_a_usual_header(*header))
             ? at_line(first_line, "the input looks like a table of one column, with a header")
             : "";
}

bool holds_other_rows(const CsvRow& row, const CsvHeader& header) {
  const std::size_t place = header.places[0];
  const Shape own = shape_of(row[place]);
  // Quotes that open in one column and close in another leave the row too long or too short.
  if (row.size() != header.columns) return true;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (row[column].find('\n') == npos) continue;
    if (row.has_stray_quote(column)) return true;
    // Were these lines rows, the first would start at this column, and the last would end at it.
    const std::vector<std::string_view> lines = split_at(row[column], '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::size_t first = i == 0 ? column : 0;
      const std::size_t end = i + 1 == lines.size() ? column + 1 : header.columns;
      const std::vector<std::string_view> cells = split_at(lines[i], header.separator);
      if (place < first || place - first >= cells.size() || (place == column && i == 0)) continue;
      const Shape found = shape_of(cells[place - first]);
      if (first + cells.size() == end ? found != Shape::blank && (found == own || own == Shape::blank)
                                      : found == Shape::address && own == found && cells.size() > 1)
        return true;
    }
  }
  return false;
}

}  // namespace parcurve::cli
