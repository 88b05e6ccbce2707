#include "protocol/psi/identifiers/dates.hpp"

#include <array>
#include <chrono>
#include <cstdio>
#include <ctime>

#include "parcurve/support/option_names.hpp"
#include "parcurve/support/text.hpp"
#include "protocol/psi/identifiers/spellings.hpp"

namespace parcurve::detail {
namespace {

using std::chrono::year_month_day;

constexpr std::size_t longest_date = 64;
constexpr std::size_t max_format_bytes = 1024;

/// In English, German, French and Spanish, each between spaces.
constexpr std::string_view months =
    " january february march april may june july august september october november december januar februar "
    "märz mrz mai juni juli oktober dezember janvier février mars avril juin juillet août septembre octobre "
    "novembre décembre enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre "
    "diciembre ";
/// Words that may stand among a date's three parts.
constexpr std::string_view fillers =
    " monday tuesday wednesday thursday friday saturday sunday st nd rd th er of de 年 月 日 ";

/// Whether a word is one of the list's, or its first three letters or more.
bool is_among(std::string_view word, std::string_view list) {
  for (std::size_t at = 1; at < list.size(); at = list.find(' ', at) + 1) {
    const std::string_view entry = list.substr(at, list.find(' ', at) - at);
    if (equal_ignoring_case(word, word.size() >= 3 ? entry.substr(0, word.size()) : entry)) return true;
  }
  return false;
}

/// Takes the next run of digits or of letters, after any punctuation.
std::string_view take_part(std::string_view& text) {
  constexpr std::string_view punctuation = " ,./-'";
  text.remove_prefix(std::min(text.find_first_not_of(punctuation), text.size()));
  const auto ends_it = [&](char c) {
    return is_digit(c) != is_digit(text[0]) || punctuation.find(c) != text.npos;
  };
  const std::string_view part(text.begin(), std::ranges::find_if(text, ends_it));
  text.remove_prefix(part.size());
  return part;
}

bool is_full_year(std::string_view number) {
  return number.size() == 4 && number >= "1800" && number < "2200";
}

/// Nothing unless the format reads all of the text as a day that exists, with its year in full.
std::optional<year_month_day> parsed(const char* text, const std::string& format, locale_t locale) {
  std::tm fields{.tm_mon = -1, .tm_year = -1900};
  const char* end = strptime_l(text, format.c_str(), &fields, locale);
  if (end == nullptr || *end != '\0' || fields.tm_year < 1000 - 1900) return std::nullopt;
  const year_month_day date = std::chrono::year(fields.tm_year + 1900) / (fields.tm_mon + 1) / fields.tm_mday;
  return date.ok() ? std::optional(date) : std::nullopt;
}

/// What the format writes for 23 November 1990.
std::string sample_of(const std::string& format, locale_t locale) {
  const std::tm day{
      .tm_mday = 23, .tm_mon = 10, .tm_year = 90, .tm_wday = 5, .tm_yday = 326, .tm_zone = "UTC"};
  std::array<char, 2 * longest_date> text{};
  return {text.data(), strftime_l(text.data(), text.size(), format.c_str(), &day, locale)};
}

bool has_short_year(const std::string& format) {
  return format.find("%y") != format.npos || format.find("%D") != format.npos ||
         format.find("%x") != format.npos;
}

}  // namespace

bool is_iso_date(std::string_view text) {
  return text.size() == 10 && text[4] == '-' && text[7] == '-' &&
         std::ranges::count_if(text, is_digit) == 8 && text.substr(5, 2) <= "12";
}

bool looks_like_a_date(std::string_view text) {
  if (text.size() < 5 || text.size() > longest_date || text.find('@') != text.npos ||
      std::ranges::count_if(text, is_digit) < 3 || is_all_digits(text))
    return false;
  const bool has_punctuation = text.find_first_of(" ./-") != text.npos;
  std::size_t names = 0;
  std::size_t short_numbers = 0;
  std::size_t years = 0;
  while (names + short_numbers + years < 3) {
    const std::string_view part = take_part(text);
    if (part.empty()) return false;
    if (is_digit(part[0])) {
      if (part.size() > 2 && !is_full_year(part)) return false;
      ++(part.size() > 2 ? years : short_numbers);
    } else if (is_among(part, months)) {
      ++names;
    } else if (!is_among(part, fillers)) {
      return false;
    }
  }
  const bool ends = text.empty() || text == "." || text == "日" || text.substr(0, 8).find(':') != text.npos;
  return ends && names <= 1 && years <= 1 && (years == 1 || has_punctuation);
}

DateReader::DateReader(std::vector<std::string> formats)
    : formats_(std::move(formats)), locale_(newlocale(LC_ALL_MASK, "C", nullptr), freelocale) {
  if (!locale_) throw std::bad_alloc();
  if (joined(formats_).size() > max_format_bytes)
    throw OptionError("`date_format=` takes at most 1,024 bytes in all");
  for (const std::string& format : formats_) {
    // Seconds since 1970 would be read in the machine's time zone.
    if (format.find("%s") != format.npos || format.find('\0') != format.npos ||
        parsed(sample_of(format, locale_.get()).c_str(), format, locale_.get()) !=
            std::chrono::year(1990) / 11 / 23)
      throw OptionError(
          "`date_format=` takes a format of strptime with a day, a month and a year, such as '%d/%m/%Y'");
  }
}

std::optional<std::string_view> DateReader::operator()(std::string_view text) {
  if (formats_.empty() || text.size() > longest_date || text.find('\0') != text.npos) return std::nullopt;
  text_.assign(text.begin(), text.end());
  text_.push_back('\0');
  std::optional<year_month_day> found;
  for (const std::string& format : formats_) {
    const auto date = parsed(text_.data(), format, locale_.get());
    if (!date) continue;
    // strptime would also read the customer numbers 199012 and 10010512 as days.
    if (is_all_digits(text) && (text.size() != sample_of(format, locale_.get()).size() ||
                                !is_full_year(std::to_string(static_cast<int>(date->year())))))
      continue;
    if (found && found != date)
      throw OptionError(
          "the formats read the identifier as two different dates; give only the right `date_format=`");
    if (has_short_year(format) && std::chrono::sys_days(*date) > std::chrono::system_clock::now())
      throw OptionError(
          "the year has two digits, and would lie in the future; export it in full, and give %Y in "
          "`date_format=`");
    found = date;
  }
  if (!found) return std::nullopt;
  date_.resize(24);
  std::snprintf(date_.data(), date_.size(), "%04d-%02u-%02u", static_cast<int>(found->year()),
                static_cast<unsigned>(found->month()), static_cast<unsigned>(found->day()));
  return date_.data();
}

}  // namespace parcurve::detail
