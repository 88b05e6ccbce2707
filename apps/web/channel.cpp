#include "parcurve/protocol/channel.hpp"

#include <future>

#include "web/calls.hpp"

namespace parcurve::web {

Message send_through_channel(const Message& request) {
  const Curve curve = request.curve();
  Message reply;
  Json server_steps;
  std::size_t messages = 0;
  ServerOptions options{.max_connections = 1, .threads = 1};
  options.narrator = [&](const std::string& step) { server_steps.push_back(step); };
  options.on_handshake = [&](std::size_t /*client*/, const std::string& fingerprint) {
    reply.fields["server_fingerprint"] = fingerprint;
  };
  options.deliver = [&](std::size_t /*client*/, ByteView message, const std::function<void()>& done) {
    ++messages;
    sink_into(reply.bytes)(message);
    done();
  };
  Server server(curve, options);

  Json client_steps;
  std::string fingerprint;
  auto serving = std::async(std::launch::async, [&] { server.run(); });
  {
    const auto stop = [](Server* running) { running->stop(); };
    const std::unique_ptr<Server, decltype(stop)> stopper(&server, stop);
    Client client(curve, options.host, server.port(),
                  [&](const std::string& step) { client_steps.push_back(step); });
    for (ByteView rest = request.bytes; !rest.empty();) {
      const std::size_t size = std::min(rest.size(), max_message_bytes);
      client.send(rest.first(size));
      rest = rest.subspan(size);
    }
    client.finish();
    fingerprint = client.fingerprint();
  }
  serving.get();
  reply.fields.update({{"port", server.port()},
                       {"messages", messages},
                       {"client", client_steps},
                       {"server", server_steps},
                       {"client_fingerprint", fingerprint}});
  return reply;
}

}  // namespace parcurve::web
