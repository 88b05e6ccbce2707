#pragma once

#include <chrono>
#include <functional>

#include "parcurve/curve.hpp"

/// Encrypted messages from clients to a server over TCP, after ephemeral ECDH with key confirmation. Neither
/// end is authenticated unless they compare fingerprints. docs/formats.md has the frames.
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
  std::function<void(std::size_t client, ByteView message)> on_message{};
  /// The fault is empty if the client said goodbye.
  std::function<void(std::size_t client, const std::string& fault)> on_close{};
  Narrator narrator{};
  /// For a destination that may be slow, where on_message would hold up every client. Nothing more is read
  /// from this one client until `done` is called: once, from any thread, even after the server is gone.
  std::function<void(std::size_t client, ByteView message, std::function<void()> done)> deliver{};
};

/// Serves many clients at once, and does the handshakes that are waiting as one batch.
class Server {
 public:
  /// Starts listening. Throws std::runtime_error if it cannot.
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

/// Every call throws std::runtime_error if the server refuses, fails a check, or is silent for 30 seconds.
class Client {
 public:
  /// Connects and completes the handshake.
  PARCURVE_API Client(const Curve& curve, const std::string& host, std::uint16_t port,
                      const Narrator& narrator = {});
  PARCURVE_API ~Client();

  PARCURVE_API const std::string& fingerprint() const;
  PARCURVE_API void send(ByteView message);
  /// Returns once the server has confirmed that every message arrived.
  PARCURVE_API void finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace parcurve
