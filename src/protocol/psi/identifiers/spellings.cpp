#include "protocol/psi/identifiers/spellings.hpp"

#include "parcurve/support/text.hpp"
#include "protocol/psi/identifiers/ascii_words.hpp"

namespace parcurve::detail {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr auto npos = std::string_view::npos;
/// 2^53. From here on, a float stands for more than one whole number.
constexpr std::string_view least_inexact = "9007199254740992";
/// More digits than this make no telephone number, date or count. A UUID may have only digits by chance.
constexpr std::ptrdiff_t most_punctuated_digits = 20;

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

std::string_view without_sign(std::string_view text) {
  return text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0);
}

/// The digits before the point of a number such as 1001.00. It is empty for any other text.
std::string_view whole_part(std::string_view text) {
  text = without_sign(text);
  if (!text.ends_with('0') || !is_digit(text[0])) return {};
  const std::size_t point = text.find_first_not_of(digits);
  const bool fits = point != npos && text[point] == '.' && text.find_first_not_of('0', point + 1) == npos;
  return fits ? text.substr(0, point) : std::string_view();
}

bool is_inexact(std::string_view whole) {
  return whole.size() > least_inexact.size() ||
         (whole.size() == least_inexact.size() && whole >= least_inexact);
}

bool is_ipv4(std::string_view text) {
  for (int part = 0; part < 4; ++part) {
    const std::string_view number = text.substr(0, part < 3 ? text.find('.') : npos);
    if (!is_all_digits(number) || number.size() > 3 || (number.size() > 1 && number[0] == '0') ||
        (number.size() == 3 && number > "255"))
      return false;
    text.remove_prefix(std::min(number.size() + 1, text.size()));
  }
  return true;
}

/// Whether a run of letters and digits mixes the cases as no name does. McDonald, JPMorgan and User123 do
/// not.
bool mixes_cases_at_random(std::string_view word) {
  if (std::ranges::none_of(word, is_lower) || std::none_of(word.begin() + 1, word.end(), is_upper))
    return false;
  // Case means nothing in long hex, even where it holds a checksum.
  if (word.size() >= 32 &&
      word.find_first_not_of("0123456789abcdefABCDEF", word.starts_with("0x") ? 2 : 0) == npos)
    return false;
  if (std::ranges::any_of(word, is_digit)) return true;
  std::size_t humps = 0;
  for (std::size_t i = 1; i < word.size(); ++i) {
    if (is_lower(word[i - 1]) && is_upper(word[i])) ++humps;
    if (humps > 0 && i > 1 && is_upper(word[i - 2]) && is_upper(word[i - 1]) && is_lower(word[i]))
      return true;
  }
  return humps >= 3;
}

}  // namespace

bool is_all_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

std::string_view without_zero_fraction(std::string_view text) {
  const std::string_view whole = whole_part(text);
  if (whole.empty() || is_inexact(whole)) return text;
  // In much of Europe, 1.000 is a thousand.
  const std::size_t point = text.find('.');
  return whole.size() <= 3 && text.size() - point == 4 ? text : text.substr(0, point);
}

bool looks_rounded(std::string_view text) {
  if (is_inexact(whole_part(text))) return true;
  text = without_sign(text);
  if (text.empty() || !is_digit(text[0])) return false;
  const std::size_t e = text.find_first_not_of("0123456789.,");
  if (e == npos || (text[e] != 'e' && text[e] != 'E')) return false;
  const std::string_view exponent = text.substr(e + 1);
  // With neither a point nor a sign, 12e45 is more likely hex.
  return is_all_digits(without_sign(exponent)) &&
         !(is_all_digits(text.substr(0, e)) && is_all_digits(exponent));
}

bool looks_punctuated(std::string_view text) {
  if (is_all_digits(without_sign(text)) || text.find_first_not_of("0123456789 +-.,/()'=\"") != npos)
    return false;
  const auto count = std::ranges::count_if(text, is_digit);
  return count > 0 && count <= most_punctuated_digits && !is_ipv4(text);
}

bool looks_like_a_token(std::string_view text) {
  if (text.size() < 5 || text.find('@') != npos || std::ranges::none_of(text, is_upper) ||
      !all_within(text, '!', '~'))
    return false;
  if (text.ends_with('=') && std::ranges::any_of(text, is_lower)) return true;
  const auto is_of_a_word = [](char c) { return is_digit(c) || is_upper(c) || is_lower(c); };
  for (auto start = text.begin(); (start = std::find_if(start, text.end(), is_of_a_word)) != text.end();) {
    const auto end = std::find_if_not(start, text.end(), is_of_a_word);
    if (mixes_cases_at_random({start, end})) return true;
    start = end;
  }
  return false;
}

bool looks_misdecoded(std::string_view text) {
  if (all_within(text, 0, 0x7f)) return false;
  // Windows-1252 shows a byte that continues a character as U+0080 to U+00BF, or as one of these.
  constexpr std::string_view continuing = "€‚ƒ„…†‡ˆ‰Š‹ŒŽ•˜™š›œžŸ";
  // It shows the first byte of a Latin, Greek or Cyrillic letter as one of these.
  constexpr std::string_view starting = "ÂÃÄÅÎÏÐÑ";
  for (std::size_t at = text.find('\xc3'); at != npos && at + 2 < text.size();
       at = text.find('\xc3', at + 1)) {
    const std::string_view next = text.substr(at + 2, character_size(text.substr(at + 2)));
    if (next.size() > 1 && starting.find(text.substr(at, 2)) != npos &&
        (next[0] == '\xc2' || continuing.find(next) != npos))
      return true;
  }
  return text.find("\xef\xbf\xbd") != npos || text.find("â€") != npos;
}

bool has_control_character(std::string_view text) {
  if (all_within(text, ' ', '~')) return false;
  const auto is_c1 = [](unsigned char a, unsigned char b) { return a == 0xc2 && b < 0xa0; };
  return std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }) ||
         std::ranges::adjacent_find(text, is_c1) != text.end();
}

}  // namespace parcurve::detail
