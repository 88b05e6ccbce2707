#pragma once

#include <chrono>
#include <functional>

#include "parcurve/protocol/keys.hpp"

/// Encrypted messages from clients to a server over TCP, after ephemeral ECDH with key confirmation. A client
/// that has the server's public key knows that it is talking to that server. Clients are not authenticated.
/// docs/formats.md has the frames.
namespace parcurve {

inline constexpr std::size_t max_message_bytes = std::size_t{64} * 1024;

/// Told each step of a handshake, in words for someone learning. It never holds a secret.
using Narrator = std::function<void(const std::string& step)>;

struct ServerOptions {
  std::string host = "127.0.0.1";
  /// 0 lets the system choose.
  std::uint16_t port = 0;
  /// Further connections are closed at once.
  std::size_t max_connections = 4096;
  std::chrono::milliseconds handshake_time = std::chrono::seconds(10);
  /// The longest wait for a whole message.
  std::chrono::milliseconds idle_time = std::chrono::minutes(5);
  /// For the batches of handshakes; 0 is as in Options.
  std::size_t threads = 0;

  /// These run on the thread in Server::run. Clients are numbered from 1.
  std::function<void(std::size_t client, const std::string& fingerprint)> on_handshake{};
  /// The fault is empty if the client said goodbye.
  std::function<void(std::size_t client, const std::string& fault)> on_close{};
  Narrator narrator{};
  /// Takes each message. Nothing more is read from that client until `done` is called, so a slow destination
  /// holds up no other. Call it once: at once, or later from any thread, even after the server is gone.
  std::function<void(std::size_t client, ByteView message, std::function<void()> done)> deliver{};
  /// Lets the server prove itself to clients that have the public key. It must be on the server's curve.
  std::optional<PrivateKey> key{};
  /// As in Options, for the keys of each connection.
  bool allow_weak = false;
  /// How the handshakes multiply. Named parts work on the curve's own form, and a client may use any other
  /// method.
  Method method{};
  /// Allows a variable-time method, whose timing can show `key` and the keys of the connections. It is for
  /// study.
  bool public_scalars = false;
};

struct ClientOptions {
  /// The server's public key. Nothing is sent to a server that cannot prove that it has the private one.
  std::optional<PublicKey> peer{};
  /// Allows a server off loopback with no `peer`, though anyone on the way could then pose as it.
  bool unauthenticated = false;
  /// The longest wait for the server. By default that is 30 seconds in the handshake, and after it has no
  /// limit.
  std::optional<std::chrono::milliseconds> timeout{};
  /// As in Options, for the key of the connection.
  bool allow_weak = false;
  /// These three are as in ServerOptions.
  std::size_t threads = 0;
  Method method{};
  bool public_scalars = false;
};

/// Serves many clients at once, and does the handshakes that are waiting as one batch.
class Server {
 public:
  /// Starts listening. Throws std::runtime_error if it cannot, and before that std::invalid_argument if the
  /// method cannot run on the curve.
  PARCURVE_API Server(const Curve& curve, ServerOptions options);
  PARCURVE_API ~Server();

  PARCURVE_API std::uint16_t port() const;
  /// Serves until stop(), which any thread may call.
  PARCURVE_API void run();
  PARCURVE_API void stop();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Every call throws std::runtime_error if the server refuses, fails a check, or is silent past the timeout.
/// Once messages are sent, that says which are confirmed, and the connection is over.
class Client {
 public:
  /// Connects and completes the handshake. Throws std::invalid_argument, before connecting, if the method
  /// cannot run on the curve, or if the host is not on loopback and the options neither authenticate it nor
  /// waive that.
  PARCURVE_API Client(const Curve& curve, const std::string& host, std::uint16_t port,
                      const Narrator& narrator = {}, const ClientOptions& options = {});
  PARCURVE_API ~Client();

  PARCURVE_API const std::string& fingerprint() const;
  PARCURVE_API void send(ByteView message);
  /// Returns once the server has confirmed that every message arrived.
  PARCURVE_API void finish();
  /// How many messages, from the first on, the server is known to have delivered.
  PARCURVE_API std::uint64_t confirmed() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace parcurve
