#include "parcurve/protocol/keys.hpp"

#include "engine/model/curve_facts.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "parcurve/support/option_names.hpp"
#include "parcurve/support/text.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/common/order_field.hpp"
#include "protocol/keys/new_keys.hpp"
#include "protocol/signatures/ed25519_keys.hpp"
#include "support/room.hpp"

namespace parcurve {
namespace {

/// The scalars are back to back.
Results public_points(const Curve& curve, ByteView scalars, const Options& options) {
  if (curve.parameters().has_eddsa_keys) return detail::ed25519_public_keys(scalars, options);
  return multiply_generator(detail::Target(curve.weierstrass(), options).writing(PointFormat::uncompressed),
                            scalars);
}

/// Whether any string of the right length is a private key.
bool takes_any_string(const Curve& curve) {
  return !curve.has_addition() || curve.parameters().has_eddsa_keys;
}

Bytes checked_point(const Curve& curve, ByteView point) {
  if (curve.parameters().has_eddsa_keys) return detail::checked_ed25519_key(point);
  return detail::only_point(
      run_batch(detail::Target(curve.weierstrass()).writing(PointFormat::uncompressed),
                {.size = 1, .points = {{detail::always(point), detail::Accept::peers}}}));
}

Bytes checked_scalar(const Curve& curve, ByteView scalar) {
  const std::size_t size = curve.scalar_size();
  const detail::Codec& codec = detail::codec_of(curve);
  if ((takes_any_string(curve) || !codec.has_coordinates()) && scalar.size() != size)
    throw RequestError(Status::malformed_scalar);
  if (takes_any_string(curve)) return {scalar.begin(), scalar.end()};
  const std::size_t kept = std::min(size, scalar.size());
  Bytes padded = detail::concatenated({Bytes(size - kept), scalar.last(kept)});
  if (!detail::same_bytes(scalar.first(scalar.size() - kept), Bytes(scalar.size() - kept)) ||
      !detail::OrderField(curve).in_range(
          codec.scalar_order == detail::ByteOrder::little ? Bytes(padded.rbegin(), padded.rend()) : padded)) {
    throw std::invalid_argument("the private key is out of range for its curve");
  }
  return padded;
}

}  // namespace

void detail::require_sound(const Curve& curve) {
  detail::require_possible_cofactor(curve.parameters());
  if (!detail::CurveAccess::state(curve).is_weak()) return;
  throw detail::OptionError(
      detail::printable(curve.name()) +
      " is too weak for new keys: it gives less security than a sound curve of 224 bits. "
      "Use one such as P-256, or give `allow_weak`");
}

Bytes detail::random_private_keys(const Curve& curve, std::size_t count, Backend backend) {
  return takes_any_string(curve) ? random_bytes(count * curve.scalar_size())
                                 : OrderField(curve, backend).random_scalars(count);
}

PublicKey::PublicKey(const Curve& curve, ByteView point)
    : curve_(curve), point_(checked_point(curve, point)) {}

std::optional<SignatureScheme> PublicKey::scheme() const {
  if (!curve_.has_coordinates()) return std::nullopt;
  return curve_.parameters().has_eddsa_keys ? SignatureScheme::ed25519 : SignatureScheme::ecdsa;
}

PrivateKey::PrivateKey(const Curve& curve, Bytes scalar, ByteView point)
    : scalar_(std::move(scalar)), public_key_(curve) {
  public_key_.point_.assign(point.begin(), point.end());
  detail::declassify(public_key_.point_);
}

PrivateKey::PrivateKey(const Curve& curve, ByteView scalar)
    : scalar_(detail::wiping_stack([&] { return checked_scalar(curve, scalar); })), public_key_(curve) {
  public_key_.point_ = detail::only_point(public_points(curve, scalar_, {}));
  detail::declassify(public_key_.point_);
}

PrivateKey PrivateKey::generate(const Curve& curve) { return generate(curve, Options()); }

PrivateKey PrivateKey::generate(const Curve& curve, const Options& options) {
  return std::move(generate(curve, 1, options).front());
}

std::vector<PrivateKey> PrivateKey::generate(const Curve& curve, std::size_t count, const Options& options) {
  if (!options.allow_weak) detail::require_sound(curve);
  detail::require_room(count, detail::bytes_to_generate(curve.field_size()));
  return detail::wiping_stack(
      [&] {
        const std::size_t size = curve.scalar_size();
        const Bytes scalars = detail::random_private_keys(curve, count, detail::cpu_backend(options));
        const Results points = public_points(curve, scalars, options);
        std::vector<PrivateKey> keys;
        keys.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
          keys.push_back(
              PrivateKey(curve, Bytes(&scalars[i * size], &scalars[i * size] + size), points[i].point));
        }
        return keys;
      },
      detail::stack_needed(0));
}

void require_same_curve(const Curve& a, const Curve& b) {
  if (!detail::same_curve(a, b))
    throw std::invalid_argument("the keys are on different curves: " + a.name() + " and " + b.name());
}

void refuse_signing_keys(const Curve& curve) {
  if (!curve.parameters().has_eddsa_keys) return;
  throw std::invalid_argument(
      "this is the wrong kind of key: Ed25519 keys are only for signatures; make one on x25519 or "
      "ristretto255");
}

}  // namespace parcurve
