// The scalars and points of keys, as batches.
#include "batch/access.hpp"
#include "engine/model/form_change.hpp"
#include "parcurve/protocol/keys.hpp"
#include "protocol/common/curve_identity.hpp"

namespace parcurve {
namespace {

template <class Key>
void require_keys_on(const Curve& curve, std::span<const Key> keys) {
  for (const Key& key : keys) {
    if (!detail::same_curve(curve, key.curve()))
      throw std::invalid_argument("the key is on " + key.curve().name() + ", not " + curve.name());
  }
}

bool is_ed25519(const PublicKey& key) { return key.curve().parameters().has_eddsa_keys; }

/// From a curve's Weierstrass form to its own, or back. `own` is one of the two curves.
PointBatch in_other_form(const Curve& own, const Curve& to, const PointBatch& p, const Options& options) {
  using namespace detail;
  if (same_points(to, p.curve())) return p;
  const FormChange change(own.parameters());
  const Conversion& conversion = same_points(to, own) ? change.to_own_form : change.to_weierstrass;
  const auto compute = [&](Chunk& chunk) { chunk.engine.convert(conversion, chunk.points[0]); };
  return BatchAccess::make(to, run_to_points({own, options}, {.size = p.size(),
                                                              .points = {BatchAccess::input(p)},
                                                              .compute = compute,
                                                              .per_product = light_work}));
}

}  // namespace

PointBatch detail::in_weierstrass_form(const PointBatch& p, const Options& options) {
  return in_other_form(p.curve(), p.curve().weierstrass(), p, options);
}

ScalarBatch::ScalarBatch(const PrivateKey& key) : ScalarBatch(of(key.curve(), {&key, 1})) {}

ScalarBatch ScalarBatch::of(const Curve& curve, std::span<const PrivateKey> keys) {
  require_keys_on(curve, keys);
  std::vector<ByteView> scalars;
  for (const PrivateKey& key : keys) {
    if (is_ed25519(key.public_key()))
      throw std::invalid_argument("an Ed25519 key is a seed, and not a scalar");
    scalars.push_back(key.scalar());
  }
  return decode(curve, scalars);
}

PointBatch::PointBatch(const PublicKey& key) : PointBatch(of(key.curve(), {&key, 1})) {}

PointBatch PointBatch::of(const Curve& curve, std::span<const PublicKey> keys, const Options& options) {
  const bool signing = std::ranges::any_of(keys, is_ed25519);
  require_keys_on(curve, keys);
  std::vector<ByteView> points;
  for (const PublicKey& key : keys) {
    // Such a key may be any point, even one that has no coordinates in another form.
    if (signing && !(is_ed25519(key) && detail::same_points(curve, key.curve())))
      throw std::invalid_argument(
          "Ed25519 keys are points of edwards25519 alone, and mix with no other keys");
    points.push_back(key.point());
  }
  Options reading = options;
  reading.format = signing ? PointFormat::rfc8032 : PointFormat::uncompressed;
  return in_other_form(curve, curve, decode(signing ? curve : curve.weierstrass(), points, reading), options);
}

}  // namespace parcurve
