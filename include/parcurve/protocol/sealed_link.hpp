#pragma once

#include "parcurve/protocol/keys.hpp"

namespace parcurve {

/// One end of an encrypted link over a transport of your own, whose messages arrive in order. The two ends
/// agree its keys by X25519. That keeps out whoever listens, but not someone who stands between them from the
/// start.
class PARCURVE_API SealedLink {
 public:
  SealedLink();
  ~SealedLink();

  /// Each end sends its greeting in the clear, and accepts the other's, before any message.
  ByteView greeting() const;
  void accept(ByteView other);

  Bytes seal(ByteView message);
  /// Throws std::runtime_error if the message was changed, or is not the next one. No message opens after
  /// that.
  Bytes open(Bytes sealed);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace parcurve
