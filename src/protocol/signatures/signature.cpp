#include "protocol/signatures/signature.hpp"

#include "parcurve/support/option_names.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::detail {
namespace {

/// Takes one DER item with this tag off the front, and gives its content. libcrypto's reader allocates, and
/// takes longer than the rest of a verification's parsing and hashing together.
std::optional<ByteView> take_item(ByteView& bytes, std::uint8_t tag) {
  if (bytes.size() < 2 || bytes[0] != tag) return std::nullopt;
  const std::size_t length_bytes = bytes[1] < 0x80 ? 0 : bytes[1] - 0x80;
  if (bytes[1] == 0x80 || length_bytes > 2 || bytes.size() < 2 + length_bytes) return std::nullopt;
  const std::size_t size = length_bytes == 0 ? bytes[1] : from_big_endian(bytes.subspan(2, length_bytes));
  const bool is_shortest = length_bytes == 0 || size >= 0x80 * length_bytes;
  if (!is_shortest || size > bytes.size() - 2 - length_bytes) return std::nullopt;
  const ByteView content = bytes.subspan(2 + length_bytes, size);
  bytes = bytes.subspan(2 + length_bytes + size);
  return content;
}

std::optional<ByteView> take_natural(ByteView& bytes) {
  const std::optional<ByteView> content = take_item(bytes, V_ASN1_INTEGER);
  if (!content || content->empty() || content->front() >= 0x80) return std::nullopt;
  if (content->front() != 0) return content;
  // A zero leads only a byte that would look negative.
  if (content->size() > 1 && (*content)[1] < 0x80) return std::nullopt;
  return content->subspan(1);
}

}  // namespace

std::optional<SignatureBytes> SignatureBytes::read(ByteView bytes, SignatureFormat format, std::size_t size) {
  if (format == SignatureFormat::raw) {
    if (bytes.size() != 2 * size) return std::nullopt;
    return SignatureBytes{bytes.first(size), bytes.last(size)};
  }
  std::optional<ByteView> numbers = take_item(bytes, V_ASN1_SEQUENCE | V_ASN1_CONSTRUCTED);
  if (!numbers || !bytes.empty()) return std::nullopt;
  const std::optional<ByteView> r = take_natural(*numbers);
  const std::optional<ByteView> s = take_natural(*numbers);
  if (!r || !s || !numbers->empty()) return std::nullopt;
  return SignatureBytes{*r, *s};
}

Curve ecdsa_curve(const Curve& curve) {
  if (!curve.has_coordinates())
    throw std::invalid_argument("this is the wrong kind of key: " + curve.name() +
                                " is for key agreement, not signatures");
  if (curve.parameters().has_eddsa_keys)
    throw std::invalid_argument("this is the wrong kind of key: an Ed25519 key has no ECDSA");
  return curve.weierstrass();
}

void require_digest(ByteView digest, Hash hash) {
  const HashFacts& facts = facts_of(hash);
  if (digest.size() == facts.size) return;
  throw OptionError("a digest by " + std::string(facts.name) + " has " + std::to_string(facts.size) +
                    " bytes, and this has " + std::to_string(digest.size()) + "; `hash=` names another hash");
}

}  // namespace parcurve::detail
