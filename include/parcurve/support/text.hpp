#pragma once

#include <algorithm>
#include <string>
#include <string_view>

/// Small helpers that the library shares with the programs that are built on it. This file has those for
/// text.
namespace parcurve::support {

/// ASCII letters only, whatever the locale.
inline char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_case(c);
  return lower;
}

inline bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return lower_case(x) == lower_case(y); });
}

struct LessIgnoringCase {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const {
    return std::ranges::lexicographical_compare(a, b,
                                                [](char x, char y) { return lower_case(x) < lower_case(y); });
  }
};

/// Without the spaces and tabs around it.
inline std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

/// The size of the UTF-8 character that starts the text, or 0 if none does (RFC 3629, section 4).
inline std::size_t character_size(std::string_view text) {
  const auto within = [&](std::size_t i, int least, int most) {
    return i < text.size() && static_cast<unsigned char>(text[i]) >= least &&
           static_cast<unsigned char>(text[i]) <= most;
  };
  if (within(0, 0, 0x7f)) return 1;
  if (!within(0, 0xc2, 0xf4)) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  const bool valid = within(1,
                            lead == 0xe0   ? 0xa0
                            : lead == 0xf0 ? 0x90
                                           : 0x80,
                            lead == 0xed   ? 0x9f
                            : lead == 0xf4 ? 0x8f
                                           : 0xbf) &&
                     (size < 3 || within(2, 0x80, 0xbf)) && (size < 4 || within(3, 0x80, 0xbf));
  return valid ? size : 0;
}

inline bool is_utf8(std::string_view text) {
  for (std::size_t size = 1; size != 0; text.remove_prefix(size)) size = character_size(text);
  return text.empty();
}

/// Whether a character, or a byte that is none, is a C0 or C1 control, or breaks or reorders a line.
inline bool is_control(std::string_view c) {
  const auto within = [&](std::string_view least, std::string_view most) { return c >= least && c <= most; };
  return c < " " || within("\x7f", "\x9f") || within("\xc2\x80", "\xc2\x9f") ||
         // NOLINTNEXTLINE(misc-misleading-bidirectional)
         within("\xe2\x80\xa8", "\xe2\x80\xae") || within("\xe2\x81\xa6", "\xe2\x81\xa9");
}

/// A user's text for a message: cut short, with no control characters for a terminal to act on.
inline std::string printable(std::string_view text, std::size_t limit = 80) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view c = text.substr(at, std::max<std::size_t>(character_size(text.substr(at)), 1));
    at += c.size();
    if (at > limit) return shown + "...";
    shown += is_control(c) ? "?" : c;
  }
  return shown;
}

/// The ASCII words of a name in lower case, each between spaces: " birth date " for "BirthDate" or
/// "birth_date".
inline std::string spaced_words(std::string_view name) {
  std::string words = " ";
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = lower_case(name[i]);
    // A capital after a small letter starts a word.
    if (i > 0 && c != name[i] && name[i - 1] >= 'a') words += ' ';
    words += c >= 'a' && c <= 'z' ? c : ' ';
  }
  return words + ' ';
}

/// Such as "1 row" and "2 rows".
inline std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

template <class Range>
std::string joined(const Range& items, std::string_view separator = ", ") {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(item);
  return text;
}

}  // namespace parcurve::support

namespace parcurve::detail {
using namespace support;
}
