// Asio 1.22 uses std::exchange without including this.
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/post.hpp>
#include <asio/read.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <map>
#include <optional>

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/text.hpp"
#include "protocol/channel/session.hpp"
#include "protocol/keys/key_exchange.hpp"

namespace parcurve {

using asio::ip::tcp;
using detail::Frame;

namespace detail {

/// Pending operations keep a connection alive; it closes when the last one lets go.
struct Connection {
  Connection(tcp::socket accepted, std::size_t client)
      : socket(std::move(accepted)), deadline(socket.get_executor()), number(client) {}

  tcp::socket socket;
  asio::steady_timer deadline;
  std::size_t number;
  Bytes frame;
  /// It refers to the frame, until the next is read.
  detail::Hello hello;
  std::optional<detail::Session> session;
  /// What the socket has not taken yet. While any is left, acknowledgements are put off, so it stays short.
  Bytes unsent;
  std::uint64_t delivered = 0;
  std::uint64_t acknowledged = 0;
  bool said_goodbye = false;
  bool confirmed = false;
  bool closed = false;
};

}  // namespace detail

namespace {

using detail::Connection;
using Link = std::shared_ptr<Connection>;

template <class Event, class... Arguments>
void notify(const Event& event, const Arguments&... arguments) {
  if (event) event(arguments...);
}

}  // namespace

class Server::State {
 public:
  State(const Curve& curve, ServerOptions options)
      : curve_(detail::handshake_curve(curve)),
        options_(std::move(options)),
        method_(curve_, {.threads = options_.threads,
                         .public_scalars = options_.public_scalars,
                         .method = options_.method}) {
    // Fails now, not at the first client, on a curve that cannot have keys.
    PrivateKey::generate(curve_, {.allow_weak = options_.allow_weak});
    if (options_.key) {
      refuse_signing_keys(options_.key->curve());
      require_same_curve(curve_, options_.key->curve());
    }
    try {
      acceptor =
          tcp::acceptor(io, *tcp::resolver(io).resolve(options_.host, std::to_string(options_.port)).begin());
    } catch (const std::system_error& error) {
      throw std::runtime_error("cannot listen on " + detail::printable(options_.host) + " port " +
                               std::to_string(options_.port) + ": " + error.code().message());
    }
    acceptor.non_blocking(true);
    // Otherwise Asio answers an aborted connection by waiting for the next, with no regard for the line
    // above.
    acceptor.set_option(tcp::acceptor::enable_connection_aborted(true));
    accept();
  }

  /// Shared only with a `done` that is being called.
  std::shared_ptr<asio::io_context> context = std::make_shared<asio::io_context>(1);
  asio::io_context& io = *context;
  tcp::acceptor acceptor{io};

 private:
  void accept() {
    acceptor.async_wait(tcp::acceptor::wait_read, [this](asio::error_code error) {
      // Taking everyone who waits lets their handshakes share a batch.
      for (std::size_t taken = 0; !error && taken < options_.max_connections; ++taken) {
        tcp::socket socket = acceptor.accept(error);
        if (!error) admit(std::make_shared<Connection>(std::move(socket), ++clients_));
      }
      if (!error || error == asio::error::would_block || error == asio::error::connection_aborted)
        return accept();
      // Most likely out of descriptors, until some connection ends.
      pause_.expires_after(std::chrono::milliseconds(50));
      pause_.async_wait([this](const asio::error_code& /*error*/) { accept(); });
    });
  }

  void admit(const Link& link) {
    asio::error_code ignored;
    link->socket.non_blocking(true, ignored);               // NOLINT(bugprone-unused-return-value)
    link->socket.set_option(tcp::no_delay(true), ignored);  // NOLINT(bugprone-unused-return-value)
    if (++open_ > options_.max_connections) return refuse(link, "the server is at its limit of connections");
    limit_time(link, options_.handshake_time);
    read_frame(link);
  }

