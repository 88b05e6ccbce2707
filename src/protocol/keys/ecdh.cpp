#include "parcurve/protocol/ecdh.hpp"

#include "engine/pipeline.hpp"
#include "protocol/common/order_field.hpp"

namespace parcurve {
namespace {

using detail::Batch;

/// One key serves every peer.
Results derive_all(std::span<const PrivateKey> keys, std::span<const ByteView> peers, Ecdh mode,
                   Options options) {
  const Curve& curve = keys[0].curve();
  // Peers are in the subgroup, so the cofactor can go into the scalar modulo the order.
  std::vector<Bytes> scaled;
  if (mode == Ecdh::cofactor && curve.parameters().cofactor != 1 && !curve.parameters().rfc7748) {
    const detail::OrderField field(curve);
    const auto cofactor = field.from_integer(curve.parameters().cofactor);
    for (const PrivateKey& key : keys)
      scaled.push_back(field.to_bytes(field.mul(field.from_bytes(key.scalar()), cofactor)));
  }
  const auto request = [&](std::size_t i) {
    const std::size_t own = keys.size() == 1 ? 0 : i;
    return Request{scaled.empty() ? keys[own].scalar() : scaled[own], peers[i]};
  };
  options.format = PointFormat::x;
  return run_batch(curve.weierstrass(), Batch{peers.size(), request, keys.size() == 1, Batch::Points::peers},
                   options);
}

}  // namespace

Bytes derive(const PrivateKey& key, const PublicKey& peer, Ecdh mode) {
  require_same_curve(key.curve(), peer.curve());
  return detail::only_point(derive(key, std::array{peer.point()}, mode));
}

Results derive(const PrivateKey& key, std::span<const ByteView> peers, Ecdh mode, const Options& options) {
  return derive_all({&key, 1}, peers, mode, options);
}

Results derive(std::span<const PrivateKey> keys, std::span<const ByteView> peers, Ecdh mode,
               const Options& options) {
  if (keys.size() != peers.size()) throw std::invalid_argument("each key needs one peer");
  for (const PrivateKey& key : keys) require_same_curve(keys[0].curve(), key.curve());
  return keys.empty() ? Results() : derive_all(keys, peers, mode, options);
}

}  // namespace parcurve
