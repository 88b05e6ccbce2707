#pragma once

#include <clocale>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "parcurve/support/bytes.hpp"

namespace parcurve::detail {

/// Such as 1990-01-02.
bool is_iso_date(std::string_view text);
/// A day, a month and a year in any common spelling, perhaps with a time. The text is trimmed.
bool looks_like_a_date(std::string_view text);

/// Reads dates by formats of strptime, with English names whatever the process's locale.
class DateReader {
 public:
  /// Throws OptionError if a format does not give a day, a month and a year.
  explicit DateReader(std::vector<std::string> formats);

  /// The date as 1990-01-02, valid until the next call, or nothing if no format reads all of the text. Throws
  /// OptionError if the text could be two dates.
  std::optional<std::string_view> operator()(std::string_view text);

 private:
  std::vector<std::string> formats_;
  std::unique_ptr<std::remove_pointer_t<locale_t>, void (*)(locale_t)> locale_;
  SecretVector<char> text_;
  SecretVector<char> date_;
};

}  // namespace parcurve::detail
