#include "protocol/common/header.hpp"

#include "protocol/common/curve_identity.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {
namespace {

constexpr std::string_view magic = "parcurve";
constexpr std::uint8_t version = 1;

std::string describe(Format format) {
  switch (format) {
    case Format::hpke:
    case Format::elgamal:
      return "an encrypted file";
    case Format::channel:
      return "a handshake";
    case Format::masked:
      return "a masked PSI file";
    case Format::remasked:
      return "a remasked PSI file";
  }
  return "of an unknown kind";
}

}  // namespace

Bytes make_header(Format format, const Curve& curve) {
  return concatenated({as_bytes(magic), Bytes{static_cast<std::uint8_t>(format), version}, curve_tag(curve)});
}

Format check_header(ByteView header, std::initializer_list<Format> expected, const Curve& curve) {
  const std::string wanted = describe(*expected.begin());
  if (!as_text(header).starts_with(magic))
    throw std::invalid_argument("this is not " + wanted + " from parcurve");
  if (header.size() < header_size) throw std::invalid_argument("the file is cut short");
  const auto format = static_cast<Format>(header[magic.size()]);
  if (std::find(expected.begin(), expected.end(), format) == expected.end()) {
    throw std::invalid_argument("this is " + describe(format) + ", and " + wanted + " is needed");
  }
  if (header[magic.size() + 1] != version) {
    throw std::invalid_argument("this is version " + std::to_string(header[magic.size() + 1]) +
                                " of its format, which this release cannot read");
  }
  const ByteView tag = header.subspan(magic.size() + 2, curve_tag_size);
  if (!same_bytes(tag, curve_tag(curve))) {
    throw std::invalid_argument("the curves are different: this was made on " + name_of_tag(tag) +
                                ", not on " + curve.name());
  }
  return format;
}

Bytes key_tag(const PublicKey& key) {
  Bytes tag = digest(Hash::sha256, key.point());
  tag.resize(key_tag_size);
  return tag;
}

Bytes read_exactly(const Source& source, std::size_t size) {
  Bytes bytes(size);
  if (read_fully(source, bytes) != size) throw std::invalid_argument("the file is cut short");
  return bytes;
}

}  // namespace parcurve::detail
