#pragma once

#include <set>

#include "cli/io/table_signs.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {

/// The fields of identifiers, from text: one a line or, given columns' names, from CSV. Blank rows are left
/// out. What a field means is the library's affair. A fault throws std::runtime_error, naming the line and
/// never an identifier.
class IdentifierReader {
 public:
  /// The file's name, if it is known, may show that it is a table.
  IdentifierReader(Source source, TableOptions options, const std::filesystem::path& file = {});

  /// The next field, of the same identifier until it has given one for each column.
  std::optional<std::string_view> next();
  std::size_t columns() const { return identifier_.size(); }
  /// 0 for a list.
  std::size_t header_line() const { return header_.line; }
  /// Where the last identifier's row starts.
  std::size_t line() const { return row_line_; }
  /// The last identifier's row as it was written, ending in a line feed. Before the first, it is any
  /// byte-order mark and header.
  const std::string& row() const { return row_; }
  /// Rows, in the input's encoding.
  std::string encoded(std::string rows) { return lines_.encoded(std::move(rows)); }

  /// So far. An empty line is no row.
  std::size_t rows_read() const { return rows_read_; }

 private:
  void start_list(const std::filesystem::path& file);
  void start_table();
  /// These read the row at line_ and its identifier. False if it has none.
  bool take_line();
  bool take_csv_row();
  bool is_the_header_again() const;
  void follow_shapes();
  /// False at the end.
  bool take_identifier();

  TableOptions options_;
  TableLines lines_;
  CsvHeader header_{};
  std::set<std::string, support::LessIgnoringCase> header_names_;
  std::optional<CsvRow> fields_;
  /// The first that has not been read.
  std::size_t line_ = 1;
  std::string row_;
  std::size_t row_line_ = 0;
  std::vector<std::string_view> identifier_;
  /// That of the last identifier that was not blank.
  Shape last_shape_ = Shape::blank;
  /// Where the last row, on that line, had the column's name, if it had.
  std::size_t name_place_ = SIZE_MAX;
  std::size_t name_line_ = 0;
  std::size_t next_field_ = 0;
  std::size_t rows_read_ = 0;
};

}  // namespace parcurve::cli
