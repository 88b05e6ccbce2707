#include "protocol/psi/column_names.hpp"

#include "support/text.hpp"

namespace parcurve::detail {
namespace {

bool has_any(std::string_view words, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return words.find(part) != words.npos; });
}

}  // namespace

std::string words_of(std::string_view name) {
  std::string words = " ";
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = lower_case(name[i]);
    // A capital after a small letter starts a word.
    if (i > 0 && c != name[i] && name[i - 1] >= 'a') words += ' ';
    words += c >= 'a' && c <= 'z' ? c : ' ';
  }
  return words + ' ';
}

bool names_a_date(std::string_view name) {
  const std::string words = words_of(name);
  return words == " birth " ||
         has_any(words, {" date ", " dob ", " born ", " birthdate ", " birthday ", " dateofbirth ", "datum ",
                         " geburtstag ", " naissance ", " fecha "});
}

bool names_a_phone(std::string_view name) {
  return has_any(words_of(name), {"phone", "mobil", " tel ", " telefon", " cell ", " msisdn ", " fax "});
}

}  // namespace parcurve::detail
