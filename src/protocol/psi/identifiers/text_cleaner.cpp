#include "protocol/psi/identifiers/text_cleaner.hpp"

#include <utf8proc.h>

#include "parcurve/support/text.hpp"
#include "protocol/psi/identifiers/ascii_words.hpp"
#include "protocol/psi/identifiers/spellings.hpp"

namespace parcurve::detail {
namespace {

using Character = utf8proc_int32_t;

/// Putting a run of marks in order takes time that grows with its square. Unicode's stream-safe text has 30.
constexpr std::size_t max_marks_in_a_row = 256;
/// A Hangul vowel that composes with nothing. Debian 12's utf8proc drops it after a syllable.
constexpr Character lone_vowel = 0x11a7;

/// Calls take(character) for each, and throws at a byte that is not UTF-8.
template <class Take>
void for_each_character(std::string_view text, const Take& take) {
  for (ByteView rest = as_bytes(text); !rest.empty();) {
    Character c = rest[0];
    const utf8proc_ssize_t size = c < 0x80 ? 1 : utf8proc_iterate(rest.data(), std::ssize(rest), &c);
    if (size < 0) refuse_encoding();
    take(c);
    rest = rest.subspan(size);
  }
}

void append(SecretVector<char>& text, Character c) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.insert(text.end(), bytes.begin(), bytes.begin() + utf8proc_encode_char(c, bytes.data()));
}

// These sets are spelled out, so that two parties agree whatever their versions of Unicode.

constexpr bool within(Character c, Character first, Character last) { return c >= first && c <= last; }

bool is_white_space(Character c) {
  return c == ' ' || within(c, '\t', '\r') || c == 0x85 || c == 0xa0 || c == 0x1680 ||
         within(c, 0x2000, 0x200a) || within(c, 0x2028, 0x2029) || c == 0x202f || c == 0x205f || c == 0x3000;
}

/// A soft hyphen, a zero-width space, a mark of direction or a byte-order mark.
bool only_steers_layout(Character c) {
  return c == 0xad || c == 0x61c || c == 0x200b || within(c, 0x200e, 0x200f) || within(c, 0x202a, 0x202e) ||
         within(c, 0x2060, 0x206f) || c == 0xfeff;
}

/// A joiner, a filler or a variation selector, which means something only between other characters.
bool is_invisible(Character c) {
  return c == 0x34f || c == 0x180e || within(c, 0x200c, 0x200d) || c == 0x3164 || within(c, 0xfe00, 0xfe0f) ||
         c == 0xffa0;
}

/// What a word processor or an East Asian keyboard has put in an ASCII character's place.
Character plain(Character c) {
  if (within(c, 0x2018, 0x2019) || c == 0x2bc) return '\'';
  if (within(c, 0x201c, 0x201d)) return '"';
  if (within(c, 0x2010, 0x2015) || c == 0x2212) return '-';
  return within(c, 0xff01, 0xff5e) ? c - 0xff01 + '!' : c;
}

/// The text is ASCII.
void copy_in_lower_case(std::string_view text, char* out) {
  if (text.size() < 8) {
    std::ranges::transform(text, out, [](char c) { return lower_case(c); });
    return;
  }
  for_each_word(text, [&](std::size_t at, std::uint64_t word) {
    word |= bytes_within(word, 'A', 'Z') >> 2;
    std::memcpy(out + at, &word, sizeof word);
  });
}

}  // namespace

void refuse_encoding() {
  throw OptionError("the identifier is not UTF-8; decode it first, or give `exact` alone to compare bytes");
}

void require_normalisable(std::string_view text) {
  std::size_t marks = 0;
  for_each_character(text, [&](Character c) {
    const utf8proc_category_t kind = utf8proc_category(c);
    marks = kind == UTF8PROC_CATEGORY_MN || kind == UTF8PROC_CATEGORY_MC ? marks + 1 : 0;
    if (marks > max_marks_in_a_row)
      throw OptionError("the identifier has more than the limit of 256 combining marks in a row");
  });
}

std::string_view TextCleaner::tidied(std::string_view text) {
  if (!trim_) return text;
  if (!all_within(text, '!', '~')) {
    tidy_.clear();
    // What follows the last visible character is dropped at the end.
    std::size_t visible = 0;
    for_each_character(text, [&](Character c) {
      const bool space = is_white_space(c);
      if (only_steers_layout(c) || ((space || is_invisible(c)) && tidy_.empty()) ||
          (space && tidy_.back() == ' '))
        return;
      append(tidy_, space ? ' ' : exact_ ? c : plain(c));
      if (!space && !is_invisible(c)) visible = tidy_.size();
    });
    text = {tidy_.data(), visible};
  }
  return exact_ ? text : without_zero_fraction(text);
}

std::string_view TextCleaner::folded(std::string_view text) {
  if (!fold_ && !nfc_) return text;
  if (all_within(text, 0, 0x7f)) {
    if (!fold_) return text;
    folded_.resize(text.size());
    copy_in_lower_case(text, folded_.data());
    return {folded_.data(), folded_.size()};
  }
  require_normalisable(text);
  const int normalising = nfc_ ? UTF8PROC_STABLE | UTF8PROC_COMPOSE : 0;
  // Unicode's caseless match puts the marks in order before it folds, since one of them folds to a letter.
  decompose(text, normalising);
  if (fold_) decompose(encoded(), normalising | UTF8PROC_CASEFOLD);
  if (nfc_) compose();
  return encoded();
}

/// This and `compose` are the two steps of utf8proc_map, whose own buffer would not be wiped.
void TextCleaner::decompose(std::string_view text, int steps) {
  const ByteView bytes = as_bytes(text);
  // No character becomes more than two for each of its bytes.
  characters_.resize(2 * bytes.size());
  const utf8proc_ssize_t size =
      utf8proc_decompose(bytes.data(), std::ssize(bytes), characters_.data(), std::ssize(characters_),
                         static_cast<utf8proc_option_t>(steps));
  if (size < 0 || size > std::ssize(characters_)) throw OptionError("the identifier cannot be normalised");
  characters_.resize(static_cast<std::size_t>(size));
}

void TextCleaner::compose() {
  constexpr auto steps = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  auto kept = characters_.begin();
  for (auto start = kept; start != characters_.end();) {
    const auto end = std::find(start + 1, characters_.end(), lone_vowel);
    const utf8proc_ssize_t size = utf8proc_normalize_utf32(&*start, end - start, steps);
    kept = kept == start ? start + size : std::copy_n(start, size, kept);
    start = end;
  }
  characters_.erase(kept, characters_.end());
}

std::string_view TextCleaner::encoded() {
  folded_.clear();
  for (const Character c : characters_) append(folded_, c);
  return {folded_.data(), folded_.size()};
}

}  // namespace parcurve::detail