  void limit_time(const Link& link, std::chrono::milliseconds time) {
    link->deadline.expires_after(time);
    link->deadline.async_wait([this, link](const asio::error_code& error) {
      if (!error && link->deadline.expiry() <= std::chrono::steady_clock::now())
        refuse(link, "the connection was silent for too long");
    });
  }

  void close(const Link& link, const std::string& fault) {
    if (std::exchange(link->closed, true)) return;
    --open_;
    asio::error_code ignored;
    link->socket.close(ignored);  // NOLINT(bugprone-unused-return-value)
    link->deadline.cancel();
    notify(options_.on_close, link->number, fault);
  }

  void refuse(const Link& link, const std::string& fault) {
    send(link, make_frame(Frame::refusal, as_bytes(fault)));
    close(link, fault);
  }

  void send(const Link& link, ByteView frame) {
    const bool is_waiting = !link->unsent.empty();
    sink_into(link->unsent)(frame);
    if (!is_waiting) flush(link);
  }

  void flush(const Link& link) {
    asio::error_code error;
    Bytes& unsent = link->unsent;
    const std::size_t count = asio::write(link->socket, asio::buffer(unsent.data(), unsent.size()), error);
    unsent.erase(unsent.begin(), unsent.begin() + static_cast<std::ptrdiff_t>(count));
    if (error == asio::error::would_block) {
      return link->socket.async_wait(tcp::socket::wait_write,
                                     [this, link](const asio::error_code& /*error*/) {
                                       if (!link->closed) detail::wiping_stack([&] { flush(link); });
                                     });
    }
    // A client that has given up could not learn of further deliveries, so none is made.
    if (error && link->confirmed) return close(link, "the connection was cut");
    link->said_goodbye ? close(link, "") : acknowledge(link);
  }

  void acknowledge(const Link& link) {
    if (!link->hello.takes_acknowledgements || !link->unsent.empty() || link->acknowledged == link->delivered)
      return;
    send(link, link->session->acknowledgement(link->acknowledged = link->delivered));
  }

  /// A fault in what was read costs only that connection.
  template <class Next>
  void read(const Link& link, std::size_t size, const Next& next) {
    link->frame.resize(size);
    asio::async_read(link->socket, asio::buffer(link->frame.data(), size),
                     [this, link, next](const asio::error_code& error, std::size_t /*count*/) {
                       if (error || link->closed) return close(link, "the connection was cut");
                       try {
                         next();
                       } catch (const std::invalid_argument& fault) {
                         refuse(link, fault.what());
                       }
                     });
  }

  void read_frame(const Link& link) {
    read(link, detail::frame_prefix_size, [this, link] {
      read(link,
           detail::frame_size(link->frame, link->confirmed ? detail::max_frame : detail::max_handshake_frame),
           [this, link] { detail::wiping_stack([&] { handle(link); }); });
    });
  }

  void handle(const Link& link) {
    if (!link->session) return queue_handshake(link);
    if (!link->confirmed) {
      if (!detail::same_bytes(body_of(link->frame, Frame::confirmation),
                              link->session->client_confirmation)) {
        return refuse(link, "the client did not prove that it has the same key");
      }
      link->confirmed = true;
      say(link, "4. Checked the client's proof of the key. Messages now come under AES-256-GCM.");
      notify(options_.on_handshake, link->number, link->session->fingerprint);
    } else if (const Bytes message = link->session->open(link->frame);
               link->frame[0] == static_cast<std::uint8_t>(Frame::goodbye)) {
      link->said_goodbye = true;
      return send(link, make_frame(Frame::goodbye, link->session->receipt));
    } else {
      body_of(link->frame, Frame::message);
      if (options_.deliver) return hold_until_delivered(link, message);
      ++link->delivered;
    }
    await_message(link);
  }

  void await_message(const Link& link) {
    acknowledge(link);
    if (link->closed) return;
    limit_time(link, options_.idle_time);
    read_frame(link);
  }

