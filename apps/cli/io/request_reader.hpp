#pragma once

#include <optional>
#include <vector>

#include "cli/io/line_reader.hpp"
#include "parcurve/curve.hpp"
#include "parcurve/support/digits.hpp"

namespace parcurve::cli {

/// Consecutive requests of `parcurve mul`, decoded from hex.
struct RequestLines {
  struct Entry {
    std::size_t line;
    /// Why the line is no request; empty if it is one.
    std::string_view fault;
    /// The scalar and then the point lie in `bytes` from here.
    std::size_t offset = 0;
    std::size_t scalar_size = 0;
    std::size_t point_size = 0;
  };

  Request request(const Entry& entry) const {
    const ByteView both = ByteView(bytes).subspan(entry.offset);
    return {both.first(entry.scalar_size), both.subspan(entry.scalar_size, entry.point_size)};
  }

  /// Whether it has `limit` requests, or its share of the memory that `holders` batches may take.
  bool is_full(std::size_t limit, std::size_t holders = 1) const;

  std::vector<Entry> entries;
  Bytes bytes;
};

/// What a line holds before its point.
enum class ScalarField {
  /// A number in hex, unless the first ones look decimal, which throws std::runtime_error.
  number,
  hex,
  decimal,
  /// A string in hex, so of an even count of digits.
  bytes,
  /// A number that is little-endian, and as long as a point.
  reversed_bytes,
  absent,
};

/// Reads request lines as people type them and as spreadsheets save them. docs/command-line.md has the rules.
class RequestReader {
 public:
  /// `generator` stands in for G.
  RequestReader(
      Source source, ByteView generator, ScalarField scalars = ScalarField::number,
      Warn warn = [](const std::string& /*message*/) {});

  /// Up to `limit` requests, or fewer if they are very long or `paused` says that no more are coming for now.
  /// False at the end of the input. `holders` is how many batches share the limit on memory.
  bool read(RequestLines& batch, std::size_t limit, const std::function<bool()>& paused,
            std::size_t holders = 1);
  /// Whether a line, or the end, has arrived already.
  bool has_line() { return lines_.has_line(); }

 private:
  /// Where a header put the columns.
  struct Layout {
    char separator;
    std::size_t scalar;
    std::size_t point;
    std::size_t columns;
  };

  struct EmptyRow {
    std::size_t line;
    /// It has only tabs, so it is a blank line unless the next request has one.
    bool needs_tabs;
  };

  void take(Line line, RequestLines& batch);
  bool take_other_line(const Line& line, RequestLines& batch);
  void fail_empty_rows(RequestLines& batch);
  void end_preamble(std::size_t header_line, RequestLines& batch);
  bool take_header(std::string_view text);
  std::string_view decode_scalar(std::string_view field, RequestLines::Entry& entry, Bytes& bytes);
  std::string_view decode(std::string_view text, RequestLines::Entry& entry, Bytes& bytes);

  LineReader lines_;
  ByteView generator_;
  ScalarField scalars_;
  bool with_scalars_;
  support::DecimalSigns decimal_signs_;
  std::size_t first_request_line_ = 0;
  Warn warn_;
  /// No request has come yet, so what was read may still turn out to be a title above a header.
  bool in_preamble_ = true;
  std::optional<Layout> layout_;
  std::vector<std::string_view> fields_;
  /// The last request or header had a tab, so a line of tabs is a row of empty cells.
  bool has_tabs_ = false;
  /// The lines of the latest rows whose cells are all empty. They fail once a request follows. A spreadsheet
  /// leaves such rows below its data, where they take no answer's place.
  std::vector<EmptyRow> empty_rows_;
};

}  // namespace parcurve::cli
