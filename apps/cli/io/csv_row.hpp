#pragma once

#include <csv.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace parcurve::cli {

inline constexpr std::size_t max_row_bytes = std::size_t{1} << 20;

/// One row of CSV after another, by libcsv. It is fed a line at a time, so that each row's text is known.
///
/// A quote is *stray* inside a field that does not start with one, or where it closes a field that then goes
/// on. The rest of such a field is plain text, as it is to Excel and to Python's csv module.
class CsvRow {
 public:
  /// With `padded`, spaces around a field are layout and not content.
  CsvRow(char separator, bool padded);
  CsvRow(const CsvRow&) = delete;
  CsvRow& operator=(const CsvRow&) = delete;
  ~CsvRow() { csv_free(&parser_); }

  /// Takes a line without its ending, and says whether it ends a row. The next line then starts a new one.
  bool feed(std::string_view line);

  std::size_t size() const { return fields_.size(); }
  std::string_view operator[](std::size_t i) const;
  bool has_stray_quote(std::size_t i) const { return fields_[i].stray; }
  bool has_stray_quote() const;

 private:
  struct Field {
    std::uint32_t end;
    bool stray;
  };

  /// How much of the text it takes before a stray quote.
  std::size_t parse(std::string_view text);

  csv_parser parser_{};
  char separator_;
  std::string text_;
  std::vector<Field> fields_;
  bool ended_ = false;
};

}  // namespace parcurve::cli
