#include "cli/io/csv_header.hpp"

#include <map>

#include "cli/io/csv_row.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

using support::printable;
using support::without_spaces;

std::string separator_given(const std::string& given) {
  if (support::equal_ignoring_case(given, "tab") || given == "\\t") return "\t";
  if (given.size() > 1 || given.find_first_of("\"\r\n") != std::string::npos || !support::is_utf8(given))
    throw std::invalid_argument("--separator takes one ASCII character that is not a quote, or the word tab");
  return given;
}

/// What Excel's first line "sep=C" states, or nothing.
std::string separator_stated(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  const bool stated = line.size() > 4 && support::equal_ignoring_case(line.substr(0, 4), "sep=") &&
                      line[4] != '"' && line.find_first_not_of("\" ,;\t", 5) == std::string_view::npos;
  return stated ? std::string(1, line[4]) : "";
}

bool is_padded(std::string_view line, char separator) {
  const auto is_bare = [&](char a, char b) { return a == separator && b != ' '; };
  // An open quote means that more of the header follows.
  return line.find(separator) != std::string_view::npos && std::ranges::count(line, '"') % 2 == 0 &&
         std::adjacent_find(line.begin(), line.end(), is_bare) == line.end();
}

/// Where a row has a name.
struct Places {
  std::size_t first = 0;
  std::size_t count = 0;

  void add(std::size_t place) {
    if (count++ == 0) first = place;
  }
};

/// For each column, its exact matches or, with none, those apart from case and surrounding spaces.
std::vector<Places> places_of(const std::vector<std::string>& columns, const CsvRow& names) {
  std::map<std::string_view, Places> exact;
  std::map<std::string_view, Places, support::LessIgnoringCase> near;
  for (const std::string& column : columns) exact[column] = near[without_spaces(column)] = {};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto alike = near.find(without_spaces(names[i]));
    if (alike == near.end()) continue;
    alike->second.add(i);
    if (const auto same = exact.find(names[i]); same != exact.end()) same->second.add(i);
  }
  std::vector<Places> places;
  places.reserve(columns.size());
  for (const std::string& column : columns)
    places.push_back(exact[column].count != 0 ? exact[column] : near[without_spaces(column)]);
  return places;
}

/// A title's open quote runs on to some other row's, which is then stray.
bool has_runaway_field(const CsvRow& row) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (row.has_stray_quote(i) && row[i].find('\n') != std::string_view::npos) return true;
  }
  return false;
}

struct Candidate : CsvHeader {
  bool has_stray_quote;
  /// A name that more than one column has, or null.
  const std::string* ambiguous;
  /// Another separator by which the line names the column, or zero.
  char rival_separator = 0;
};

class Search {
 public:
  Search(TableLines& lines, const std::vector<std::string>& columns)
      : lines_(lines), columns_(columns), missing_(&columns[0]) {}

  /// The first header that starts from line `first` to line `last`.
  std::optional<Candidate> among(std::size_t first, std::size_t last, std::string_view separators,
                                 bool strays_too = true) {
    for (std::size_t line = first; line <= last; ++line) {
      if (auto header = at(line, separators); header && (strays_too || !header->has_stray_quote))
        return header;
    }
    return std::nullopt;
  }

  /// The next line that could be the header instead. A row that has an address or a number where the header
  /// has the column is data, though another of its cells says "email".
  std::optional<Candidate> rival_of(const Candidate& header, std::size_t last, std::string_view separators) {
    std::optional<Candidate> rival = among(header.end, last, separators);
    for (; rival; rival = among(rival->end, last, separators)) {
      CsvRow row(header.separator, header.padded);
      if (read_row(rival->line, row) == 0 || row.size() <= header.places[0]) break;
      const std::string_view value = without_spaces(row[header.places[0]]);
      if (value.find('@') == value.npos &&
          (value.empty() || value.find_first_not_of("0123456789 +-./()") != value.npos))
        break;
    }
    return rival;
  }

  /// For a message: the first row that was seen with more than one name.
  std::string likeliest_names;
  /// Likewise: a column that the row with the most of them lacks.
  const std::string& missing() const { return *missing_; }

 private:
  /// The line after the row that starts at this one, or 0 if its quotes stay open.
  std::size_t read_row(std::size_t line, CsvRow& row) {
    for (std::size_t bytes = 0; bytes <= max_row_bytes; ++line) {
      const auto text = lines_.at(line);
      if (!text) break;
      if (row.feed(*text)) return line + 1;
      bytes += text->size() + 1;
    }
    return 0;
  }

