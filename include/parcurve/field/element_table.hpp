#pragma once

#include <array>

#include "parcurve/field/field.hpp"
#include "parcurve/support/secret.hpp"

namespace parcurve::detail {

/// For each lane, twice an index, plus one if the digit is negative.
template <class F>
using TableDigits = std::array<std::uint8_t, F::lanes>;

/// Rows of field elements, read at a secret index by touching every entry of the row.
template <class F>
class ElementTable {
 public:
  /// Whether it has `scan_signed`, which also negates the lanes whose digit is negative. Such a table
  /// also has `pick`, for a row of four elements whose 32 lanes are the entries for every lane.
  static constexpr bool scans_signed = false;

  /// The field must outlive the table.
  ElementTable(const F& f, std::size_t rows, std::size_t entries)
      : f_(f), entries_(entries), elements_(rows * entries) {}

  void store(std::size_t row, std::size_t entry, const ElementOf<F>& a) {
    elements_[row * entries_ + entry] = a;
  }

  void scan(std::size_t row, const TableDigits<F>& digits, ElementOf<F>& out) const {
    std::array<std::uint32_t, F::lanes> index;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) index[lane] = digits[lane] >> 1;
    if constexpr (fast_paths<F>.scan) {
      return f_.scan(std::span(elements_).subspan(row * entries_, entries_), index, out);
    }
    out = scan_values([&](std::size_t entry) -> auto& { return elements_[row * entries_ + entry]; }, entries_,
                      [&](auto is_wanted, ElementOf<F>& target, const ElementOf<F>& source) {
                        const auto bit = [&](std::size_t lane) { return is_wanted(index[lane]); };
                        assign_if(f_, ChoiceOf<F>::from_lanes(bit), target, source);
                      });
  }

 private:
  const F& f_;
  std::size_t entries_;
  SecretVector<ElementOf<F>> elements_;
};

}  // namespace parcurve::detail
