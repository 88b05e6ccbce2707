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
  /// Each line is an identifier, even if the input looks like a table.
  bool lines = false;
  /// A quoted field may hold lines that look like rows.
  bool multiline = false;
  /// Reads what is ambiguous as release 0.1.0 did. It is for matching a file from that release, which shows
  /// whether the same identifiers were read.
  bool lenient = false;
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
std::runtime_error two_headers(std::size_t first, std::size_t second);

/// The first row among the first 32 lines that names the columns, with the separator that it does so by.
/// docs/psi.md has the rule. Throws std::runtime_error if there is none, or another line or separator would
/// do.
CsvHeader find_header(TableLines& lines, const TableOptions& options);

}  // namespace parcurve::cli
