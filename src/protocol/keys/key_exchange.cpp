#include "protocol/keys/key_exchange.hpp"

#include "engine/pipeline/products.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/keys/new_keys.hpp"

namespace parcurve::detail {

std::vector<EphemeralKey> draw_ephemeral_keys(const ProtocolMethod& method, std::size_t count) {
  return wiping_stack(
      [&] {
        const Bytes scalars = random_private_keys(method.curve(), count, method.target().backend);
        const Results points = method.times_generator(scalars, PointFormat::uncompressed);
        const BytesAt scalar = records_of(scalars, method.curve().scalar_size());
        std::vector<EphemeralKey> keys(count);
        for (std::size_t i = 0; i < count; ++i) {
          sink_into(keys[i].scalar)(scalar(i));
          sink_into(keys[i].point)(points[i].point);
          declassify(keys[i].point);
        }
        return keys;
      },
      stack_needed(0));
}

Results shared_secrets(const ProtocolMethod& method, std::span<const ByteView> scalars,
                       std::span<const ByteView> peers) {
  const EncodedRequests requests{.scalars = scalars, .points = peers, .require_subgroup = true};
  return method.products(job_of(requests), PointFormat::x);
}

}  // namespace parcurve::detail
