#pragma once

#include "cli/io/csv_header.hpp"
#include "cli/io/csv_row.hpp"
#include "cli/io/identifier_doubts.hpp"

namespace parcurve::cli {

/// Identifiers from text: one a line or, given a column's name, from CSV. Empty rows and words for null are
/// left out. A fault throws std::runtime_error, naming the line and never an identifier.
class IdentifierReader {
 public:
  /// `spaces_count` unless the identifiers may be trimmed later.
  IdentifierReader(Source source, TableOptions options, const Warn& warn, bool spaces_count = false);

  std::optional<std::string_view> next();
  /// The last identifier's row as it was written, ending in a line feed. Before the first, it is any
  /// byte-order mark and header.
  const std::string& row() const { return row_; }
  /// Rows, in the input's encoding.
  std::string encoded(std::string rows) { return lines_.encoded(std::move(rows)); }

  /// So far. An empty line is no row.
  std::size_t rows_read() const { return rows_read_; }
  std::size_t nulls() const { return nulls_; }

 private:
  /// These read the row at line_, and give its identifier, or nothing if it is blank.
  std::optional<std::string_view> take_line();
  std::optional<std::string_view> take_csv_row();

  TableOptions options_;
  Warn warn_;
  TableLines lines_;
  IdentifierDoubts doubts_;
  CsvHeader header_{};
  std::string header_text_;
  std::optional<CsvRow> fields_;
  /// The first that has not been read.
  std::size_t line_ = 1;
  std::string row_;
  std::size_t rows_read_ = 0;
  std::size_t nulls_ = 0;
  bool warned_of_header_ = false;
};

}  // namespace parcurve::cli
