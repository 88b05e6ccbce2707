#pragma once

#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/channel.hpp"
#include "protocol/common/libcrypto.hpp"

/// What both ends of a channel compute, apart from the sockets.
namespace parcurve::detail {

/// The same group, under a name whose keys can agree on a secret.
inline Curve handshake_curve(const Curve& curve) {
  return curve.parameters().has_eddsa_keys ? Curve::named("edwards25519") : curve;
}

/// A frame is a length of four bytes, then a type and a body.
enum class Frame : std::uint8_t {
  hello = 1,
  reply,
  confirmation,
  message,
  goodbye,
  refusal,
  acknowledgement
};

inline constexpr std::size_t frame_prefix_size = 4;
inline constexpr std::size_t max_handshake_frame = 4096;
inline constexpr std::size_t max_frame = 1 + max_message_bytes + SequenceCipher::tag_size;

Bytes make_frame(Frame type, ByteView body);
/// The length that a frame's first bytes state. Throws std::invalid_argument if it is zero or over the limit.
std::size_t frame_size(ByteView prefix, std::size_t limit);
/// Throws std::invalid_argument if the frame, without its length, is of another type.
ByteView body_of(ByteView frame, Frame type);

/// What a client says first.
struct Hello {
  /// Throws std::invalid_argument if the body is no hello on this curve. It refers to the body.
  static Hello read(ByteView body, const Curve& curve);
  Bytes bytes(const Curve& curve) const;

  ByteView point;
  /// The server is to prove that it has its private key.
  bool authenticated = false;
  /// A client of version 1 expects no acknowledgements.
  bool takes_acknowledgements = true;
};

class Session {
 public:
  static constexpr std::size_t confirmation_size = 32;

  /// The keys depend on everything that was said. If the server proves itself, its public key follows its
  /// point, and the secret of that key and the client's point follows the other.
  Session(ByteView client_hello, ByteView server_points, ByteView shared_secrets);

  /// A message or a goodbye from the client, as a whole frame.
  Bytes seal(Frame type, ByteView plaintext);
  /// Takes the frame without its length. Throws std::invalid_argument if it is not authentic.
  Bytes open(ByteView frame);

  /// The server's word that it has delivered so many messages, as a whole frame.
  Bytes acknowledgement(std::uint64_t delivered);
  /// Takes that frame without its length. Throws std::invalid_argument if it is not authentic.
  std::uint64_t acknowledged(ByteView frame);

 private:
  Bytes expand(std::string_view label, std::size_t size) const;

  Bytes secret_;
  SequenceCipher cipher_;
  SequenceCipher server_cipher_;

 public:
  Bytes server_confirmation;
  Bytes client_confirmation;
  /// The server's answer to a goodbye.
  Bytes receipt;
  std::string fingerprint;
};

}  // namespace parcurve::detail
