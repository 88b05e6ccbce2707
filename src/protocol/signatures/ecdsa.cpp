#include "parcurve/protocol/ecdsa.hpp"

#include <optional>

#include "engine/pipeline.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/common/order_field.hpp"
#include "protocol/signatures/signature.hpp"
#include "support/numbers.hpp"

namespace parcurve {
namespace {

using detail::OrderField;
using detail::Signature;

/// Only a toy curve can need more than a few.
constexpr int max_nonce_attempts = 1000;

Curve signing_curve(const Curve& curve) {
  if (curve.parameters().rfc7748)
    throw std::invalid_argument("this is the wrong kind of key: " + curve.name() +
                                " is for key agreement, not signatures");
  return curve.weierstrass();
}

/// The candidates of RFC 6979, section 3.2.
class Nonces {
 public:
  Nonces(Hash hash, ByteView key, ByteView reduced_digest)
      : hash_(hash), k_(detail::Hasher(hash).size(), 0), v_(k_.size(), 1) {
    for (const std::uint8_t round : {0, 1}) update(detail::concatenated({Bytes{round}, key, reduced_digest}));
  }

  Bytes next(std::size_t size) {
    if (std::exchange(started_, true)) update(Bytes{0});
    Bytes stream;
    while (stream.size() < size) stream = detail::concatenated({stream, v_ = detail::hmac(hash_, k_, v_)});
    return stream;
  }

 private:
  void update(ByteView seed) {
    k_ = detail::hmac(hash_, k_, detail::concatenated({v_, seed}));
    v_ = detail::hmac(hash_, k_, v_);
  }

  Hash hash_;
  Bytes k_;
  Bytes v_;
  bool started_ = false;
};

/// Turns a chunk's keys Q into (e G + r Q) / s, with one inversion for all. With no hash, the messages are
/// digests. It leaves the signatures decoded.
void combine(detail::Chunk& chunk, const OrderField& field, std::span<const SignedMessage> messages,
             std::optional<Hash> hash, std::span<std::optional<Signature>> signatures) {
  std::vector<OrderField::Element> inverses(chunk.size);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    signatures[i] = Signature::from_der(messages[i].signature);
    if (signatures[i] && !signatures[i]->in_range(field.modulus())) signatures[i].reset();
    if (signatures[i]) inverses[i] = field.from_integer(signatures[i]->s);
  }
  detail::invert_all(field, inverses, field.one());

  detail::Hasher hasher(hash.value_or(Hash::sha256));
  std::vector<Scalar> of_generator(chunk.size);
  std::vector<Scalar> of_key(chunk.size);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    const Bytes e =
        field.leading_bits(hash ? ByteView(hasher.add(messages[i].message).finish()) : messages[i].message);
    of_generator[i] = Scalar(field.to_bytes(field.mul(field.from_bytes(e), inverses[i])));
    of_key[i] = Scalar(
        field.to_bytes(field.mul(field.from_integer(signatures[i] ? signatures[i]->r : 0), inverses[i])));
  }
  detail::PointBlock generator_parts = chunk.times_generator(Scalars(of_generator));
  chunk.engine.multiply(chunk.points[0], Scalars(of_key));
  chunk.engine.add(chunk.points[0], generator_parts);
}

std::vector<bool> verify_all(std::span<const SignedMessage> messages, std::optional<Hash> hash,
                             const Options& options) {
  if (messages.empty()) return {};
  for (const SignedMessage& message : messages)
    require_same_curve(messages[0].key.curve(), message.key.curve());
  const Curve curve = signing_curve(messages[0].key.curve());
  const OrderField field(curve, options.backend);
  std::vector<std::optional<Signature>> signatures(messages.size());
  const auto compute = [&](detail::Chunk& chunk) {
    combine(chunk, field, messages.subspan(chunk.first), hash, std::span(signatures).subspan(chunk.first));
  };
  const Results xs = detail::run_batch(curve,
                                       {.size = messages.size(),
                                        .points = {{[&](std::size_t i) { return messages[i].key.point(); }}},
                                        .compute = compute},
                                       {PointFormat::x, options.threads, options.backend});
  std::vector<bool> verdicts(messages.size());
  // Infinity reads as zero, which no r is.
  for (std::size_t i = 0; i < messages.size(); ++i)
    verdicts[i] =
        signatures[i] && detail::integer_of_bytes(xs[i].point) % field.modulus() == signatures[i]->r;
  return verdicts;
}

Bytes compute_signature(const PrivateKey& key, ByteView message_digest, Hash hash) {
  const Curve curve = signing_curve(key.curve());
  const OrderField field(curve);
  const auto e = field.from_bytes(field.leading_bits(message_digest));
  Nonces nonces(hash, key.scalar(), field.to_bytes(e));
  for (int attempt = 0; attempt < max_nonce_attempts; ++attempt) {
    const Bytes k = field.leading_bits(nonces.next(field.size()));
    if (!field.in_range(k)) continue;
    Bytes x = detail::only_point(detail::multiply_generator(curve, k, {.format = PointFormat::x}));
    detail::declassify(x);
    const mpz_class r = detail::integer_of_bytes(x) % field.modulus();
    const auto sum = field.add(e, field.mul(field.from_integer(r), field.from_bytes(key.scalar())));
    Bytes s = field.to_bytes(field.mul(sum, field.inv(field.from_bytes(k))));
    detail::declassify(s);
    if (r != 0 && field.in_range(s)) return Signature{r, detail::integer_of_bytes(s)}.to_der();
  }
  throw std::invalid_argument("the curve is too small to sign on");
}

}  // namespace

Bytes sign_digest(const PrivateKey& key, ByteView message_digest, Hash hash) {
  return detail::wiping_stack([&] { return compute_signature(key, message_digest, hash); },
                              detail::stack_needed(key.curve().field_size() <= 72 ? 640 : 1024));
}

Bytes sign(const PrivateKey& key, ByteView message, Hash hash) {
  return sign_digest(key, digest(hash, message), hash);
}

bool verify_digest(const PublicKey& key, ByteView message_digest, ByteView signature) {
  return verify_all(std::array{SignedMessage{key, message_digest, signature}}, std::nullopt, {})[0];
}

bool verify(const PublicKey& key, ByteView message, ByteView signature, Hash hash) {
  return verify_digest(key, digest(hash, message), signature);
}

std::vector<bool> verify(std::span<const SignedMessage> messages, Hash hash, const Options& options) {
  return verify_all(messages, hash, options);
}

}  // namespace parcurve
