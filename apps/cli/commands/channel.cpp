// serve and connect.
#include "parcurve/protocol/channel.hpp"
#include <sys/resource.h>
#include <unistd.h>
#include <iostream>
#include <optional>
#include <system_error>
#include "cli/commands/subcommands.hpp"
#include "cli/io/line_queue.hpp"
#include "cli/io/line_reader.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "cli/options/method_options.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/process.hpp"
#include "parcurve/support/team.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* timing_shows_keys =
    "Allow variable-time methods. Timing can then show the keys, and so the messages, so this is for study";

constexpr const char* serve_footer =
    R"(With --key, the server proves itself to clients that give its public key as --peer.
Clients are not authenticated. A message holds at most 65536 bytes. The server runs until
it is interrupted.

The last five options are those of 'parcurve mul', and compose the multiplications of the
key exchange. A client may use any other method. A slow one, on either side, may need a
longer --handshake-timeout.)";

struct ServeSettings {
  CurveOption curve;
  PrivateKeyOption key;
  std::string host = ServerOptions().host;
  std::size_t port = 0;
  std::size_t connections = ServerOptions().max_connections;
  std::size_t handshake_seconds = 10;
  std::size_t idle_seconds = 300;
  std::size_t threads = 0;
  bool allow_weak = false;
  bool verbose = false;
  MethodOptions parts;
};

/// The usual soft limit of 1024 descriptors is below the limit of connections.
void allow_many_descriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

ExitStatus run_serve(const ServeSettings& settings) {
  allow_many_descriptors();
  std::optional<Server> server;
  std::atomic<int> write_error = 0;
  LineQueue output(STDOUT_FILENO, [&](int error) {
    write_error = error;
    server->stop();
  });
  LineQueue log(STDERR_FILENO, [](int /*error*/) {});
  const auto name = [](std::size_t client) { return "client " + std::to_string(client); };
  ServerOptions options{.host = settings.host,
                        .port = static_cast<std::uint16_t>(settings.port),
                        .max_connections = settings.connections,
                        .handshake_time = std::chrono::seconds(settings.handshake_seconds),
                        .idle_time = std::chrono::seconds(settings.idle_seconds),
                        .threads = usable_threads(settings.threads),
                        .key = settings.key.load_if_given(),
                        .allow_weak = settings.allow_weak,
                        .method = settings.parts.method,
                        .public_scalars = settings.parts.public_scalars};
  options.on_handshake = [&](std::size_t client, const std::string& fingerprint) {
    output.add_note(name(client) + " fingerprint: " + fingerprint);
  };
  options.deliver = [&](std::size_t client, ByteView message, std::function<void()> done) {
    output.add(name(client) + ": " + support::printable(as_text(message), max_message_bytes),
               std::move(done));
  };
  options.on_close = [&](std::size_t client, const std::string& fault) {
    if (!fault.empty()) log.add_note(name(client) + " dropped: " + fault);
  };
  if (settings.verbose) options.narrator = [&](const std::string& step) { log.add_note(step); };
  const Curve curve = settings.curve.load_or(options.key ? &options.key->curve() : nullptr, "--key");
  settings.parts.explain_protocol_if_asked(curve, {.threads = options.threads});
  server.emplace(curve, options);
  output.add_note("listening on " + settings.host + ":" + std::to_string(server->port()));
  server->run();
  throw std::system_error(write_error, std::generic_category(), "cannot write standard output");
}

void add_serve(Command program) {
  Command command = program.subcommand(
      "serve", "Agree a key with each client that connects, and show its messages", serve_footer);
  ServeSettings& settings = command.action(run_serve);
  settings.curve.add_to(command);
  settings.key.add_to(command);
  command.option("--port", "N", settings.port, "0 lets the system choose").between(0, 65535).required();
  command.option("--host", "ADDRESS", settings.host, "Where to listen");
  command.option("--max-connections", "N", settings.connections, "Further clients are refused")
      .between(1, 1'000'000);
  command
      .option("--handshake-timeout", "SECONDS", settings.handshake_seconds,
              "The longest that a handshake may take")
      .between(1, 1'000'000);
  command.option("--idle-timeout", "SECONDS", settings.idle_seconds, "The longest wait for a message")
      .between(1, 1'000'000);
  command.option("--threads", "N", settings.threads, "Default: up to one for each usable core")
      .between(1, max_threads);
  command.flag("--allow-weak", settings.allow_weak, "Allow a weak curve, such as one of under 224 bits");
  command.flag("--verbose", settings.verbose, "Explain each step of the handshakes");
  settings.parts.add_to(command, timing_shows_keys);
}

constexpr const char* connect_footer =
    R"(Each line of the input is a message, of at most 65536 bytes. A server that is not on
loopback needs --peer, the public key of its 'serve --key', or --unauthenticated.
A failure says which messages are confirmed.

The last five options are those of 'parcurve mul', and compose the multiplications of the
key exchange. The server may use any other method.)";

struct ConnectSettings {
  CurveOption curve;
  PublicKeyOption peer;
  std::string host = "127.0.0.1";
  std::size_t port = 0;
  std::size_t timeout_seconds = 0;
  Files files;
  bool unauthenticated = false;
  bool allow_weak = false;
  bool verbose = false;
  std::size_t threads = 0;
  MethodOptions parts;
};

ExitStatus run_connect(const ConnectSettings& settings) {
  ClientOptions options{.unauthenticated = settings.unauthenticated,
                        .allow_weak = settings.allow_weak,
                        .threads = usable_threads(settings.threads),
                        .method = settings.parts.method,
                        .public_scalars = settings.parts.public_scalars};
  if (!settings.peer.path.empty()) options.peer = settings.peer.load();
  if (settings.timeout_seconds != 0) options.timeout = std::chrono::seconds(settings.timeout_seconds);
  const Curve curve = settings.curve.load_or(options.peer ? &options.peer->curve() : nullptr, "--peer");
  settings.parts.explain_protocol_if_asked(curve, {.threads = options.threads});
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

void add_connect(Command program) {
  Command command = program.subcommand(
      "connect", "Agree a key with 'parcurve serve', and send it encrypted lines", connect_footer);
  ConnectSettings& settings = command.action(run_connect);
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
  command.option("--threads", "N", settings.threads, "Default: up to one for each usable core")
      .between(1, max_threads);
  settings.parts.add_to(command, timing_shows_keys);
}

}  // namespace

void add_channel(Command program) {
  add_serve(program);
  add_connect(program);
}

}  // namespace parcurve::cli
