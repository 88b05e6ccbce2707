#include "cli/io/csv_row.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace parcurve::cli {

CsvRow::CsvRow(char separator, bool padded) : separator_(separator) {
  // Outside its strict mode, libcsv would read on through separators and rows after a stray closing quote.
  csv_init(&parser_, CSV_STRICT | CSV_REPALL_NL);
  csv_set_delim(&parser_, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser_, std::size_t{1} << 16);
  if (!padded) csv_set_space_func(&parser_, [](unsigned char /*c*/) { return 0; });
}

std::size_t CsvRow::parse(std::string_view text) {
  const auto on_field = [](void* content, std::size_t size, void* self) {
    auto& row = *static_cast<CsvRow*>(self);
    if (size != 0) row.text_.append(static_cast<const char*>(content), size);
    row.fields_.push_back({static_cast<std::uint32_t>(row.text_.size()), false});
  };
  const auto on_row = [](int /*ending*/, void* self) { static_cast<CsvRow*>(self)->ended_ = true; };
  const std::size_t taken = csv_parse(&parser_, text.data(), text.size(), on_field, on_row, this);
  if (taken != text.size() && csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
  return taken;
}

bool CsvRow::feed(std::string_view line) {
  if (std::exchange(ended_, false)) {
    text_.clear();
    fields_.clear();
  }
  while (!line.empty()) {
    line.remove_prefix(parse(line));
    if (line.empty()) break;
    // The parser ends the field where it stopped, and the rest is put after it.
    const std::size_t end = line.find(separator_);
    parse(end == std::string_view::npos ? std::string_view("\n") : line.substr(end, 1));
    text_ += line.substr(0, end);
    fields_.back() = {static_cast<std::uint32_t>(text_.size()), true};
    if (ended_) return true;
    line.remove_prefix(end + 1);
  }
  parse("\n");
  return ended_;
}

std::string_view CsvRow::operator[](std::size_t i) const {
  const std::size_t begin = i == 0 ? 0 : fields_[i - 1].end;
  return std::string_view(text_).substr(begin, fields_[i].end - begin);
}

bool CsvRow::has_stray_quote() const {
  return std::ranges::any_of(fields_, [](const Field& field) { return field.stray; });
}

}  // namespace parcurve::cli
