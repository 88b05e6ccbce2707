#include <openssl/crypto.h>

#include <algorithm>
#include <fstream>

#include "common/command.hpp"
#include "parcurve/devices.hpp"
#include "parcurve/method.hpp"
#include "parcurve/support/team.hpp"
#include "peers/loaded.hpp"
#include "suite.hpp"
#include "summary.hpp"

namespace parcurve::bench {
namespace {

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(std::min(line.size(), line.find(':') + 2));
  }
  return "unknown";
}

std::string device_name(std::size_t number) {
  const std::vector<Device> all = devices();
  if (number >= all.size())
    throw std::invalid_argument("there is no device " + std::to_string(number) + "; see 'parcurve devices'");
  return all[number].name;
}

void add_cpu_families(Suite& suite) {
#ifndef PARCURVE_TUNED_PATH_ONLY
  for (const auto add : {add_field_family, add_integer_family, add_point_family, add_level_counts,
                         add_scalar_families, add_two_sided_designs, add_strategy_family})
    add(suite);
#endif
  for (const auto add : {add_batch_family, add_protocol_family, add_ciphers, add_peer_family,
                         add_toolkit_family, add_workload_family, add_verify_family, add_exchange_family})
    add(suite);
}

cli::ExitStatus run(const Settings& settings) {
  benchmark::AddCustomContext("compiler", PARCURVE_COMPILER);
  benchmark::AddCustomContext("backend", std::string(name_of(resolve(Backend::automatic))));
  benchmark::AddCustomContext("openssl", OpenSSL_version(OPENSSL_VERSION));
  benchmark::AddCustomContext("other_peers", PARCURVE_OTHER_PEERS);
  benchmark::AddCustomContext("cpu", cpu_name());
  benchmark::AddCustomContext("usable_cores", std::to_string(available_threads()));
  if (!settings.peers_folder.empty())
    benchmark::AddCustomContext("loaded_peers", peers::loaded_versions(settings.peers_folder));
  Suite suite(settings);
  if (settings.device) {
    benchmark::AddCustomContext("device", device_name(*settings.device));
    add_gpu_family(suite, *settings.device);
  } else {
    add_cpu_families(suite);
  }
  SummaryReporter reporter(settings.brief);
  if (benchmark::RunSpecifiedBenchmarks(&reporter) == 0) return cli::unusable;
  return reporter.any_failed() ? cli::some_failed : cli::all_done;
}

void define(cli::Command command) {
  Settings& settings = command.action(run);
  command.option("--curve", "CURVE,...", settings.curves, "Measure only these curves: names or files");
  command.flag("--brief", settings.brief, "Print only the comparisons with other libraries");
  command.flag("--full", settings.full, "The whole grid");
  command.option("--device", "N", settings.device, "Measure only this device, beside all CPU cores")
      .between(0, 1023);
  command.option("--peers", "FOLDER", settings.peers_folder,
                 "Also the peers that scripts/build-peers put there");
  command
      .option("--threads", "N,...", settings.threads,
              "Thread counts. Default: the papers', as far as there are cores")
      .between(1, max_threads);
  command.option("--requests", "N,...", settings.requests, "Batch sizes").between(1, std::size_t{1} << 24);
  command
      .option("--window", "W,...", settings.windows,
              "Widths for the algorithms window and wnaf. Default: 2 to 8")
      .between(min_window, max_window);
}

}  // namespace
}  // namespace parcurve::bench

int main(int argc, char** argv) {
#ifdef PARCURVE_TIMES_NEED_A_UNIT
  // Google Benchmark 1.7 refuses a unit here, and later versions warn without one. A bare number suits both.
  std::string seconds;
  for (char*& argument : std::span(argv, argv + argc)) {
    const std::string_view text = argument;
    if (seconds.empty() && text.starts_with("--benchmark_min_time=") && text.back() <= '9')
      argument = seconds.assign(text).append("s").data();
  }
#endif

  // Google Benchmark would answer --help alone and leave out the options above.
  if (std::find(argv, argv + argc, std::string_view("--help")) == argv + argc)
    benchmark::Initialize(&argc, argv);
  const char* description =
      "Benchmarks parcurve beside other libraries. It also takes Google Benchmark's flags, such as\n"
      "--benchmark_list_tests, --benchmark_filter=REGEX, --benchmark_repetitions=N,\n"
      "--benchmark_format=json|csv and --benchmark_out=FILE.";
  return parcurve::cli::Command::run("parcurve-bench", description, argc, argv, parcurve::bench::define);
}
