#pragma once

#include "cli/io/csv_header.hpp"
#include "cli/io/csv_row.hpp"
#include "cli/io/identifier_doubts.hpp"

namespace parcurve::cli {

/// Identifiers from text: one a line or, given columns' names, from CSV. Empty rows and words for null are
/// left out. A fault throws std::runtime_error, naming the line and never an identifier.
class IdentifierReader {
 public:
  /// `spaces_count` unless the identifiers may be trimmed later.
  IdentifierReader(Source source, TableOptions options, const Warn& warn, bool spaces_count = false);

  /// The next field, of the same identifier until it has given one for each column.
  std::optional<std::string_view> next();
  std::size_t columns() const { return identifier_.size(); }
  /// Where the last identifier's row starts.
  std::size_t line() const { return row_line_; }
  /// The last identifier's row as it was written, ending in a line feed. Before the first, it is any
  /// byte-order mark and header.
  const std::string& row() const { return row_; }
  /// Rows, in the input's encoding.
  std::string encoded(std::string rows) { return lines_.encoded(std::move(rows)); }

  /// So far. An empty line is no row.
  std::size_t rows_read() const { return rows_read_; }
  std::size_t nulls() const { return nulls_; }

 private:
  /// These read the row at line_ and its identifier. False if it is blank.
  bool take_line();
  bool take_csv_row();
  /// False at the end.
  bool take_identifier();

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
  std::size_t row_line_ = 0;
  std::vector<std::string_view> identifier_;
  std::size_t next_field_ = 0;
  std::size_t rows_read_ = 0;
  std::size_t nulls_ = 0;
  bool warned_of_header_ = false;
};

}  // namespace parcurve::cli
