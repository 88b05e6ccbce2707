#pragma once

#include "parcurve/group/point_table.hpp"
#include "parcurve/support/secret.hpp"

namespace parcurve::detail {

/// Recoded scalars, a byte a digit, in the order in which a batch reads them. A scalar that all requests
/// share is recoded and stored once.
class DigitTable {
 public:
  DigitTable(std::size_t places, std::size_t scalars) : scalars_(scalars), bytes_(places * scalars) {}

  /// The packed digits of one place.
  std::uint8_t* row(std::size_t place) { return &bytes_[place * scalars_]; }
  void set(std::size_t place, std::size_t scalar, TableDigit digit) {
    bytes_[place * scalars_ + scalar] = packed(digit);
  }
  DigitRow operator[](std::size_t place) const {
    return {std::span(bytes_).subspan(place * scalars_, scalars_)};
  }

 private:
  std::size_t scalars_;
  SecretVector<std::uint8_t> bytes_;
};

}  // namespace parcurve::detail
