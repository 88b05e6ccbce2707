// peer/CURVE/LIBRARY: the job of batch/ in another library, one request at a time.
#include "peers/openssl.hpp"
#include "suite.hpp"

namespace parcurve::bench {

void add_peer_family(const Settings& settings) {
  for (const Curve& curve : settings.curves()) {
    if (!peers::OpensslCurve::knows(curve.parameters())) continue;
    add({"peer", curve.name(), "openssl"}, [=](benchmark::State& state) {
      const Workload work(curve, 64);
      peers::OpensslCurve peer(curve.parameters());
      std::size_t next = 0;
      const auto multiply = [&] {
        const Request& request = work.requests[next++ % work.requests.size()];
        return peer.multiply(request.scalar, request.point);
      };
      check(multiply() == reference_product(curve, work.requests[0]));
      measure(state, 1, multiply);
    });
  }
}

}  // namespace parcurve::bench
