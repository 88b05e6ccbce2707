#include "cli/io/identifier_doubts.hpp"

#include <array>

#include "cli/io/csv_header.hpp"
#include "support/null_words.hpp"
#include "support/text.hpp"

namespace parcurve::cli {
namespace {

constexpr std::size_t max_null_words_shown = 8;

bool looks_null(std::string_view text) {
  return std::ranges::any_of(detail::null_words,
                             [&](std::string_view word) { return detail::equal_ignoring_case(text, word); });
}

bool looks_like_a_row(std::string_view line) {
  return line.find_first_of(usual_separators) != std::string_view::npos ||
         (line.size() > 1 && line.starts_with('"') && line.ends_with('"'));
}

/// As 4.47911E+11, which is what Excel leaves of a telephone number.
bool looks_rounded(std::string_view text) {
  return text.find("E+") != std::string_view::npos &&
         text.find_first_not_of("0123456789.,E+") == std::string_view::npos;
}

/// As 1001.0, which is what pandas writes for an integer if the column has a gap.
bool looks_like_a_float(std::string_view text) {
  return text.size() > 2 && text.ends_with(".0") && text.find_first_not_of("0123456789") == text.size() - 2;
}

bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n'; });
}

/// A no-break space, a zero-width space or a direction mark at one end, as copying from a page leaves.
bool has_invisible_end(std::string_view text) {
  constexpr std::array<std::string_view, 6> marks{"\xc2\xa0",     "\xe2\x80\x8b", "\xe2\x80\x8e",
                                                  "\xe2\x80\x8f", "\xe2\x80\xac", "\xe2\x80\xaf"};
  return std::ranges::any_of(
      marks, [&](std::string_view mark) { return text.starts_with(mark) || text.ends_with(mark); });
}

}  // namespace

void IdentifierDoubts::look_at(std::span<const std::string_view> fields, std::size_t line) {
  ++seen_;
  for (const std::string_view field : fields) look_at_field(field, line);
  const auto empty = std::ranges::count(fields, "", detail::without_spaces);
  if (empty != 0 && empty != std::ssize(fields)) gaps_.add(line);
}

void IdentifierDoubts::look_at_field(std::string_view field, std::size_t line) {
  // This one comes at once, since lower-casing will refuse the identifier.
  if (!detail::is_utf8(field) && not_utf8_.add(line)) {
    warn_(at_line(line,
                  "the identifier is not UTF-8, so it is compared by its bytes; if the file has another "
                  "encoding, give --encoding, such as windows-1252"));
  }
  const std::string_view bare = detail::without_spaces(field);
  if (looks_null(bare)) {
    nulls_.add(line);
    const std::string option = "--null '" + std::string(bare) + "'";
    if (null_words_.size() < max_null_words_shown && std::ranges::count(null_words_, option) == 0)
      null_words_.push_back(option);
  }
  if (whole_lines_ && looks_like_a_row(field)) rows_.add(line);
  if (spaces_count_ && bare.size() != field.size()) spaced_.add(line);
  if (looks_rounded(bare)) rounded_.add(line);
  if (looks_like_a_float(bare)) floats_.add(line);
  if (has_control_character(field)) controls_.add(line);
  if (has_invisible_end(bare)) invisible_.add(line);
}

void IdentifierDoubts::finish() const {
  const auto tell = [&](const Tally& tally, const std::string& doubt) {
    if (tally.count == 0) return;
    warn_(detail::counted(tally.count, "identifier") + ", the first on line " +
          std::to_string(tally.first_line) + ", " + doubt);
  };
  if (not_utf8_.count > 1) tell(not_utf8_, "are not UTF-8; see --encoding");
  tell(nulls_, "may stand for a missing value, which would match the other side's; " +
                   detail::joined(null_words_, " ") + " leaves those out");
  if (2 * rows_.count >= seen_)
    tell(rows_, "may be CSV: each whole line is one identifier, unless --column names a column");
  tell(spaced_, "had spaces at one end, which count unless both sides give --trim");
  tell(rounded_, "may have lost digits to a spreadsheet's E+ notation; save that column as text");
  tell(floats_,
       "ended in .0, which the other side's whole numbers will not; save that column as integers or text");
  tell(controls_,
       "had a control character, as where UTF-16 or a Ctrl-Z was added to a file; save it all in one "
       "encoding, and see --encoding");
  tell(invisible_, "had a no-break space or an invisible mark at one end, which counts");
  tell(gaps_,
       "had an empty column, which matches an empty one on the other side; --null '' leaves those out");
}

}  // namespace parcurve::cli
