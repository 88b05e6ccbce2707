#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace parcurve::detail {

/// ASCII letters only, whatever the locale.
inline char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_case(c);
  return lower;
}

inline bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return lower_case(x) == lower_case(y); });
}

/// A user's text for a message: cut short, with no control characters for a terminal to act on.
inline std::string printable(std::string_view text, std::size_t limit = 80) {
  std::string shown(text.substr(0, limit));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return text.size() > limit ? shown + "..." : shown;
}

template <class Range>
std::string joined(const Range& items, std::string_view separator = ", ") {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(item);
  return text;
}

}  // namespace parcurve::detail
