#include "protocol/common/header.hpp"

#include "protocol/common/curve_identity.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {
namespace {

constexpr std::string_view magic = "parcurve";

std::uint8_t newest_version(Format format) {
  if (format == Format::masked || format == Format::remasked) return 4;
  return format == Format::index ? 3 : format == Format::channel ? 2 : 1;
}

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
    case Format::index:
      return "a PSI index";
  }
  return "of an unknown kind";
}

}  // namespace

Bytes make_header(Format format, const Curve& curve, std::uint8_t version) {
  return concatenated({as_bytes(magic), Bytes{static_cast<std::uint8_t>(format), version}, curve_tag(curve)});
}

Header read_header(ByteView header, std::initializer_list<Format> expected) {
  std::string wanted;
  for (const Format format : expected) {
    if (!wanted.ends_with(describe(format))) wanted += (wanted.empty() ? "" : " or ") + describe(format);
  }
  if (!as_text(header).starts_with(magic))
    throw std::invalid_argument("this is not " + wanted + " from parcurve");
  if (header.size() < header_size) throw std::invalid_argument("the file is cut short");
  const auto format = static_cast<Format>(header[magic.size()]);
  if (std::find(expected.begin(), expected.end(), format) == expected.end()) {
    throw std::invalid_argument("this is " + describe(format) + ", and " + wanted + " is needed");
  }
  const std::uint8_t version = header[magic.size() + 1];
  if (version == 0 || version > newest_version(format)) {
    throw std::invalid_argument("this is version " + std::to_string(version) +
                                " of its format, which this release cannot read");
  }
  return {format, version, header.subspan(magic.size() + 2, curve_tag_size)};
}

Format check_header(ByteView header, std::initializer_list<Format> expected, const Curve& curve) {
  const auto [format, version, tag] = read_header(header, expected);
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
