#pragma once

#include <array>
#include <string_view>

namespace parcurve::detail {

/// What databases, spreadsheets, R, pandas and people write for a missing value, in some letter case.
inline constexpr std::array<std::string_view, 19> null_words{
    "null", "(null)", "<null>", "[null]",    "\\N",     "n/a",   "#n/a",    "na", "<na>", "nan",
    "nat",  "none",   "nil",    "undefined", "unknown", "#ref!", "#value!", "-",  "?"};

}  // namespace parcurve::detail
