#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <vector>

namespace parcurve::bench {

/// Passes everything to Google Benchmark's own display, then prints parcurve beside its peers on standard
/// error. If it is `brief`, it prints only that comparison, on standard output.
class SummaryReporter final : public benchmark::BenchmarkReporter {
 public:
  explicit SummaryReporter(bool brief) : brief_(brief) {}

  bool ReportContext(const Context& context) override { return brief_ || display_->ReportContext(context); }
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

  bool any_failed() const { return any_failed_; }

 private:
  bool brief_;
  /// Owned by the library.
  benchmark::BenchmarkReporter* display_ = benchmark::CreateDefaultDisplayReporter();
  /// Microseconds for each item, by benchmark name: the median if there were repetitions.
  std::map<std::string, double> microseconds_;
  bool any_failed_ = false;
};

}  // namespace parcurve::bench
