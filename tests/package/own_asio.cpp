// A program with an Asio of its own, whose classes are laid out unlike those in parcurve's.
#define ASIO_DISABLE_EPOLL
#define ASIO_DISABLE_EVENTFD

// Asio 1.22 uses std::exchange without including this.
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>
#include <iostream>
#include <parcurve/protocol/channel.hpp>
#include <thread>

int main() try {
  asio::io_context io;
  const asio::ip::tcp::acceptor own(io, {asio::ip::address_v4::loopback(), 0});
  asio::steady_timer timer(io, std::chrono::milliseconds(1));
  timer.async_wait([](const asio::error_code& /*error*/) {});
  io.run();

  const auto curve = parcurve::Curve::named("P-256");
  parcurve::ServerOptions options;
  options.deliver = [](std::size_t /*client*/, parcurve::ByteView text, const std::function<void()>& done) {
    std::cout << parcurve::as_text(text) << '\n';
    done();
  };
  parcurve::Server server(curve, options);
  std::thread serving([&] { server.run(); });
  parcurve::Client client(curve, "127.0.0.1", server.port());
  client.send(parcurve::as_bytes("arrived"));
  client.finish();
  server.stop();
  serving.join();

  // The library's exception is the program's type.
  curve.negate(parcurve::Bytes{4});
  return 1;
} catch (const parcurve::RequestError&) {
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
