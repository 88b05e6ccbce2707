#include "common/command.hpp"
#include "common/output.hpp"
#include "common/process.hpp"
#include "web/server.hpp"

namespace {

using namespace parcurve;

struct Settings {
  std::size_t port = 8256;
};

cli::ExitStatus run(const Settings& settings) {
  cli::make_undumpable();
  web::serve(static_cast<std::uint16_t>(settings.port),
             [](int port) { cli::write_all("-", "http://127.0.0.1:" + std::to_string(port) + "/\n"); });
  return cli::all_done;
}

}  // namespace

int main(int argc, char** argv) {
  const char* description =
      "Serves a page that shows encryption step by step, draws formulas and compares methods.\n"
      "It prints the page's address, answers only this machine, and runs until it is interrupted.";
  return cli::Command::run("parcurve-web", description, argc, argv, [](cli::Command command) {
    command.option("--port", "N", command.action(run).port, "0 takes a free port").between(0, 65535);
  });
}
