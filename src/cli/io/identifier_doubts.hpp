#pragma once

#include <utility>
#include <vector>

#include "cli/io/line_reader.hpp"

namespace parcurve::cli {

/// Watches for identifiers that are read as they are, but will likely miss or match by mistake. A warning
/// names a line and a count, and never an identifier other than a word for null.
class IdentifierDoubts {
 public:
  /// `whole_lines` if no column was named; `spaces_count` unless they are known to be trimmed.
  IdentifierDoubts(bool whole_lines, bool spaces_count, Warn warn)
      : whole_lines_(whole_lines), spaces_count_(spaces_count), warn_(std::move(warn)) {}

  void look_at(std::span<const std::string_view> fields, std::size_t line);
  /// Gives the warnings that need a count.
  void finish() const;

 private:
  struct Tally {
    std::size_t count = 0;
    std::size_t first_line = 0;
    std::size_t last_line = 0;

    /// Whether this is the first. An identifier counts once, however many of its fields are added.
    bool add(std::size_t line) {
      if (count == 0) first_line = line;
      return std::exchange(last_line, line) != line && ++count == 1;
    }
  };

  void look_at_field(std::string_view field, std::size_t line);

  bool whole_lines_;
  bool spaces_count_;
  Warn warn_;
  std::size_t seen_ = 0;
  Tally not_utf8_, nulls_, rows_, spaced_, rounded_, floats_, controls_, invisible_, gaps_;
  std::vector<std::string> null_words_;
};

}  // namespace parcurve::cli
