#include "protocol/psi/identifiers/old_text_cleaner.hpp"

#include <utf8proc.h>

#include "protocol/psi/identifiers/text_cleaner.hpp"

namespace parcurve::detail {
namespace {

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\r", "\xc2\xa0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

}  // namespace

OldTextCleaner::OldTextCleaner(const psi::MaskOptions& how) : how_(how) {
  if (how.lower_case) unicode_ = std::locale("C.UTF-8");
}

std::string_view OldTextCleaner::operator()(std::string_view text) {
  if (how_.trim) text = trimmed(text);
  if (how_.nfc) text = normalised(text);
  if (!how_.lower_case || text.empty()) return text;
  text = lower_cased(text);
  // A small letter may compose with a mark where its capital does not, as j does with a caron.
  return how_.nfc ? normalised(text) : text;
}

std::string_view OldTextCleaner::lower_cased(std::string_view text) {
  const auto& utf8 = std::use_facet<std::codecvt<wchar_t, char, std::mbstate_t>>(unicode_);
  wide_.resize(text.size());
  lower_.resize(4 * text.size());
  std::mbstate_t state{};
  const char* read = nullptr;
  wchar_t* end = nullptr;
  if (utf8.in(state, text.data(), text.data() + text.size(), read, wide_.data(), wide_.data() + wide_.size(),
              end) != std::codecvt_base::ok ||
      std::mbsinit(&state) == 0) {
    // The second test finds a last character that is cut short.
    refuse_encoding();
  }
  std::use_facet<std::ctype<wchar_t>>(unicode_).tolower(wide_.data(), end);
  const wchar_t* converted = nullptr;
  char* written = nullptr;
  utf8.out(state, wide_.data(), end, converted, lower_.data(), lower_.data() + lower_.size(), written);
  return {lower_.data(), written};
}

std::string_view OldTextCleaner::normalised(std::string_view text) {
  const ByteView bytes = as_bytes(text);
  if (std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte < 0x80; })) return text;
  require_normalisable(text);
  // These are the two steps of utf8proc_map, whose own buffer would not be wiped. No character decomposes
  // into more than two for each of its bytes.
  constexpr auto nfc = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  normal_.resize(2 * bytes.size() + 1);
  utf8proc_ssize_t size =
      utf8proc_decompose(bytes.data(), std::ssize(bytes), normal_.data(), std::ssize(normal_), nfc);
  if (size < 0 || size >= std::ssize(normal_) || (size = utf8proc_reencode(normal_.data(), size, nfc)) < 0)
    throw OptionError("an identifier cannot be normalised");
  return {reinterpret_cast<const char*>(normal_.data()), static_cast<std::size_t>(size)};
}

}  // namespace parcurve::detail