  std::optional<Candidate> at(std::size_t line, std::string_view separators) {
    std::optional<Candidate> best;
    std::string plausible;
    int best_rank = 0;
    for (const char separator : separators) {
      const bool padded = is_padded(lines_.at(line).value_or(""), separator);
      CsvRow row(separator, padded);
      const std::size_t end = read_row(line, row);
      if (end == 0 || has_runaway_field(row)) continue;
      Candidate found{{line, end, separator, padded, {}, row.size()}, row.has_stray_quote(), nullptr};
      if (!place_columns(row, found)) {
        if (end == line + 1) note_names(row, line);
        continue;
      }
      const auto is_stray = [&](std::size_t place) { return row.has_stray_quote(place); };
      if (std::ranges::any_of(found.places, is_stray)) continue;
      // A wrong separator cuts quoted names apart, or leaves the line whole.
      const int rank = (row.has_stray_quote() ? 1 : 5) + (row.size() > 1 ? 2 : 0) +
                       (!padded && row[found.places[0]] == columns_[0] ? 1 : 0);
      if (!row.has_stray_quote() && row.size() > 1) plausible += separator;
      if (rank <= best_rank) continue;
      best_rank = rank;
      best = std::move(found);
    }
    if (plausible.size() > 1) best->rival_separator = plausible[plausible[0] == best->separator ? 1 : 0];
    return best;
  }

  /// Whether the row names them all.
  bool place_columns(const CsvRow& row, Candidate& header) {
    const std::string* lacking = nullptr;
    const std::vector<Places> places = places_of(columns_, row);
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (places[i].count != 0) header.places.push_back(places[i].first);
      if (places[i].count > 1) header.ambiguous = &columns_[i];
      if (places[i].count == 0 && lacking == nullptr) lacking = &columns_[i];
    }
    if (lacking != nullptr && header.places.size() > most_placed_) {
      most_placed_ = header.places.size();
      missing_ = lacking;
    }
    return lacking == nullptr;
  }

  void note_names(const CsvRow& row, std::size_t line) {
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (!row[i].empty()) names.push_back(row[i]);
    }
    if (row.has_stray_quote() || names.size() <= most_names_ || (most_names_ > 1 && line != names_line_))
      return;
    most_names_ = names.size();
    names_line_ = line;
    likeliest_names = support::joined(names);
  }

  TableLines& lines_;
  const std::vector<std::string>& columns_;
  const std::string* missing_;
  std::size_t most_placed_ = 0;
  std::size_t most_names_ = 0;
  std::size_t names_line_ = 0;
};

[[noreturn]] void refuse_missing(const TableOptions& options, const Search& search) {
  const std::string& names = search.likeliest_names;
  const std::string where =
      options.header_line != 0 ? "on line " + std::to_string(options.header_line) : "in the first 32 lines";
  const std::string advice = !support::is_utf8(names)
                                 ? ". The input is not UTF-8: give --encoding, such as windows-1252"
                                 : ". --separator, --header-line and --encoding describe other layouts";
  throw std::runtime_error("there is no column '" + printable(search.missing()) + "' " + where +
                           "; the columns found are: " + (names.empty() ? "none" : printable(names, 2000)) +
                           advice);
}

}  // namespace

std::string name_of_separator(char separator) {
  return separator == '\t' ? "tabs" : printable(std::string{'\'', separator, '\''});
}

std::runtime_error two_headers(std::size_t first, std::size_t second) {
  return std::runtime_error(
      "line " + std::to_string(first) + " and line " + std::to_string(second) +
      " could each be the header; --header-line says which is, and its repeats are then skipped");
}

CsvHeader find_header(TableLines& lines, const TableOptions& options) {
  const std::string given = separator_given(options.separator);
  const std::string stated = separator_stated(lines.at(1).value_or(""));
  const bool searching = options.header_line == 0;
  const std::size_t first = searching ? 1 : options.header_line;
  const std::size_t last = searching ? lines_searched_for_header : first;
  lines.drop_before(first);

  Search search(lines, options.columns);
  std::string_view separators = given.empty() ? stated : given;
  if (separators.empty()) separators = usual_separators;
  std::optional<Candidate> header = search.among(first, last, separators);
  // Where the header lacks the separator that was stated, its own counts.
  if (!header && given.empty() && !stated.empty())
    header = search.among(first, last, separators = usual_separators);
  if (!header) refuse_missing(options, search);
  std::optional<Candidate> rival;
  if (header->has_stray_quote) {
    rival = search.among(header->end, last, separators, false);
    if (rival) std::swap(header, rival);
  }
  if (!rival) rival = search.rival_of(*header, last, separators);

  const std::string name = "'" + printable(options.columns[0]) + "'";
  if (header->ambiguous != nullptr) {
    throw std::runtime_error(
        at_line(header->line, "the header has more than one column '" + printable(*header->ambiguous) +
                                  "'; if the header is another line, give --header-line"));
  }
  if (header->rival_separator != 0 && !options.lenient) {
    throw std::runtime_error(at_line(
        header->line, "the header names the column " + name + " whether it is split at " +
                          name_of_separator(header->separator) + " or at " +
                          name_of_separator(header->rival_separator) + "; --separator says which is meant"));
  }
  if (rival && !options.lenient)
    throw two_headers(std::min(header->line, rival->line), std::max(header->line, rival->line));
  return static_cast<const CsvHeader&>(*header);
}

}  // namespace parcurve::cli
