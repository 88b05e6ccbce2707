#pragma once

#include <string_view>
#include "parcurve/support/text.hpp"

/// Recognises the values that two exports often spell differently. Each takes text that is trimmed.
namespace parcurve::detail {

bool is_all_digits(std::string_view text);

/// 1001 for 1001.0, which is how pandas writes a column of whole numbers that has a gap. Other text is
/// unchanged.
std::string_view without_zero_fraction(std::string_view text);

/// A number that went through a float, such as 4.47911E+11.
bool looks_rounded(std::string_view text);
/// Digits with spaces or punctuation among them, such as a telephone number or 1,001. An IPv4 address is not
/// one.
bool looks_punctuated(std::string_view text);
/// A key or code in which case may matter, such as 001A0000006Vm9r or base64.
bool looks_like_a_token(std::string_view text);
/// It has U+FFFD, or UTF-8 that was read as Windows-1252.
bool looks_misdecoded(std::string_view text);
bool has_control_character(std::string_view text);

}  // namespace parcurve::detail
