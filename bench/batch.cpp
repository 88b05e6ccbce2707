// The family batch/: Curve::multiply, bytes to bytes with validation.
#include "parcurve/threads.hpp"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

void add_batch(Suite& suite, const Curve& curve, const std::string& variant, std::size_t requests,
               std::size_t threads, Backend backend = Backend::automatic) {
  suite.add({"batch", curve.name(), variant, labelled("r", requests), labelled("u", threads)}, [=] {
    const auto work = Workload::make(
        curve, requests, variant == "compressed" ? PointFormat::compressed : PointFormat::uncompressed);
    const Options options{.threads = variant == "default" ? 0 : threads, .backend = backend};
    const bool shared = variant == "shared";
    const auto multiply = [=] {
      return shared ? curve.multiply(work->scalars[0], work->points, options)
                    : curve.multiply(work->requests, options);
    };
    const Bytes expected =
        reference_product(curve, {work->scalars[shared ? 0 : requests - 1], work->points.back()});
    check(to_hex(multiply()[requests - 1].point) == to_hex(expected));
    return timed(requests, multiply);
  });
}

}  // namespace

void add_batch_family(Suite& suite) {
  for (const Curve& curve : suite.curves()) {
    for (const std::size_t requests : suite.requests({1, headline_requests})) {
      for (const std::size_t threads : suite.threads({1})) add_batch(suite, curve, "each", requests, threads);
      // The back ends that the automatic choice passes over. Only `portable` has other code for one request.
      for (const detail::BackendRow& row : detail::backends) {
        if ((requests > 1 || row.lanes == 1) && is_available(row.backend) &&
            row.backend != resolve(Backend::automatic))
          add_batch(suite, curve, std::string(row.name), requests, 1, row.backend);
      }
    }
  }
  for (const Curve& curve : suite.curves(
           suite.full() ? Names{"secp256r1", "brainpoolP256r1", "brainpoolP512r1", "x25519", "sect283k1"}
                        : Names{"secp256r1"})) {
    for (const std::size_t threads : suite.threads({1, 2})) {
      for (const std::size_t requests :
           suite.requests({1, 2, 4, 6, 8, 9, 16, 64, 256, 1024, headline_requests}))
        add_batch(suite, curve, "each", requests, threads);
    }
    for (const std::size_t requests : suite.requests({16, 64, 256, 1024}))
      add_batch(suite, curve, "default", requests, available_threads(0));
    for (const std::size_t requests : suite.requests({headline_requests})) {
      for (const char* variant : {"shared", "compressed"}) add_batch(suite, curve, variant, requests, 1);
    }
  }
}

}  // namespace parcurve::bench
