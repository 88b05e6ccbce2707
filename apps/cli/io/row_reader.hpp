#pragma once

#include <optional>
#include <vector>

#include <array>
#include "cli/io/line_reader.hpp"
#include "parcurve/curve.hpp"
#include "parcurve/support/digits.hpp"

namespace parcurve::cli {

/// Consecutive requests, one for each line, decoded from hex.
struct RequestLines {
  static constexpr std::size_t max_fields = 3;

  struct Entry {
    std::size_t line;
    /// Why the line is no request; empty if it is one. It lives as long as the reader.
    std::string_view fault;
    /// Its fields lie in `bytes` from here, back to back.
    std::size_t offset = 0;
    std::array<std::size_t, max_fields> sizes{};
  };

  ByteView field(const Entry& entry, std::size_t which) const {
    std::size_t start = entry.offset;
    for (std::size_t i = 0; i < which; ++i) start += entry.sizes[i];
    return ByteView(bytes).subspan(start, entry.sizes[which]);
  }
  /// For `mul`.
  Request request(const Entry& entry) const { return {field(entry, 0), field(entry, 1)}; }

  /// Whether it has `limit` requests, or its share of the memory that `holders` batches may take.
  bool is_full(std::size_t limit, std::size_t holders = 1) const;

  std::vector<Entry> entries;
  Bytes bytes;
};

/// Reads request lines as people type them and as spreadsheets save them. docs/command-line.md has the rules.
/// A derived class says what the fields mean.
class RowReader {
 public:
  virtual ~RowReader() = default;

  /// Up to `limit` requests, or fewer if they are very long or `paused` says that no more are coming for now.
  /// False at the end of the input. `holders` is how many batches share the limit on memory.
  bool read(RequestLines& batch, std::size_t limit, const std::function<bool()>& paused,
            std::size_t holders = 1);
  /// Whether a line, or the end, has arrived already.
  bool has_line() { return lines_.has_line(); }

 protected:
  /// What a header may call one column. If it has several of these, the first here counts.
  using Names = std::vector<std::string_view>;

  /// `expected` is the fault of a line with too few fields or too many.
  RowReader(Source source, std::vector<Names> columns, std::string_view expected, Warn warn,
            std::size_t line_limit = max_line_bytes);

  struct Hex {
    /// Without any 0x.
    std::string_view digits;
    /// In bytes, or 0 if the field is not hex.
    std::size_t size;
    /// If it is not: what to change, where that is known.
    std::string_view advice;
  };
  static Hex append_hex(std::string_view field, Bytes& bytes);
  /// Whether no request has come yet, so that a line that is none may have been meant as a header.
  bool is_at_the_start() const { return in_preamble_; }

  /// Whether a line after the first request may be a new header. If not, it can only repeat the header.
  bool takes_new_headers = true;
  /// Whether two separators in a row may have an empty field between them, where a line is otherwise too
  /// short.
  bool takes_empty_cells = false;

 private:
  /// Appends the fields, which are in the columns' order, and sets their sizes. Gives the fault, if there is
  /// one.
  virtual std::string_view decode(std::span<const std::string_view> fields, RequestLines::Entry& entry,
                                  Bytes& bytes) = 0;
  /// May throw, before a batch is handed over.
  virtual void check_so_far() const {}

  /// Where a header put the columns.
  struct Layout {
    char separator;
    std::vector<std::size_t> places;
    std::size_t columns;

    bool operator==(const Layout&) const = default;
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
  std::string_view decode_line(std::string_view text, RequestLines::Entry& entry, Bytes& bytes);

  LineReader lines_;
  std::vector<Names> columns_;
  std::string_view expected_;
  std::string too_long_;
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
