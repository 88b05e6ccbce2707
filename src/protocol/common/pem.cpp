#include "protocol/common/pem.hpp"

#include <optional>
#include <utility>

#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {
namespace {

constexpr std::size_t bytes_a_line = 48;

std::string boundary(std::string_view side, std::string_view label) {
  return "-----" + std::string(side) + ' ' + std::string(label) + "-----";
}

/// libcrypto drops what follows a carriage return.
std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line.substr(0, line.find('\r'));
}

/// Without a byte-order mark, or spaces at either end.
std::string_view bare(std::string_view line) {
  if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
  while (line.starts_with(' ')) line.remove_prefix(1);
  while (line.ends_with(' ')) line.remove_suffix(1);
  return line;
}

/// As in libcrypto, a hyphen ends the digits.
std::optional<Bytes> from_base64(ByteView digits) {
  digits = digits.first(std::min(digits.size(), as_text(digits).find('-')));
  const std::size_t padding = digits.size() - std::min(digits.size(), as_text(digits).find('='));
  Bytes bytes(digits.size() / 4 * 3);
  if (digits.empty() || digits.size() % 4 != 0 || padding > 2 || (padding != 0 && digits.back() != '=') ||
      EVP_DecodeBlock(bytes.data(), digits.data(), static_cast<int>(digits.size())) <
          static_cast<int>(bytes.size() - padding))
    return std::nullopt;
  bytes.resize(bytes.size() - padding);
  return bytes;
}

/// Takes the lines after a BEGIN line, up to its END line.
std::optional<PemBlock> take_block(std::string_view label, std::string_view& text) {
  const std::string end = boundary("END", label);
  bool encrypted = false;
  bool has_headers = false;
  std::optional<std::size_t> empty_line;
  std::string cipher;
  Bytes digits;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (bare(line) == end) {
      auto content = from_base64(digits);
      // To libcrypto, whatever is above an empty line is a header.
      if (!content && empty_line) content = from_base64(ByteView(digits).subspan(*empty_line));
      if (!content) break;
      return PemBlock{std::string(label), encrypted, std::move(*content), cipher};
    }
    std::remove_copy(line.begin(), line.end(), std::back_inserter(digits), ' ');
    // RFC 1421's headers have colons, and end at an empty line.
    if (const std::string_view field = "DEK-Info:"; bare(line).starts_with(field))
      cipher = bare(bare(line).substr(field.size()));
    has_headers = has_headers || line.find_first_of(":,") != std::string_view::npos;
    if (!bare(line).empty() || (empty_line && !has_headers)) continue;
    encrypted = encrypted || (has_headers && as_text(digits).find("ENCRYPTED") != std::string_view::npos);
    if (std::exchange(has_headers, false)) digits.clear();
    empty_line = digits.size();
  }
  return std::nullopt;
}

}  // namespace

std::vector<PemBlock> read_pem(ByteView file) {
  constexpr std::string_view before = "-----BEGIN ";
  constexpr std::string_view after = "-----";
  Bytes spaced(file.begin(), file.end());
  std::replace_if(
      spaced.begin(), spaced.end(),
      [](std::uint8_t c) { return (c < ' ' || c == 0x7f) && c != '\n' && c != '\r'; }, ' ');
  if (as_text(spaced).find('\n') >= spaced.size() - 1) std::replace(spaced.begin(), spaced.end(), '\r', '\n');
  std::vector<PemBlock> blocks;
  for (std::string_view text = as_text(spaced); !text.empty();) {
    const std::string_view line = bare(take_line(text));
    if (!line.starts_with(before) || !line.ends_with(after)) continue;
    auto block = take_block(line.substr(before.size(), line.size() - before.size() - after.size()), text);
    if (!block) break;
    blocks.push_back(std::move(*block));
  }
  return blocks;
}

Bytes write_pem(std::string_view label, ByteView content) {
  Bytes text = concatenated({as_bytes(boundary("BEGIN", label) + '\n')});
  for (std::size_t at = 0; at < content.size(); at += bytes_a_line) {
    const std::size_t count = std::min(bytes_a_line, content.size() - at);
    const std::size_t start = text.size();
    text.resize(start + (count + 2) / 3 * 4 + 1);
    EVP_EncodeBlock(&text[start], &content[at], static_cast<int>(count));
    text.back() = '\n';
  }
  return concatenated({text, as_bytes(boundary("END", label) + '\n')});
}

}  // namespace parcurve::detail
