#pragma once

#include <optional>
#include <string_view>

#include "parcurve/support/bytes.hpp"

namespace parcurve::detail {

/// Reads telephone numbers that have a country code, however they are punctuated.
class PhoneReader {
 public:
  /// The number as + and digits, valid until the next call, or nothing if the text is another kind of value.
  /// Throws OptionError if it is a number that cannot be read so. Where the column may hold something else,
  /// such as a postcode or a street, less is taken for a number.
  std::optional<std::string_view> operator()(std::string_view text, bool is_expected);

 private:
  SecretVector<char> number_;
};

}  // namespace parcurve::detail
