#pragma once

#include <array>

#include "cli/io/identifier_reader.hpp"
#include "parcurve/protocol/psi.hpp"

namespace parcurve::cli {

/// The rows that the library has read last. It may read ahead of the one that it speaks of.
class RecentRows {
 public:
  struct Row {
    std::size_t line;
    std::string text;
  };

  /// Unless `with_text`, it keeps only their lines.
  RecentRows(IdentifierReader& from, bool with_text) : reader(from), with_text_(with_text) {}

  std::optional<std::string_view> next_field() {
    const auto field = reader.next();
    if (field && fields_left_-- == 0) {
      fields_left_ = reader.columns() - 1;
      Row& row = rows_[count_++ % rows_.size()];
      row.line = reader.line();
      if (with_text_) row.text = reader.row();
    }
    return field;
  }
  /// By the identifier's place, from 0.
  const Row& operator[](std::size_t index) const { return rows_[index % rows_.size()]; }

  IdentifierReader& reader;

 private:
  bool with_text_;
  std::array<Row, psi::max_read_ahead> rows_{};
  std::size_t count_ = 0;
  std::size_t fields_left_ = 0;
};

}  // namespace parcurve::cli
