#include <iostream>

#include "cli/commands/subcommands.hpp"
#include "cli/io/input.hpp"
#include "cli/io/line_reader.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "parcurve/protocol/channel.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* footer =
    R"(Each line of the input is a message, of at most 65536 bytes. A server that is not on
loopback needs --peer, the public key of its 'serve --key', or --unauthenticated.
A failure says which messages are confirmed.)";

struct Settings {
  CurveOption curve;
  PublicKeyOption peer;
  std::string host = "127.0.0.1";
  std::size_t port = 0;
  std::size_t timeout_seconds = 0;
  Files files;
  bool unauthenticated = false;
  bool allow_weak = false;
  bool verbose = false;
};

ExitStatus run(const Settings& settings) {
  ClientOptions options{.unauthenticated = settings.unauthenticated, .allow_weak = settings.allow_weak};
  if (!settings.peer.path.empty()) options.peer = settings.peer.load();
  if (settings.timeout_seconds != 0) options.timeout = std::chrono::seconds(settings.timeout_seconds);
  const Curve curve = settings.curve.load_or(options.peer ? &options.peer->curve() : nullptr, "--peer");
  Input input(settings.files.input);
  const Narrator narrator = [](const std::string& step) { std::cerr << step + '\n'; };
  Client client(curve, settings.host, static_cast<std::uint16_t>(settings.port),
                settings.verbose ? narrator : nullptr, options);
  write_all("-", "fingerprint: " + client.fingerprint() + '\n');
  LineReader lines(input.source());
  while (const auto line = lines.next()) {
    if (line->too_long) {
      client.finish();
      throw std::runtime_error(
          "line " + std::to_string(line->number) +
          " is longer than the limit of 65536 bytes; those before it are confirmed, and no others were sent");
    }
    client.send(as_bytes(line->text));
  }
  client.finish();
  return all_done;
}

}  // namespace

void add_connect(Command program) {
  Command command =
      program.subcommand("connect", "Agree a key with 'parcurve serve', and send it encrypted lines", footer);
  Settings& settings = command.action(run);
  settings.curve.add_to(command);
  settings.peer.add_to(command, "--peer");
  command.option("--port", "N", settings.port, "The server's port").between(1, 65535).required();
  command.option("--host", "NAME", settings.host, "The server");
  settings.files.add_input(command);
  command.flag("--unauthenticated", settings.unauthenticated, "Allow a server off loopback with no --peer");
  command
      .option("--timeout", "SECONDS", settings.timeout_seconds,
              "The longest wait for the server. Default: no limit, after the handshake")
      .between(1, 1'000'000);
  command.flag("--allow-weak", settings.allow_weak, "Allow a weak curve, such as one of under 224 bits");
  command.flag("--verbose", settings.verbose, "Explain each step of the handshake");
}

}  // namespace parcurve::cli
