#include "protocol/psi/identifiers/identifier_digests.hpp"

#include "protocol/psi/psi_file.hpp"

namespace parcurve::detail {
namespace {

std::size_t checked_columns(std::size_t columns) {
  if (columns == 0 || columns > max_psi_columns)
    throw std::invalid_argument("an identifier has from 1 to " + std::to_string(max_psi_columns) +
                                " columns");
  return columns;
}

}  // namespace

IdentifierDigests::IdentifierDigests(const psi::Identifiers& identifiers, const psi::MaskOptions& how,
                                     NormalForm::Use use)
    : identifiers_(identifiers),
      columns_(checked_columns(how.columns)),
      normal_form_(how, use),
      keeps_gaps_(std::ranges::count(how.keep, "") != 0),
      refuses_gaps_(!keeps_gaps_ && use == NormalForm::Use::masking),
      contents_(columns_) {}

bool IdentifierDigests::next() {
  using Field = NormalForm::Field;
  std::size_t filled = 0;
  Field::Kind gap = Field::value;
  // A fault does not count if a later field leaves the identifier out.
  std::string fault;
  for (std::size_t column = 0; column < columns_; ++column) {
    const std::optional<std::string_view> given = identifiers_();
    if (!given && column == 0) return false;
    if (!given) throw std::invalid_argument("the last identifier has fewer fields than the others");
    try {
      const Field field = normal_form_(*given, column);
      // The lengths keep ("ab", "c") apart from ("a", "bc").
      if (columns_ > 1) hasher_.add(big_endian(field.text.size(), 8));
      hasher_.add(as_bytes(field.text));
      filled += field.text.empty() ? 0 : 1;
      contents_[column].values += field.text.empty() ? 0 : 1;
      contents_[column].dates += is_iso_date(field.text) ? 1 : 0;
      if (gap == Field::value) gap = field.kind;
    } catch (const OptionError& error) {
      if (fault.empty())
        fault = error.what() +
                (columns_ > 1 ? " (field " + std::to_string(column + 1) + " of the identifier)" : "");
    }
  }
  ++read_;
  hasher_.finish(digest_.emplace().data());
  const bool left_out = gap != Field::value && !keeps_gaps_;
  if (!left_out && !fault.empty()) refuse(fault);
  if (left_out || filled == 0) {
    digest_.reset();
    if (gap != Field::value) ++(gap == Field::null_word ? tally_.by_null : tally_.missing);
    return true;
  }
  if (filled < columns_ && refuses_gaps_)
    refuse(
        "one of the identifier's columns is empty, and would match an empty one on the other side; `null=''` "
        "leaves such rows out, and `keep=''` takes them");
  ++tally_.used;
  return true;
}

std::optional<std::uint8_t> IdentifierDigests::date_column() const {
  // Of a single column, this would tell something of the identifiers, and not only of the table's layout.
  if (columns_ == 1 || columns_ == max_psi_columns) return std::nullopt;
  for (std::size_t column = 0; column < columns_; ++column) {
    const auto [values, dates] = contents_[column];
    if (2 * dates > values) return column + 1;
    if (dates != 0 || values == 0) return std::nullopt;
  }
  return 0;
}

}  // namespace parcurve::detail
