// The family gpu/: the job of batch/ on a device, beside all of the CPU's cores.
#include "suite.hpp"

namespace parcurve::bench {

void add_gpu_family(Suite& suite, std::size_t device) {
  const Options on_device{.backend = Backend::gpu, .device = device};
  for (const Curve& curve : suite.curves({"secp256r1", "brainpoolP256r1", "secp256k1"})) {
    // A new object has loaded no kernel, though the cache on disk may spare it the compiling.
    suite.add({"gpu", curve.name(), "first-call"}, [=] {
      return timed(1, [=] {
        return curve.uncached().multiply(Bytes(curve.scalar_size(), 1), curve.generator(), on_device);
      });
    });
    for (const std::size_t requests : suite.requests({64, 256, 1024, 4096, 16384, 65536, 1'000'000})) {
      for (const bool is_device : {true, false}) {
        suite.add({"gpu", curve.name(), labelled("r", requests), is_device ? "device" : "cpu"}, [=] {
          const auto work = Workload::make(curve, requests);
          const auto multiply = [=] {
            return curve.multiply(work->requests, is_device ? on_device : Options{});
          };
          const Results results = multiply();
          const Results expected = curve.multiply(work->requests);
          for (std::size_t i = 0; i < requests; ++i)
            check(std::ranges::equal(results[i].point, expected[i].point));
          check(std::ranges::equal(results[0].point, reference_product(curve, work->requests[0])));
          return timed(requests, multiply);
        });
      }
    }
  }
}

}  // namespace parcurve::bench
