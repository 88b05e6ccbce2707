#include "protocol/common/blind.hpp"

#include "parcurve/backend/wiped_stack.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {

std::optional<PointBlock> blind_for(const Target& target, std::size_t requests) {
  if (requests < joint_from || !target.engine(1).facts().takes_blind) return std::nullopt;
  const Bytes k = wiping_stack([&] { return random_bytes(target.curve.codec->scalar_size); });
  std::optional<PointBlock> blind;
  run_chunks(target, {.size = 1}, [&](const Chunk& chunk) {
    PointBlock generator = chunk.curve.decoded_generator.repeated(0, 1);
    blind = chunk.engine.sum_products(generator, Scalar(k), nullptr);
  });
  return blind;
}

}  // namespace parcurve::detail
