// Asio 1.22 uses std::exchange without including this.
#include <utility>

#include <poll.h>

#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <climits>

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/option_names.hpp"
#include "parcurve/support/text.hpp"
#include "protocol/channel/session.hpp"
#include "protocol/keys/key_exchange.hpp"
#include "protocol/keys/new_keys.hpp"

namespace parcurve {
namespace {

using asio::ip::tcp;
using detail::Frame;
using std::chrono::milliseconds;

constexpr milliseconds handshake_time = std::chrono::seconds(30);

bool is_loopback(const tcp::endpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  if (address.is_v6() && address.to_v6().is_v4_mapped())
    return make_address_v4(asio::ip::v4_mapped, address.to_v6()).is_loopback();
  return address.is_loopback();
}

}  // namespace

class Client::State {
 public:
  State(const Curve& curve, const std::string& host, std::uint16_t port, const Narrator& narrator,
        const ClientOptions& options)
      : timeout_(options.timeout.value_or(handshake_time)) {
    const auto say = [&](const std::string& step) {
      if (narrator) narrator(step);
    };
    if (options.peer) {
      refuse_signing_keys(options.peer->curve());
      require_same_curve(curve, options.peer->curve());
    }
    if (!options.allow_weak) detail::require_sound(curve);
    const detail::ProtocolMethod method(
        curve,
        {.threads = options.threads, .public_scalars = options.public_scalars, .method = options.method});
    const detail::EphemeralKey key = std::move(draw_ephemeral_keys(method, 1).front());
    const auto secret_with = [&](ByteView peer) {
      return shared_secrets(method, std::array{ByteView(key.scalar)}, std::array{peer});
    };
    say("1. Drew a secret scalar a for this connection only, on " + curve.name() + ".");
    connect(host, port, options.peer || options.unauthenticated);

    const Bytes hello = detail::Hello{key.point, options.peer.has_value()}.bytes(curve);
    write(make_frame(Frame::hello, hello));
    say("2. Sent the public point A = a*G: " + to_hex(key.point));

    const Bytes reply = read(Frame::reply);
    const ByteView point = ByteView(reply).first(std::min(reply.size(), key.point.size()));
    const Results shared = secret_with(point);
    if (!shared[0].ok())
      throw std::runtime_error("the server's key is invalid: " + std::string(describe(shared[0].status)));
    say("3. Received and validated the server's point B = b*G: " + to_hex(point));
    const ByteView name = options.peer ? options.peer->point() : ByteView();
    const Bytes proof = options.peer ? detail::only_point(secret_with(name)) : Bytes();
    session.emplace(hello, detail::concatenated({point, name}),
                    detail::concatenated({shared[0].point, proof}));
    say("4. Computed a*B, which equals the server's b*A, and derived the keys from it with HKDF.");

    if (!detail::same_bytes(ByteView(reply).subspan(point.size()), session->server_confirmation)) {
      throw std::runtime_error(options.peer
                                   ? "the server does not have the private key of the peer that was given"
                                   : "the server did not prove that it has the same key");
    }
    write(make_frame(Frame::confirmation, session->client_confirmation));
    say("5. Checked the server's proof of the key, and sent ours. Messages now go under AES-256-GCM.");
    timeout_ = options.timeout;
  }

  /// Closing with acknowledgements unread would reset the connection, and drop what is still on its way.
  ~State() {
    timeout_ = std::chrono::seconds(1);
    try {
      while (socket_.is_open() && !next_frame() && confirmed < sent_) wait_for(POLLIN);
    } catch (const std::exception&) {
      // Only `finish` promises that messages arrive.
    }
  }

  void send(ByteView message) {
    reporting([&] {
      ++sent_;
      write(session->seal(Frame::message, message));
    });
  }

  void finish() {
    reporting([&] {
      write(session->seal(Frame::goodbye, {}));
      if (!detail::same_bytes(read(Frame::goodbye), session->receipt))
        throw std::runtime_error("the server's receipt is not authentic");
      confirmed = sent_;
    });
  }

  std::optional<detail::Session> session;
  std::uint64_t confirmed = 0;

 private:
  void connect(const std::string& host, std::uint16_t port, bool may_leave_loopback) {
    const std::string place = detail::printable(host) + " port " + std::to_string(port);
    asio::error_code outcome;
    const auto addresses = tcp::resolver(io_).resolve(host, std::to_string(port), outcome);
    if (outcome) throw std::runtime_error("cannot connect to " + place + ": " + outcome.message());
    if (!may_leave_loopback && !std::all_of(addresses.begin(), addresses.end(), is_loopback)) {
      throw detail::OptionError(
          place +
          " is not on loopback, so anyone on the way could pose as the server; give its "
          "public key as `peer=`, or accept that with `unauthenticated`");
    }
    outcome = asio::error::timed_out;
    asio::async_connect(socket_, addresses,
                        [&](const asio::error_code& error, const auto& /*endpoint*/) { outcome = error; });
    io_.run_for(*timeout_);
    if (outcome) throw std::runtime_error("cannot connect to " + place + ": " + outcome.message());
    socket_.set_option(tcp::no_delay(true));
    // With no timeout, this is what ends a wait for a machine that is gone.
    socket_.set_option(tcp::socket::keep_alive(true));
    socket_.non_blocking(true);
  }

