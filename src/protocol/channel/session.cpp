#include "protocol/channel/session.hpp"

#include "protocol/common/header.hpp"

namespace parcurve::detail {
namespace {

Bytes sealed_frame(SequenceCipher& cipher, Frame type, ByteView plaintext) {
  Bytes frame = make_frame(type, Bytes(plaintext.size() + SequenceCipher::tag_size));
  cipher.seal(ByteView(frame).subspan(frame_prefix_size, 1), plaintext, &frame[frame_prefix_size + 1]);
  return frame;
}

Bytes opened_frame(SequenceCipher& cipher, ByteView frame) {
  Bytes plaintext(frame.size());
  if (frame.empty() || !cipher.open(frame.first(1), frame.subspan(1), plaintext.data()))
    throw std::invalid_argument("a message is not authentic");
  plaintext.resize(frame.size() - 1 - SequenceCipher::tag_size);
  return plaintext;
}

}  // namespace

Bytes make_frame(Frame type, ByteView body) {
  return concatenated(
      {big_endian(1 + body.size(), frame_prefix_size), Bytes{static_cast<std::uint8_t>(type)}, body});
}

std::size_t frame_size(ByteView prefix, std::size_t limit) {
  std::size_t size = 0;
  for (const std::uint8_t byte : prefix) size = size << 8 | byte;
  if (size == 0 || size > limit)
    throw std::invalid_argument("a frame's length is not within 1 to " + std::to_string(limit) + " bytes");
  return size;
}

ByteView body_of(ByteView frame, Frame type) {
  if (frame.empty() || frame[0] != static_cast<std::uint8_t>(type))
    throw std::invalid_argument("a frame is out of order");
  return frame.subspan(1);
}

Hello Hello::read(ByteView body, const Curve& curve) {
  check_header(body, {Format::channel}, curve);
  const ByteView rest = body.subspan(header_size);
  if (read_header(body, {Format::channel}).version == 1) return {rest, false, false};
  if (rest.empty() || rest[0] > 1) throw std::invalid_argument("the hello is malformed");
  return {rest.subspan(1), rest[0] == 1};
}

Bytes Hello::bytes(const Curve& curve) const {
  return concatenated({make_header(Format::channel, curve, 2), Bytes(1, authenticated ? 1 : 0), point});
}

Session::Session(ByteView client_hello, ByteView server_points, ByteView shared_secrets)
    : secret_(hkdf_extract(Hash::sha256, concatenated({client_hello, server_points}), shared_secrets)),
      cipher_(expand("key", SequenceCipher::key_size), expand("nonce", SequenceCipher::nonce_size)),
      server_cipher_(expand("server key", SequenceCipher::key_size),
                     expand("server nonce", SequenceCipher::nonce_size)),
      server_confirmation(expand("server confirmation", confirmation_size)),
      client_confirmation(expand("client confirmation", confirmation_size)),
      receipt(expand("receipt", confirmation_size)),
      fingerprint(to_hex(expand("fingerprint", 32))) {}

Bytes Session::expand(std::string_view label, std::size_t size) const {
  return hkdf_expand(Hash::sha256, secret_, as_bytes(label), size);
}

Bytes Session::seal(Frame type, ByteView plaintext) { return sealed_frame(cipher_, type, plaintext); }
Bytes Session::open(ByteView frame) { return opened_frame(cipher_, frame); }

Bytes Session::acknowledgement(std::uint64_t delivered) {
  return sealed_frame(server_cipher_, Frame::acknowledgement, big_endian(delivered, 8));
}
std::uint64_t Session::acknowledged(ByteView frame) {
  return from_big_endian(opened_frame(server_cipher_, frame));
}

}  // namespace parcurve::detail
