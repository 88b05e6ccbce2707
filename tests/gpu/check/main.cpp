// Compares a GPU's answers with the CPU's, and then its rates. docs/gpu.md describes it.
#include <getopt.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <thread>

#include "jobs.hpp"
#include "parcurve/batch.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/devices.hpp"
#include "parcurve/threads.hpp"

namespace parcurve::check {
namespace {

/// The keys here protect nothing, so any curve will do.
Options on_cpu() { return {.allow_weak = true}; }

struct Settings {
  std::size_t device = 0;
  std::size_t compared = 3000;
  /// On a field of 256 bits. Zero times nothing.
  std::size_t timed = 1'000'000;
  std::vector<Curve> curves;

  Options on_gpu() const {
    Options options = on_cpu();
    options.backend = Backend::gpu;
    options.device = device;
    return options;
  }
};

Settings read_settings(int argc, char** argv) {
  const char* const usage =
      "usage: gpu-check [--device N] [--compared REQUESTS] [--timed REQUESTS] [CURVE...]";
  const std::array<option, 4> options{{{"device", required_argument, nullptr, 0},
                                       {"compared", required_argument, nullptr, 1},
                                       {"timed", required_argument, nullptr, 2},
                                       {}}};
  Settings settings;
  const std::array numbers{&settings.device, &settings.compared, &settings.timed};
  for (int which = 0; (which = getopt_long(argc, argv, "", options.data(), nullptr)) != -1;) {
    char* end = optarg;
    if (which != '?') *numbers.at(static_cast<std::size_t>(which)) = std::strtoul(optarg, &end, 10);
    if (end == optarg || *end != '\0') throw std::invalid_argument(usage);
  }
  if (settings.compared < 2 || std::max(settings.compared, settings.timed) > 1 << 24)
    throw std::invalid_argument("it compares from 2 to 16,777,216 requests, and times no more");
  for (const char* name : std::span(argv + optind, argv + argc)) settings.curves.push_back(Curve::load(name));
  for (const std::string& name : optind == argc ? Curve::names() : std::vector<std::string>()) {
    const Curve curve = Curve::named(name);
    if (!curve.parameters().is_binary() && curve.parameters().field_bits() <= 521)
      settings.curves.push_back(curve);
  }
  return settings;
}

void require_gpu(const Settings& settings) {
  const std::size_t number = settings.device;
  const std::vector<Device> all = devices();
  // A card that lacks a compiler is listed too. It stops the check here, and not once for each curve.
  if (number < all.size() && all[number].is_gpu && !device_problems().empty())
    multiply_generator(ScalarBatch::random(Curve::named("P-256"), 1), settings.on_gpu());
  for (const std::string& problem : device_problems())
    std::fprintf(stderr, "gpu-check: %s\n", problem.c_str());
  if (number >= all.size())
    throw std::runtime_error("there is no GPU with the number " + std::to_string(number));
  if (!all[number].is_gpu) throw std::runtime_error(all[number].name + " is not a GPU");
  std::printf("GPU: %s (%s)\nCPU: %zu threads, on the back end %s\n", all[number].name.c_str(),
              all[number].platform.c_str(), available_threads(0),
              std::string(name_of(resolve(Backend::automatic))).c_str());
}

bool compare(const Curve& curve, const Settings& settings) {
  std::string agreed, faults;
  for (const Job& job : jobs_to_compare(curve, settings.compared)) {
    try {
      if (job.run(settings.on_gpu())() != job.run(on_cpu())()) throw std::runtime_error("the answers differ");
      agreed += ' ' + job.name;
    } catch (const std::exception& failure) {
      faults += "  FAILED " + job.name + ": " + failure.what() + '\n';
      // The others would mostly repeat it.
      break;
    }
  }
  std::printf("%-16s%s\n%s", curve.name().c_str(), agreed.c_str(), faults.c_str());
  return faults.empty();
}

/// Most of the time goes to compiling, so the curves take a thread each.
bool compare_all(const Settings& settings) {
  std::printf("\nThe same answers and statuses as the CPU's, on %zu requests:\n", settings.compared);
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> all_agree = true;
  std::vector<std::thread> threads(std::min(available_threads(0), settings.curves.size()));
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      for (std::size_t i = next++; i < settings.curves.size(); i = next++) {
        try {
          if (!compare(settings.curves[i], settings)) all_agree = false;
        } catch (const std::exception& failure) {
          std::printf("%-16s FAILED: %s\n", settings.curves[i].name().c_str(), failure.what());
          all_agree = false;
        }
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  return all_agree;
}

struct Timing {
  double seconds;
  Bytes answers;
};

/// The median of up to five runs, which stop once they have taken a second and a half.
Timing time_of(const Job& job, const Options& options) {
  std::vector<double> seconds;
  Bytes answers;
  while (seconds.size() < 5 && std::accumulate(seconds.begin(), seconds.end(), 0.0) < 1.5) {
    const auto start = std::chrono::steady_clock::now();
    const auto written = job.run(options);
    seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    if (answers.empty()) answers = written();
  }
  std::ranges::sort(seconds);
  return {seconds[(seconds.size() - 1) / 2], std::move(answers)};
}

bool time_all(const Settings& settings) {
  std::printf("\nMillions a second:\n%-16s %-8s %9s %8s %9s %7s\n", "curve", "job", "requests", "GPU",
              "all cores", "ratio");
  bool all_agree = true;
  for (const Curve& curve : settings.curves) {
    const std::size_t bits = std::max<std::size_t>(curve.parameters().field_bits(), 256);
    const std::size_t count = std::max<std::size_t>(settings.timed * 256 * 256 / (bits * bits), 2);
    for (const Job& job : jobs_to_time(curve, count, settings.on_gpu())) {
      const Timing gpu = time_of(job, settings.on_gpu());
      const Timing cpu = time_of(job, on_cpu());
      const double millions = static_cast<double>(count) / 1e6;
      all_agree = all_agree && gpu.answers == cpu.answers;
      std::printf("%-16s %-8s %9zu %8.3f %9.3f %7.2f%s\n", curve.name().c_str(), job.name.c_str(), count,
                  millions / gpu.seconds, millions / cpu.seconds, cpu.seconds / gpu.seconds,
                  gpu.answers == cpu.answers ? "" : "  FAILED: the answers differ");
    }
  }
  return all_agree;
}

}  // namespace
}  // namespace parcurve::check

int main(int argc, char** argv) try {
  using namespace parcurve::check;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  const Settings settings = read_settings(argc, argv);
  require_gpu(settings);
  const bool passed = compare_all(settings) && (settings.timed == 0 || time_all(settings));
  std::puts(passed ? "\nPassed." : "\nFAILED.");
  return passed ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "gpu-check: %s\n", failure.what());
  return 2;
}
