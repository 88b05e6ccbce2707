#include "cli/io/identifier_reader.hpp"

#include <utility>

#include "support/text.hpp"

namespace parcurve::cli {
namespace {

constexpr std::size_t max_lines_before_header = 32;

std::string_view bare(std::string_view name) {
  const std::size_t first = name.find_first_not_of(" \t");
  return first == std::string_view::npos ? "" : name.substr(first, name.find_last_not_of(" \t") + 1 - first);
}

bool has_bare_separator(std::string_view line, char separator) {
  return std::adjacent_find(line.begin(), line.end(),
                            [&](char a, char b) { return a == separator && b != ' '; }) != line.end();
}

/// The exact matches or, with none, those apart from case and surrounding spaces.
std::vector<std::size_t> places_of(const std::string& column, const std::vector<std::string>& names) {
  std::vector<std::size_t> exact;
  std::vector<std::size_t> near;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == column) exact.push_back(i);
    if (detail::equal_ignoring_case(bare(names[i]), bare(column))) near.push_back(i);
  }
  return exact.empty() ? near : exact;
}

}  // namespace

IdentifierReader::Parser::Parser(char separator, bool padded) {
  csv_init(&state, CSV_STRICT | CSV_REPALL_NL);
  csv_set_delim(&state, static_cast<unsigned char>(separator));
  if (!padded) csv_set_space_func(&state, [](unsigned char /*c*/) { return 0; });
}

bool IdentifierReader::Parser::feed(std::string_view line) {
  const auto on_field = [](void* text, std::size_t size, void* self) {
    static_cast<Parser*>(self)->fields.emplace_back(size != 0 ? static_cast<const char*>(text) : "", size);
  };
  const auto on_row = [](int /*ending*/, void* self) { static_cast<Parser*>(self)->row_ended = true; };
  if (std::exchange(row_ended, false)) fields.clear();
  return csv_parse(&state, line.data(), line.size(), on_field, on_row, this) == line.size() &&
         csv_parse(&state, "\n", 1, on_field, on_row, this) == 1;
}

IdentifierReader::IdentifierReader(Source source, const std::string& column) : lines_(std::move(source)) {
  if (!column.empty()) find_header(column);
}

void IdentifierReader::refuse(const std::string& cause) const {
  throw std::runtime_error("line " + std::to_string(line_number_) + ": " + cause);
}

std::optional<std::string_view> IdentifierReader::next_line() {
  const auto line = lines_.next();
  if (!line) return std::nullopt;
  line_number_ = line->number;
  if (line->too_long) refuse("the line is longer than the limit of 65536 bytes");
  return line->text;
}

void IdentifierReader::find_header(const std::string& column) {
  // Only for the message: the first row with the most names.
  std::vector<std::string> likeliest;
  while (line_number_ < max_lines_before_header) {
    const auto line = next_line();
    if (!line) break;
    for (const char separator : {',', ';', '\t', '|'}) {
      // A header typed with a space after every separator says that the rows are typed so too.
      const bool padded =
          line->find(separator) != std::string_view::npos && !has_bare_separator(*line, separator);
      if (!parser_.emplace(separator, padded).feed(*line)) continue;
      std::vector<std::string> names = parser_->fields;
      const auto places = places_of(column, names);
      if (places.size() > 1)
        refuse("the header has more than one column '" + detail::printable(column) + "'");
      if (places.size() == 1 && parser_->row_ended) {
        column_ = places[0];
        columns_ = names.size();
        row_ = std::string(*line) + '\n';
        return;
      }
      std::erase(names, "");
      if (names.size() > likeliest.size() && (likeliest.size() < 2 || line_number_ == 1)) likeliest = names;
    }
  }
  throw std::runtime_error("there is no column '" + detail::printable(column) + "'; the columns found are: " +
                           (likeliest.empty() ? "none" : detail::printable(detail::joined(likeliest), 2000)));
}

std::optional<std::string_view> IdentifierReader::next() {
  row_.clear();
  while (const auto line = next_line()) {
    row_.append(*line) += '\n';
    if (!parser_) {
      if (!line->empty()) return line;
    } else {
      if (!parser_->feed(*line))
        refuse("a quote is out of place; a field with a quote must be in quotes, with that one doubled");
      if (row_.size() > max_row_bytes)
        refuse("the row is longer than the limit of 1 MiB; is a quote left open?");
      if (!parser_->row_ended) continue;
      const auto& fields = parser_->fields;
      const auto filled = static_cast<std::size_t>(
          fields.rend() -
          std::find_if(fields.rbegin(), fields.rend(), [](const auto& f) { return !bare(f).empty(); }));
      if (filled > columns_)
        refuse(
            "the row has more fields than the header; is a separator inside a field that is not in quotes?");
      if (filled != 0 && fields.size() <= column_) refuse("the row has too few fields to hold the column");
      if (filled != 0) return fields[column_];
    }
    row_.clear();
  }
  if (!row_.empty()) refuse("the input ends inside quotes");
  return std::nullopt;
}

}  // namespace parcurve::cli
