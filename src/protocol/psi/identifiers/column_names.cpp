#include "protocol/psi/identifiers/column_names.hpp"

#include "parcurve/support/text.hpp"

namespace parcurve::detail {
namespace {

bool has_any(std::string_view words, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return words.find(part) != words.npos; });
}

}  // namespace

bool names_a_date(std::string_view name) {
  const std::string words = spaced_words(name);
  return words == " birth " ||
         has_any(words, {" date ", " dob ", " born ", " birthdate ", " birthday ", " dateofbirth ", "datum ",
                         " geburtstag ", " naissance ", " fecha "});
}

bool names_a_phone(std::string_view name) {
  return has_any(spaced_words(name), {"phone", "mobil", " tel ", " telefon", " cell ", " msisdn ", " fax "});
}

}  // namespace parcurve::detail