  /// The connection keeps its place meanwhile, so the limit of connections also bounds the messages that
  /// wait.
  void hold_until_delivered(const Link& link, ByteView message) {
    link->deadline.expires_at(std::chrono::steady_clock::time_point::max());
    held_[link->number] = link;
    const auto resume = [this, client = link->number] {
      const auto held = held_.extract(client);
      if (!held) return;
      ++held.mapped()->delivered;
      detail::wiping_stack([&] { await_message(held.mapped()); });
    };
    options_.deliver(link->number, message, [resume, weak = std::weak_ptr(context)] {
      if (const auto alive = weak.lock()) asio::post(*alive, resume);
    });
  }

  void queue_handshake(const Link& link) {
    link->hello = detail::Hello::read(body_of(link->frame, Frame::hello), curve_);
    if (link->hello.authenticated && !options_.key)
      return refuse(link, "it was started with no key, so it cannot prove itself");
    // The batch runs after the handlers that are already due, and so takes their handshakes too.
    if (waiting_.empty())
      asio::post(io, [this] { detail::wiping_stack([&] { shake_hands(std::exchange(waiting_, {})); }); });
    waiting_.push_back(link);
  }

  void shake_hands(const std::vector<Link>& links) {
    std::vector<ByteView> points(links.size());
    std::vector<ByteView> wanting_proof;
    for (std::size_t i = 0; i < links.size(); ++i) {
      points[i] = links[i]->hello.point;
      if (links[i]->hello.authenticated) wanting_proof.push_back(points[i]);
    }
    const Results proofs = wanting_proof.empty()
                               ? Results()
                               : shared_secrets(method_, std::array{options_.key->scalar()}, wanting_proof);
    const std::vector<detail::EphemeralKey> keys = draw_ephemeral_keys(method_, links.size());
    std::vector<ByteView> scalars(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) scalars[i] = keys[i].scalar;
    const Results shared = shared_secrets(method_, scalars, points);
    for (std::size_t i = 0, next_proof = 0; i < links.size(); ++i) {
      const Link& link = links[i];
      const ByteView proof = link->hello.authenticated ? proofs[next_proof++].point : ByteView();
      if (!shared[i].ok())
        refuse(link, "the client's key is invalid: " + std::string(describe(shared[i].status)));
      if (link->closed) continue;
      const ByteView own = keys[i].point;
      const ByteView name = link->hello.authenticated ? options_.key->public_key().point() : ByteView();
      link->session.emplace(ByteView(link->frame).subspan(1), detail::concatenated({own, name}),
                            detail::concatenated({shared[i].point, proof}));
      send(link, make_frame(Frame::reply, detail::concatenated({own, link->session->server_confirmation})));
      if (options_.narrator) {
        say(link, "1. Received and validated the client's point A = a*G: " + to_hex(points[i]));
        say(link, "2. Drew a secret scalar b, computed b*A in a batch of " + std::to_string(links.size()) +
                      ", and derived the keys from it with HKDF.");
        say(link, "3. Sent a proof of the key, and the point B = b*G: " + to_hex(own));
      }
      read_frame(link);
    }
  }

  void say(const Link& link, const std::string& step) const {
    notify(options_.narrator, "client " + std::to_string(link->number) + ": " + step);
  }

  Curve curve_;
  ServerOptions options_;
  detail::ProtocolMethod method_;
  asio::steady_timer pause_{io};
  std::vector<Link> waiting_;
  std::map<std::size_t, Link> held_;
  std::size_t clients_ = 0;
  std::size_t open_ = 0;
};

Server::Server(const Curve& curve, ServerOptions options)
    : state_(std::make_unique<State>(curve, std::move(options))) {}
Server::~Server() {
  detail::wiping_stack([&] { state_.reset(); });
}

std::uint16_t Server::port() const { return state_->acceptor.local_endpoint().port(); }
void Server::run() { state_->io.run(); }
void Server::stop() { state_->io.stop(); }

}  // namespace parcurve
