// batch/CURVE/VARIANT/r:REQUESTS/u:THREADS: Curve::multiply, bytes to bytes with validation.
#include "suite.hpp"

namespace parcurve::bench {
namespace {

void add_batch(const Curve& curve, const std::string& variant, std::size_t requests, std::size_t threads) {
  add({"batch", curve.name(), variant, labelled("r", requests), labelled("u", threads)},
      [=](benchmark::State& state) {
        const Workload work(curve, requests,
                            variant == "compressed" ? PointFormat::compressed : PointFormat::uncompressed);
        const Options options{.threads = threads,
                              .backend = variant == "portable" ? Backend::portable : Backend::automatic};
        const bool shared = variant == "shared";
        const auto multiply = [&] {
          return shared ? curve.multiply(work.scalars[0], work.points, options)
                        : curve.multiply(work.requests, options);
        };
        const Bytes expected =
            reference_product(curve, {work.scalars[shared ? 0 : requests - 1], work.points.back()});
        check(to_hex(multiply()[requests - 1].point) == to_hex(expected));
        measure(state, requests, multiply);
      });
}

}  // namespace

void add_batch_family(const Settings& settings) {
  for (const Curve& curve : settings.curves()) {
    // Without a choice from the user, two curves get the whole grid and the others the headline case.
    const bool grid =
        !settings.curve_names.empty() || curve.name() == "secp256r1" || curve.name() == "brainpoolP256r1";
    const std::vector<std::size_t> few{1, headline_requests};
    const std::vector<std::size_t> many{1, 2, 3, 4, 9, 16, 64, 256, 1024, headline_requests};
    for (const std::size_t threads :
         settings.threads_or(grid ? std::vector<std::size_t>{1, 2} : std::vector<std::size_t>{1})) {
      for (const std::size_t requests : settings.requests_or(grid ? many : few))
        add_batch(curve, "each", requests, threads);
    }
    if (!grid) continue;
    for (const char* variant : {"shared", "compressed", "portable"})
      add_batch(curve, variant, headline_requests, 1);
  }
}

}  // namespace parcurve::bench
