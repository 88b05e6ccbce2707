#include "protocol/psi/identifiers/phone_numbers.hpp"

#include "parcurve/support/option_names.hpp"
#include "parcurve/support/text.hpp"
#include "protocol/psi/identifiers/dates.hpp"
#include "protocol/psi/identifiers/spellings.hpp"

namespace parcurve::detail {
namespace {

/// E.164 allows 15 digits. Fewer than 7 make a postcode, sooner than a telephone number.
constexpr std::size_t least_digits = 7;
constexpr std::size_t most_digits = 15;
/// Every number under the code 1 has as many.
constexpr std::size_t north_american_digits = 11;

/// Apart from these and 1 and 7, a country code has three digits.
constexpr std::string_view short_codes =
    "20 27 30 31 32 33 34 36 39 40 41 43 44 45 46 47 48 49 51 52 53 54 55 56 57 58 60 61 62 63 64 65 66 81 "
    "82 84 86 90 91 92 93 94 95 98";
/// Under these, a number may start with 0. Elsewhere that 0 is dialled only from within the country.
constexpr std::array<std::string_view, 9> codes_before_a_zero{"39",  "225", "229", "241", "242",
                                                              "378", "379", "800", "808"};

std::string_view country_code(std::string_view digits) {
  if (digits[0] == '1' || digits[0] == '7') return digits.substr(0, 1);
  return digits.substr(0, short_codes.find(digits.substr(0, 2)) != std::string_view::npos ? 2 : 3);
}

}  // namespace

std::optional<std::string_view> PhoneReader::operator()(std::string_view text, bool is_expected) {
  if (text.find('@') != text.npos || looks_rounded(text) || is_iso_date(text) || looks_like_a_date(text))
    return std::nullopt;
  if (equal_ignoring_case(text.substr(0, 4), "tel:")) text.remove_prefix(4);
  // A spreadsheet marks text with an apostrophe.
  text.remove_prefix(std::min(text.find_first_not_of(" '("), text.size()));
  const bool has_plus = text.starts_with('+');
  const bool has_code = has_plus || text.starts_with("00");
  text.remove_prefix(has_plus ? 1 : has_code ? 2 : 0);
  const bool is_bare = text.find_first_not_of("0123456789 -./()") == text.npos;
  number_.assign(1, '+');
  std::ranges::copy_if(text, std::back_inserter(number_), is_digit);
  const auto digits = [&] { return std::string_view(number_.data(), number_.size()).substr(1); };

  const bool is_long = digits().size() >= least_digits;
  if (has_code && is_bare && is_long && digits()[0] != '0') {
    const std::string_view code = country_code(digits());
    if (digits()[code.size()] == '0' && std::ranges::count(codes_before_a_zero, code) == 0)
      number_.erase(number_.begin() + 1 + std::ssize(code));
    if (digits()[0] == '1' ? digits().size() == north_american_digits : digits().size() <= most_digits)
      return std::string_view(number_.data(), number_.size());
  }
  const bool is_a_number = has_plus || (is_long && text.find('+') != text.npos) ||
                           (is_expected ? is_long || (is_bare && !digits().empty()) : is_long && is_bare);
  if (!is_a_number) return std::nullopt;
  throw OptionError(
      has_code || !is_bare
          ? "the identifier is not just one whole telephone number, as `phone` needs: it may have a label or "
            "an extension; mend it, or name it in `null=`"
          : "the number has no country code, which `phone` needs; write it with + or 00 and the code");
}

}  // namespace parcurve::detail
