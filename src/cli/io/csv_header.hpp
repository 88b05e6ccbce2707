#pragma once

#include "cli/io/table_lines.hpp"

namespace parcurve::cli {

inline constexpr std::size_t lines_searched_for_header = 32;
inline constexpr std::string_view usual_separators = ",;\t|";

/// What the user says of an input. Whatever is empty or zero was left out.
struct TableOptions {
  /// Without any, each line is an identifier.
  std::vector<std::string> columns{};
  std::string separator{};
  std::size_t header_line = 0;
  std::string encoding{};
  /// Words that stand for no identifier.
  std::vector<std::string> nulls{};
};

struct CsvHeader {
  std::size_t line;
  /// The line after its last.
  std::size_t end;
  char separator;
  /// It has a space after every separator, which says that the rows are typed so too.
  bool padded;
  /// Those of the identifier's fields, among so many columns.
  std::vector<std::size_t> places;
  std::size_t columns;
};

/// For a message.
std::string name_of_separator(char separator);

/// The first row among the first 32 lines that names the columns, with the separator that it does so by.
/// docs/psi.md has the rule. Throws std::runtime_error if there is none, or it has one of the names twice.
CsvHeader find_header(TableLines& lines, const TableOptions& options, const Warn& warn);

}  // namespace parcurve::cli
