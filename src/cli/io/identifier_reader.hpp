#pragma once

#include <csv.h>

#include <vector>

#include "cli/io/line_reader.hpp"

namespace parcurve::cli {

/// Identifiers from text: one a line or, given a column's name, from CSV. Empty rows are skipped. A fault
/// throws std::runtime_error, naming the line and never an identifier.
class IdentifierReader {
 public:
  static constexpr std::size_t max_row_bytes = std::size_t{1} << 20;

  IdentifierReader(Source source, const std::string& column);
  IdentifierReader(const IdentifierReader&) = delete;
  IdentifierReader& operator=(const IdentifierReader&) = delete;

  std::optional<std::string_view> next();
  /// The last identifier's row as it was written, ending in a line feed. Before the first, the header or
  /// nothing.
  const std::string& row() const { return row_; }

 private:
  /// libcsv, fed a line at a time so that each row's text is known.
  struct Parser {
    /// With `padded`, spaces around a field are layout and not content.
    Parser(char separator, bool padded);
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser() { csv_free(&state); }

    /// False if a quote is out of place.
    bool feed(std::string_view line);

    csv_parser state{};
    std::vector<std::string> fields;
    bool row_ended = false;
  };

  std::optional<std::string_view> next_line();
  void find_header(const std::string& column);
  [[noreturn]] void refuse(const std::string& cause) const;

  LineReader lines_;
  std::size_t line_number_ = 0;
  std::optional<Parser> parser_;
  std::size_t column_ = 0;
  std::size_t columns_ = 0;
  std::string row_;
};

}  // namespace parcurve::cli
