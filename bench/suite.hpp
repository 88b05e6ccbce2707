#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::bench {

inline constexpr std::size_t headline_requests = 4096;

/// What the user asked to measure. An empty list leaves the choice to each family.
struct Settings {
  std::vector<std::string> curve_names;
  std::vector<std::size_t> threads;
  std::vector<std::size_t> requests;

  /// The user's curves, or else these; or else, with none given, every built-in curve.
  std::vector<Curve> curves(std::vector<std::string> defaults = {}) const;
  std::vector<std::size_t> threads_or(const std::vector<std::size_t>& defaults) const {
    return threads.empty() ? defaults : threads;
  }
  std::vector<std::size_t> requests_or(const std::vector<std::size_t>& defaults) const {
    return requests.empty() ? defaults : requests;
  }
};

/// Registers a benchmark under the parts of its name, timed by the wall clock. The body does its own set-up,
/// so that listing costs nothing. An exception from it marks the benchmark and the run as failed.
void add(const std::vector<std::string>& name, std::function<void(benchmark::State&)> body);
/// A part of a name, such as "r:4096".
std::string labelled(const char* label, std::size_t value);

/// Throws if a benchmark's answer is wrong.
void check(bool right);

/// Times `work`, which handles `items` items a call.
template <class Work>
void measure(benchmark::State& state, std::size_t items, Work work) {
  for ([[maybe_unused]] auto iteration : state) {
    auto result = work();
    benchmark::DoNotOptimize(result);
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(static_cast<std::size_t>(state.iterations()) * items));
}

/// Seeded random scalars below the order, and random points of the generator's subgroup.
struct Workload {
  Workload(const Curve& curve, std::size_t count, PointFormat format = PointFormat::uncompressed);
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;

  std::vector<Bytes> scalars;
  Results products;
  std::vector<ByteView> points;
  std::vector<Request> requests;
};

mpz_class to_integer(ByteView bytes);
/// k P by plain affine arithmetic on GMP, compressed.
Bytes reference_product(const Curve& curve, const Request& request);

void add_field_family(const Settings& settings);
void add_batch_family(const Settings& settings);
void add_peer_family(const Settings& settings);

}  // namespace parcurve::bench
