// Asio 1.22 uses std::exchange without including this.
#include <utility>

#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read.hpp>
#include <asio/write.hpp>
#include <optional>

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/protocol/ecdh.hpp"
#include "protocol/channel/session.hpp"
#include "protocol/common/header.hpp"
#include "support/text.hpp"

namespace parcurve {

using detail::Frame;

class Client::State {
 public:
  State(const Curve& curve, const std::string& host, std::uint16_t port, const Narrator& narrator) {
    const auto say = [&](const std::string& step) {
      if (narrator) narrator(step);
    };
    const PrivateKey key = PrivateKey::generate(curve);
    say("1. Drew a secret scalar a for this connection only, on " + curve.name() + ".");
    const std::string place = detail::printable(host) + " port " + std::to_string(port);
    asio::error_code unknown;
    const auto addresses = asio::ip::tcp::resolver(io_).resolve(host, std::to_string(port), unknown);
    if (unknown) throw std::runtime_error("cannot connect to " + place + ": " + unknown.message());
    wait("cannot connect to " + place, [&](auto done) { asio::async_connect(socket_, addresses, done); });
    socket_.set_option(asio::ip::tcp::no_delay(true));

    const Bytes hello =
        detail::concatenated({detail::make_header(detail::Format::channel, curve), key.public_key().point()});
    write(make_frame(Frame::hello, hello));
    say("2. Sent the public point A = a*G: " + to_hex(key.public_key().point()));

    const Bytes reply = read(Frame::reply);
    const ByteView point = ByteView(reply).first(std::min(reply.size(), key.public_key().point().size()));
    const Results shared = derive(key, std::array{point});
    if (!shared[0].ok())
      throw std::runtime_error("the server's key is invalid: " + std::string(describe(shared[0].status)));
    say("3. Received and validated the server's point B = b*G: " + to_hex(point));
    session.emplace(hello, point, shared[0].point);
    say("4. Computed a*B, which equals the server's b*A, and derived the keys from it with HKDF.");

    if (!detail::same_bytes(ByteView(reply).subspan(point.size()), session->server_confirmation)) {
      throw std::runtime_error("the server did not prove that it has the same key");
    }
    write(make_frame(Frame::confirmation, session->client_confirmation));
    say("5. Checked the server's proof of the key, and sent ours. Messages now go under AES-256-GCM.");
  }

  void write(ByteView frame) {
    throw_if_refused();
    try {
      wait("cannot send to the server",
           [&](auto done) { asio::async_write(socket_, asio::buffer(frame.data(), frame.size()), done); });
    } catch (const std::runtime_error&) {
      throw_if_refused();
      throw;
    }
  }

  Bytes read(Frame type) try {
    const Bytes frame =
        read_bytes(detail::frame_size(read_bytes(detail::frame_prefix_size), detail::max_handshake_frame));
    if (frame[0] == static_cast<std::uint8_t>(Frame::refusal)) {
      throw std::runtime_error("the server refused: " + detail::printable(as_text(frame).substr(1), 400));
    }
    return detail::concatenated({body_of(frame, type)});
  } catch (const std::invalid_argument& fault) {
    throw std::runtime_error(std::string("the other end is no parcurve server: ") + fault.what());
  }

  std::optional<detail::Session> session;

 private:
  /// Once there is a session, the server speaks unasked only to refuse.
  void throw_if_refused() {
    asio::error_code ignored;
    if (session && socket_.available(ignored) != 0) read(Frame::refusal);
  }

  Bytes read_bytes(std::size_t size) {
    Bytes bytes(size);
    wait("no answer from the server",
         [&](auto done) { asio::async_read(socket_, asio::buffer(bytes.data(), size), done); });
    return bytes;
  }

  template <class Start>
  void wait(const std::string& what, Start start) {
    std::optional<asio::error_code> outcome;
    start([&](const asio::error_code& error, const auto& /*detail*/) { outcome = error; });
    io_.restart();
    io_.run_for(std::chrono::seconds(30));
    if (!outcome) {
      socket_.close();
      io_.run();
      outcome = asio::error::timed_out;
    }
    if (*outcome) throw std::runtime_error(what + ": " + outcome->message());
  }

  asio::io_context io_;
  asio::ip::tcp::socket socket_{io_};
};

Client::Client(const Curve& curve, const std::string& host, std::uint16_t port, const Narrator& narrator)
    : state_(detail::wiping_stack([&] { return std::make_unique<State>(curve, host, port, narrator); })) {}
Client::~Client() {
  detail::wiping_stack([&] { state_.reset(); });
}

const std::string& Client::fingerprint() const { return state_->session->fingerprint; }

void Client::send(ByteView message) {
  if (message.size() > max_message_bytes)
    throw std::runtime_error("a message is longer than the limit of 65536 bytes");
  detail::wiping_stack([&] { state_->write(state_->session->seal(Frame::message, message)); });
}

void Client::finish() {
  detail::wiping_stack([&] {
    state_->write(state_->session->seal(Frame::goodbye, {}));
    if (!detail::same_bytes(state_->read(Frame::goodbye), state_->session->receipt))
      throw std::runtime_error("the server's receipt is not authentic");
  });
}

}  // namespace parcurve
