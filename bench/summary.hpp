#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <vector>

namespace parcurve::bench {

/// Passes everything to Google Benchmark's own display, then prints parcurve beside its peers on standard
/// error.
class SummaryReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override { return display_->ReportContext(context); }
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

  bool any_failed() const { return any_failed_; }

 private:
  /// Owned by the library.
  benchmark::BenchmarkReporter* display_ = benchmark::CreateDefaultDisplayReporter();
  /// Microseconds for each item, by benchmark name: the median if there were repetitions.
  std::map<std::string, double> microseconds_;
  bool any_failed_ = false;
};

}  // namespace parcurve::bench