  /// A failure resets the connection, so that the server stops delivering, and says what is confirmed.
  template <class Step>
  void reporting(const Step& step) try {
    step();
  } catch (const std::runtime_error& fault) {
    asio::error_code ignored;
    socket_.set_option(tcp::socket::linger(true, 0), ignored);  // NOLINT(bugprone-unused-return-value)
    socket_.close(ignored);                                     // NOLINT(bugprone-unused-return-value)
    const std::string known = confirmed == 0
                                  ? "no message is confirmed"
                                  : "messages 1 to " + std::to_string(confirmed) + " are confirmed";
    throw std::runtime_error(fault.what() + ("; " + known) +
                             (confirmed < sent_ ? ", and later ones may or may not have arrived" : ""));
  }

  void write(ByteView frame) {
    for (;;) {
      // Unasked, the server only acknowledges or refuses.
      if (session && next_frame()) throw std::runtime_error("the server sent a frame out of order");
      asio::error_code error;
      frame = frame.subspan(socket_.write_some(asio::buffer(frame.data(), frame.size()), error));
      if (frame.empty()) return;
      if (error && error != asio::error::would_block) {
        next_frame();
        throw std::runtime_error("cannot send to the server: " + error.message());
      }
      wait_for(POLLIN | POLLOUT);
    }
  }

  Bytes read(Frame type) {
    std::optional<Bytes> frame;
    while (!(frame = next_frame())) wait_for(POLLIN);
    if (frame->front() != static_cast<std::uint8_t>(type))
      throw std::runtime_error("the server sent a frame out of order");
    return {frame->begin() + 1, frame->end()};
  }

  /// The next frame that has arrived, if any, without its length. It counts acknowledgements, and throws
  /// refusals.
  std::optional<Bytes> next_frame() try {
    while (receive(detail::frame_prefix_size)) {
      const std::size_t size = detail::frame_size(ByteView(partial_).first(detail::frame_prefix_size),
                                                  detail::max_handshake_frame);
      if (!receive(detail::frame_prefix_size + size)) break;
      Bytes frame(partial_.begin() + detail::frame_prefix_size, partial_.end());
      partial_.clear();
      const auto type = static_cast<Frame>(frame[0]);
      if (type == Frame::refusal)
        throw std::runtime_error("the server refused: " + detail::printable(as_text(frame).substr(1), 400));
      if (type != Frame::acknowledgement || !session) return frame;
      confirmed = session->acknowledged(frame);
    }
    return std::nullopt;
  } catch (const std::invalid_argument& fault) {
    throw std::runtime_error(std::string("the other end is no parcurve server: ") + fault.what());
  }

  /// Whether so many bytes of the next frame have arrived. It does not wait.
  bool receive(std::size_t size) {
    const std::size_t had = partial_.size();
    if (had >= size) return true;
    partial_.resize(size);
    asio::error_code error;
    partial_.resize(had + socket_.read_some(asio::buffer(&partial_[had], size - had), error));
    if (error && error != asio::error::would_block)
      throw std::runtime_error("no answer from the server: " + error.message());
    return partial_.size() == size;
  }

  void wait_for(short events) {
    pollfd request{socket_.native_handle(), events, 0};
    const int limit =
        timeout_ ? static_cast<int>(std::clamp<milliseconds::rep>(timeout_->count(), 0, INT_MAX)) : -1;
    if (poll(&request, 1, limit) == 0)
      throw std::runtime_error("no answer from the server within the timeout");
  }

  asio::io_context io_;
  tcp::socket socket_{io_};
  std::optional<milliseconds> timeout_;
  /// The start of a frame from the server.
  Bytes partial_;
  std::uint64_t sent_ = 0;
};

Client::Client(const Curve& curve, const std::string& host, std::uint16_t port, const Narrator& narrator,
               const ClientOptions& options)
    : state_(detail::wiping_stack([&] {
        return std::make_unique<State>(detail::handshake_curve(curve), host, port, narrator, options);
      })) {}
Client::~Client() {
  detail::wiping_stack([&] { state_.reset(); });
}

const std::string& Client::fingerprint() const { return state_->session->fingerprint; }
std::uint64_t Client::confirmed() const { return state_->confirmed; }

void Client::send(ByteView message) {
  if (message.size() > max_message_bytes)
    throw std::runtime_error("a message is longer than the limit of 65536 bytes");
  detail::wiping_stack([&] { state_->send(message); });
}

void Client::finish() {
  detail::wiping_stack([&] { state_->finish(); });
}

}  // namespace parcurve
