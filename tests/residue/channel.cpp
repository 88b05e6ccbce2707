// Both ends run in the scenario's process. The secrets are their ephemeral keys and the message.
#include "parcurve/protocol/channel.hpp"

#include <future>
#include <semaphore>

#include "cases.hpp"
#include "parcurve/protocol/encryption.hpp"

namespace residue {
namespace {

using Channel = OnCurve;
INSTANTIATE_TEST_SUITE_P(Curves, Channel, testing::Values("P-256", "P-384", "x25519"), curve_label);

enum class Ending { goodbye, cut, handler_throws };

/// The hello and the server's point are public, and are HKDF's salt. Every format's header ends alike.
void publish_handshake(const Curve& curve, const std::vector<std::string>& steps) {
  constexpr std::size_t header_size = 18;
  Bytes salt = encrypt(fixed_key(curve).public_key(), Bytes{});
  salt.resize(header_size);
  // A hello has a byte of flags after it.
  salt.push_back(0);
  for (const std::string& step : steps) {
    publish(as_bytes(step));
    const std::string last_word = step.substr(step.rfind(' ') + 1);
    if (last_word.size() == 2 * curve.generator().size()) sink_into(salt)(from_hex(last_word));
  }
  publish(salt);
}

void converse(const Curve& curve, Ending ending) {
  std::binary_semaphore closed(0);
  ServerOptions options{.narrator = [](const std::string& step) { publish(as_bytes(step)); }};
  options.on_close = [&](std::size_t /*client*/, const std::string& /*fault*/) { closed.release(); };
  options.deliver = [&](std::size_t /*client*/, ByteView /*message*/, const std::function<void()>& done) {
    if (ending == Ending::handler_throws) throw Interruption();
    done();
  };
  auto server = watch("Server", [&] { return std::make_unique<Server>(curve, options); });
  const std::uint16_t port = server->port();
  auto serving = std::async(std::launch::async, [&] {
    const auto run = [&] { server->run(); };
    ending == Ending::handler_throws ? watch_throwing<Interruption>("Server::run", run)
                                     : watch("Server::run", run);
  });

  const Bytes message = secret(1000);
  std::vector<std::string> steps;
  const Narrator narrator = [&](const std::string& step) { steps.push_back(step); };
  auto client = watch("Client", [&] { return std::make_unique<Client>(curve, "127.0.0.1", port, narrator); });
  publish_handshake(curve, steps);
  publish(as_bytes(client->fingerprint()));
  watch("Client::send", [&] { client->send(message); });
  if (ending == Ending::goodbye) watch("Client::finish", [&] { client->finish(); });
  if (ending == Ending::handler_throws) {
    serving.get();
    watch("~Server", [&] { server.reset(); });
    watch_throwing<std::runtime_error>("Client::finish", [&] { client->finish(); });
  }
  watch("~Client", [&] { client.reset(); });
  if (!server) return;
  closed.acquire();
  server->stop();
  serving.get();
  watch("~Server", [&] { server.reset(); });
}

TEST_P(Channel, Goodbye) {
  expect_clean([&] { converse(curve, Ending::goodbye); });
}

TEST_P(Channel, Cut) {
  expect_clean([&] { converse(curve, Ending::cut); });
}

TEST_P(Channel, HandlerThrows) {
  expect_clean([&] { converse(curve, Ending::handler_throws); });
}

}  // namespace
}  // namespace residue
