#include <iostream>

#include "cli/commands/subcommands.hpp"
#include "cli/io/input.hpp"
#include "cli/io/line_reader.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "parcurve/protocol/channel.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* footer =
    R"(Each line of the input is a message, of at most 65536 bytes. The server is not
authenticated unless both ends compare the fingerprint that they print.)";

struct Settings {
  CurveOption curve;
  std::string host = "127.0.0.1";
  std::size_t port = 0;
  Files files;
  bool verbose = false;
};

ExitStatus run(const Settings& settings) {
  Input input(settings.files.input);
  const Narrator narrator = [](const std::string& step) { std::cerr << step + '\n'; };
  Client client(settings.curve.load(), settings.host, static_cast<std::uint16_t>(settings.port),
                settings.verbose ? narrator : nullptr);
  write_all("-", "fingerprint: " + client.fingerprint() + '\n');
  LineReader lines(input.source());
  while (const auto line = lines.next()) {
    if (line->too_long)
      throw std::runtime_error("line " + std::to_string(line->number) +
                               " is longer than the limit of 65536 bytes");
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
  settings.curve.add_to(command).required();
  command.option("--port", "N", settings.port, "The server's port").between(1, 65535).required();
  command.option("--host", "NAME", settings.host, "The server");
  settings.files.add_input(command);
  command.flag("--verbose", settings.verbose, "Explain each step of the handshake");
}

}  // namespace parcurve::cli
