#pragma once

#include <vector>

#include "parcurve/executor/team.hpp"
#include "parcurve/scalar/scalar.hpp"

/// The strategies are those of Al-Otaibi, "Trade-off analysis for generic-point parallel elliptic curve
/// scalar multiplication" (2019), called the thesis below.
namespace parcurve {

/// Requests scalars[i] points[i], and the threads to do them on.
///
/// A strategy is any object that, called with a Job, gives the products in order. Unless its name ends in
/// Vartime, it is constant-time if the algorithm is.
template <class G, class P, class Algorithm>
struct Job {
  using Point = typename G::Point;
  using Products = std::vector<Point>;

  const G& group;
  std::span<const Scalar> scalars;
  std::span<const P> points;
  /// Called as algorithm(group, k, p), where p is a P or a Point.
  Algorithm algorithm;
  /// At least 1.
  std::size_t threads;

  std::size_t size() const { return scalars.size(); }
  Point multiply(std::size_t request) const { return algorithm(group, scalars[request], points[request]); }

  /// Calls work(i) for each i below count, on thread i modulo the threads that OpenMP grants.
  template <class Work>
  void in_parallel(std::size_t count, const Work& work) const {
    detail::run_team(std::min(threads, count), [&](std::size_t member, std::size_t members) {
      const auto share = [&] {
        for (std::size_t i = member; i < count; i += members) work(i);
      };
      members > 1 ? detail::as_worker(share, detail::stack_of(group)) : share();
    });
  }
};

/// Runs the requests by a strategy. 0 threads means as many as OpenMP offers.
template <class Strategy, class G, class P, class Algorithm>
std::vector<typename G::Point> multiply_all(const Strategy& strategy, const G& group,
                                            std::span<const Scalar> scalars, const std::vector<P>& points,
                                            Algorithm algorithm, std::size_t threads = 0) {
  if (scalars.size() != points.size()) throw std::invalid_argument("each point needs one scalar");
  return strategy(
      Job<G, P, Algorithm>{group, scalars, points, std::move(algorithm), detail::thread_count(threads)});
}

namespace detail {

/// Gives each request one part for each thread and sums the parts. part(request, thread, prepared) computes
/// one, where prepared is what prepare(request) gave. Requests go in waves, which bounds the memory.
template <class J, class Prepare, class Part>
typename J::Products sum_of_parts(const J& job, const Prepare& prepare, const Part& part) {
  const std::size_t u = job.threads;
  const std::size_t wave = u * divide_up(64, u);
  typename J::Products products(job.size());
  for (std::size_t first = 0; first < job.size(); first += wave) {
    const std::size_t count = std::min(wave, job.size() - first);
    std::vector<decltype(prepare(0))> prepared(count);
    typename J::Products parts(count * u);
    job.in_parallel(count, [&](std::size_t i) { prepared[i] = prepare(first + i); });
    job.in_parallel(u, [&](std::size_t thread) {
      for (std::size_t i = 0; i < count; ++i) parts[i * u + thread] = part(first + i, thread, prepared[i]);
    });
    job.in_parallel(count, [&](std::size_t i) {
      products[first + i] = parts[i * u];
      for (std::size_t j = 1; j < u; ++j)
        products[first + i] = job.group.add(products[first + i], parts[i * u + j]);
    });
  }
  return products;
}

/// Where partition i of a scalar begins, for i from 0 to the number of partitions.
using Cuts = std::vector<std::size_t>;

inline Cuts equal_cuts(std::size_t width, std::size_t partitions) {
  Cuts cuts(partitions + 1);
  for (std::size_t i = 0; i <= partitions; ++i) cuts[i] = std::min(width, i * divide_up(width, partitions));
  return cuts;
}

/// One partition times the point, doubled afterwards into its place.
template <class J>
typename J::Point postcomputed_part(const J& job, std::size_t request, const Cuts& cuts,
                                    std::size_t partition) {
  const std::size_t position = cuts[partition];
  if (cuts[partition + 1] == position) return job.group.infinity();
  auto part = job.algorithm(job.group, job.scalars[request].slice(position, cuts[partition + 1] - position),
                            job.points[request]);
  for (std::size_t i = 0; i < position; ++i) part = job.group.twice(part);
  return part;
}

}  // namespace detail
}  // namespace parcurve
