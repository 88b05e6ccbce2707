#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "other_load.hpp"
#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/threads.hpp"

namespace parcurve::bench {

inline constexpr std::size_t headline_requests = 4096;

using Names = std::vector<std::string>;
using Sizes = std::vector<std::size_t>;
/// The timed part of a benchmark.
using Loop = std::function<void(benchmark::State&)>;

/// What the user asked to measure. An empty list leaves the choice to each family.
struct Settings {
  Names curves;
  Sizes threads;
  Sizes requests;
  Sizes windows;
  bool full = false;
  bool brief = false;
  std::string peers_folder;
  std::optional<std::size_t> device;
};

class Suite {
 public:
  explicit Suite(const Settings& settings);

  bool full() const { return settings_.full; }
  const std::string& peers_folder() const { return settings_.peers_folder; }
  /// Whether the user chose the curves. The papers' experiments are then left out.
  bool custom() const { return !chosen_.empty(); }
  /// The user's curves, or else these; or else, with none given, every built-in curve that is meant for
  /// secrets.
  std::vector<Curve> curves(Names defaults = {}) const;
  Sizes threads(const Sizes& defaults) const {
    return settings_.threads.empty() ? defaults : settings_.threads;
  }
  /// The user's counts, or else a paper's. With fewer cores it is as many as there are, but at least two.
  Sizes paper_threads(std::size_t count) const {
    return threads({std::clamp<std::size_t>(available_threads(), 2, count)});
  }
  Sizes requests(const Sizes& defaults) const {
    return settings_.requests.empty() ? defaults : settings_.requests;
  }

  Sizes windows(const Sizes& defaults) const {
    return settings_.windows.empty() ? defaults : settings_.windows;
  }

  /// Registers a benchmark once under the parts of its name, timed by the wall clock. `prepare` runs when the
  /// benchmark is first needed, so listing costs nothing; it draws the inputs and checks the answer.
  void add(const Names& name, std::function<Loop()> prepare);

 private:
  Settings settings_;
  std::vector<Curve> chosen_;
  std::set<std::string> registered_;
  OtherLoad load_;
};

inline Options one_thread() { return {.threads = 1}; }

/// A part of a name, such as "r:4096".
std::string labelled(const char* label, std::size_t value);

/// Throws if a benchmark's answer is wrong, which fails the benchmark and the run.
void check(bool right);

/// Times `work`, which handles `items` items a call. Counters are reported as they are.
template <class Work>
Loop timed(std::size_t items, Work work, const benchmark::UserCounters& counters = {}) {
  return [items, counters, work = std::move(work)](benchmark::State& state) mutable {
    for ([[maybe_unused]] auto iteration : state) {
      auto result = work();
      benchmark::DoNotOptimize(result);
    }
    state.counters = counters;
    state.SetItemsProcessed(static_cast<std::int64_t>(static_cast<std::size_t>(state.iterations()) * items));
  };
}

/// Seeded random scalars below the order, and random points of the generator's subgroup.
struct Workload {
  static std::shared_ptr<const Workload> make(const Curve& curve, std::size_t count,
                                              PointFormat format = PointFormat::uncompressed);

  std::vector<Bytes> scalars;
  Results products;
  std::vector<ByteView> points;
  std::vector<Request> requests;
};

/// Whether parts chosen at run time work on the curve.
bool has_parts(const Curve& curve);
/// k P, compressed, by the plainest parts: affine double-and-add on GMP or on word arrays. Without parts, it
/// is the portable back end's answer.
Bytes reference_product(const Curve& curve, const Request& request);

void add_field_family(Suite& suite);
void add_integer_family(Suite& suite);
void add_point_family(Suite& suite);
void add_level_counts(Suite& suite);
void add_scalar_families(Suite& suite);
void add_two_sided_designs(Suite& suite);
void add_strategy_family(Suite& suite);
void add_batch_family(Suite& suite);
void add_gpu_family(Suite& suite, std::size_t device);
void add_protocol_family(Suite& suite);
void add_ciphers(Suite& suite);
void add_peer_family(Suite& suite);
void add_toolkit_family(Suite& suite);
void add_workload_family(Suite& suite);
void add_verify_family(Suite& suite);
void add_exchange_family(Suite& suite);

}  // namespace parcurve::bench
