#include "summary.hpp"

#include <cstdio>
#include <utility>

#include "suite.hpp"

namespace parcurve::bench {
namespace {

/// Each row's time over parcurve's: on the best back end, and on AVX2 where that is another.
void print_verifications(std::FILE* out, const std::map<std::string, double>& microseconds) {
  bool first = true;
  for (const auto& [name, time] : microseconds) {
    const std::string ours = name.substr(0, name.rfind('/')) + "/parcurve";
    if (!name.starts_with("verify/") || !microseconds.contains(ours)) continue;
    if (std::exchange(first, false)) {
      std::fprintf(out, "\nMicroseconds for each signature: one thread, a key for each\n");
      std::fprintf(out, "%-42s %9s %7s %9s\n", "work", "time", "ratio", "to avx2");
    }
    std::fprintf(out, "%-42s %9.2f %6.2fx", name.c_str(), time, time / microseconds.at(ours));
    if (microseconds.contains(ours + "-avx2"))
      std::fprintf(out, " %8.2fx", time / microseconds.at(ours + "-avx2"));
    std::fputc('\n', out);
  }
}

}  // namespace

void SummaryReporter::ReportRuns(const std::vector<Run>& runs) {
  if (!brief_) display_->ReportRuns(runs);
  for (const Run& run : runs) {
    if (run.run_type == Run::RT_Aggregate && run.aggregate_name != "median") continue;
    const auto rate = run.counters.find("items_per_second");
    if (rate == run.counters.end()) {
      any_failed_ = true;
      if (brief_)
        std::fprintf(stderr, "%s failed; leave out --brief to see why\n", run.benchmark_name().c_str());
    } else {
      microseconds_[run.run_name.function_name] = 1e6 / rate->second.value;
    }
  }
}

void SummaryReporter::Finalize() {
  if (!brief_) display_->Finalize();
  std::FILE* const out = brief_ ? stdout : stderr;
  std::fflush(stdout);
  bool first = true;
  for (const auto& [name, theirs] : microseconds_) {
    if (!name.starts_with("peer/")) continue;
    const std::size_t last_slash = name.rfind('/');
    const std::string curve = name.substr(5, last_slash - 5);
    const auto ours =
        microseconds_.find("batch/" + curve + "/each/" + labelled("r", headline_requests) + "/u:1");
    if (ours == microseconds_.end()) continue;
    if (std::exchange(first, false)) {
      std::fprintf(out, "\nMicroseconds for each k*P: one thread, constant time, batches of %zu\n",
                   headline_requests);
      std::fprintf(out, "%-18s %9s  %-13s %9s %7s\n", "curve", "parcurve", "peer", "its time", "ratio");
    }
    std::fprintf(out, "%-18s %9.1f  %-13s %9.1f %6.2fx\n", curve.c_str(), ours->second, &name[last_slash + 1],
                 theirs, theirs / ours->second);
  }
  first = true;
  for (const auto& [name, theirs] : microseconds_) {
    const std::string work = name.substr(0, name.rfind('/'));
    const auto ours = microseconds_.find(work + "/parcurve");
    if (!(name.starts_with("toolkit/") || name.starts_with("workload/") || name.starts_with("exchange/")) ||
        ours == microseconds_.end() || ours->first == name)
      continue;
    if (std::exchange(first, false)) {
      std::fprintf(out, "\nMicroseconds for each item: one thread\n");
      std::fprintf(out, "%-42s %9s  %-13s %9s %7s\n", "work", "parcurve", "beside", "its time", "ratio");
    }
    std::fprintf(out, "%-42s %9.3f  %-13s %9.3f %6.2fx\n", work.c_str(), ours->second, &name[work.size() + 1],
                 theirs, theirs / ours->second);
  }
  print_verifications(out, microseconds_);
  first = true;
  for (const auto& [name, device] : microseconds_) {
    const std::string work = name.substr(0, name.rfind('/'));
    const auto cpu = microseconds_.find(work + "/cpu");
    if (!name.ends_with("/device") || cpu == microseconds_.end()) continue;
    if (std::exchange(first, false)) {
      std::fprintf(out, "\nMillions of k*P a second\n");
      std::fprintf(out, "%-36s %9s %9s %7s\n", "work", "device", "all cores", "ratio");
    }
    std::fprintf(out, "%-36s %9.4f %9.4f %6.2fx\n", work.c_str(), 1 / device, 1 / cpu->second,
                 cpu->second / device);
  }
}

}  // namespace parcurve::bench
