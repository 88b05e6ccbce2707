#pragma once

#include <string>
#include <string_view>

/// What a column's name says of its values.
namespace parcurve::detail {

/// Such as "dob" or "Date of birth".
bool names_a_date(std::string_view name);
/// Such as "phone" or "Mobile no".
bool names_a_phone(std::string_view name);

}  // namespace parcurve::detail
