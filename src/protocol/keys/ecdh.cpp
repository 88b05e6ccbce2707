#include "parcurve/protocol/ecdh.hpp"

#include "engine/model/curve_facts.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/requests.hpp"
#include "protocol/common/order_field.hpp"

namespace parcurve {
namespace {

/// Peers are in the subgroup, so the cofactor can go into the scalar modulo the order.
Bytes times_cofactor(std::span<const PrivateKey> keys, Backend backend) {
  const detail::OrderField field(keys[0].curve(), backend);
  const detail::ColumnField& f = field.columns();
  return detail::wiping_stack(
      [&] {
        return field.write(f.read(keys.size(), [&](std::size_t i) { return keys[i].scalar(); }) *
                           f.constant(keys[0].curve().parameters().cofactor));
      },
      field.stack_bytes());
}

/// One key serves every peer.
Results derive_all(std::span<const PrivateKey> keys, std::span<const ByteView> peers, Ecdh mode,
                   Options options) {
  for (const PrivateKey& key : keys) refuse_signing_keys(key.curve());
  const CurveParameters& curve = keys[0].curve().parameters();
  if (mode == Ecdh::cofactor) detail::require_possible_cofactor(curve);
  const bool scale = mode == Ecdh::cofactor && curve.cofactor != 1 && keys[0].curve().has_coordinates();
  const Bytes scaled = scale ? times_cofactor(keys, detail::cpu_backend(options)) : Bytes();
  std::vector<ByteView> scalars(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const ByteView own = keys[i].scalar();
    scalars[i] = scale ? ByteView(scaled).subspan(i * own.size(), own.size()) : own;
  }
  options.format = PointFormat::x;
  const auto is_refused = [&](ByteView peer) { return !peer.empty() && peer[0] != detail::tag_uncompressed; };
  const bool refuses = options.require_uncompressed && keys[0].curve().has_coordinates();
  std::vector<ByteView> points(peers.begin(), peers.end());
  if (refuses) std::ranges::replace_if(points, is_refused, ByteView());
  Results secrets = multiply(keys[0].curve().weierstrass(),
                             {.scalars = scalars, .points = points, .require_subgroup = true}, options);
  for (std::size_t i = 0; refuses && i < peers.size(); ++i) {
    if (is_refused(peers[i])) detail::CurveAccess::set_cause(secrets, i, Status::not_uncompressed);
  }
  return secrets;
}

}  // namespace

Bytes derive(const PrivateKey& key, const PublicKey& peer, Ecdh mode) {
  refuse_signing_keys(peer.curve());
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
