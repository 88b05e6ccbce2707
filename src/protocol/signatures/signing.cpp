// ECDSA's signing.
#include "curves/registry.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "parcurve/support/option_names.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/common/order_field.hpp"
#include "protocol/signatures/signature.hpp"

namespace parcurve {
namespace detail {
namespace {

/// Only a toy curve can need more than a few.
constexpr int max_nonce_attempts = 1000;

/// The nonces of RFC 6979, section 3.2, for one message.
class Nonces {
 public:
  Nonces(Hmac& mac, std::size_t hash_size, ByteView key, ByteView reduced_digest)
      : k_(hash_size, 0), v_(hash_size, 1) {
    for (const std::uint8_t round : {0, 1}) update(mac, {v_, {&round, 1}, key, reduced_digest});
  }

  Bytes next(Hmac& mac, const OrderField& field) {
    while (attempts_ < max_nonce_attempts) {
      if (attempts_++ > 0) update(mac, {v_, Bytes{0}});
      Bytes stream;
      while (stream.size() < field.size()) {
        mac(k_, {v_}, v_);
        stream.insert(stream.end(), v_.begin(), v_.end());
      }
      if (Bytes k = field.leading_bits(stream); field.in_range(k)) return k;
    }
    throw std::invalid_argument("the curve is too small to sign on");
  }

 private:
  void update(Hmac& mac, std::initializer_list<ByteView> message) {
    mac(k_, message, k_);
    mac(k_, {v_}, v_);
  }

  Bytes k_;
  Bytes v_;
  int attempts_ = 0;
};

/// The byte that ecdsa::recover takes, or more than 3 if the point's x is too large for one. The point is
/// public, since the signature gives it away.
std::size_t recovery_number(std::span<std::uint8_t> x, std::uint8_t tag, const mpz_class& order) {
  declassify(x);
  const mpz_class wraps = integer_of_bytes(x) / order;
  return 2 * (wraps > 1 ? 2 : wraps.get_ui()) + (declassified(tag) & 1);
}

/// Signs the digests, which are reduced and back to back. Where r or s is zero, or a recovery number that is
/// wanted does not fit, it tries the next nonce.
void sign_chunk(const Chunk& chunk, Hmac& mac, const OrderField& field, ByteView key,
                const SignatureOptions& how, bool numbered, ByteView digests, std::span<Bytes> signatures) {
  const std::size_t size = field.size();
  const std::size_t hash_size = facts_of(how.hash).size;

  std::vector<Nonces> nonces;
  nonces.reserve(chunk.size);
  std::vector<std::size_t> unsigned_yet(chunk.size);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    nonces.emplace_back(mac, hash_size, key, digests.subspan(i * size, size));
    unsigned_yet[i] = i;
  }
  const ColumnField& f = field.columns();
  while (!unsigned_yet.empty()) {
    const std::size_t count = unsigned_yet.size();
    std::vector<Bytes> k(count);
    std::vector<Scalar> factors(count);
    for (std::size_t i = 0; i < count; ++i)
      factors[i] = Scalar(k[i] = nonces[unsigned_yet[i]].next(mac, field));
    PointBlock points = chunk.times_generator(Scalars(factors));
    const std::size_t x_size = chunk.curve.codec->field_size;
    Bytes xs(count * x_size);
    for (std::size_t i = 0; i < count; ++i)
      chunk.curve.codec->write(points, i, PointFormat::x, &xs[i * x_size]);

    const Column r = f.read(count, records_of(xs, x_size));
    const Column e =
        f.read(count, [&](std::size_t i) { return digests.subspan(unsigned_yet[i] * size, size); });
    Bytes rs = field.write(r);
    Bytes ss = field.write((e + r * field.read(key)) *
                           inverse(f.read(count, [&](std::size_t i) { return ByteView(k[i]); })));
    declassify(rs);
    declassify(ss);
    if (numbered) chunk.engine.find_signs(points);
    for (std::size_t i = 0; i < count; ++i) {
      Signature signature{integer_of_bytes(ByteView(rs).subspan(i * size, size)),
                          integer_of_bytes(ByteView(ss).subspan(i * size, size))};
      const bool negated = how.low_s && signature.has_high_s(field.modulus());
      if (negated) signature.s = field.modulus() - signature.s;
      const std::size_t number = numbered ? recovery_number(std::span(xs).subspan(i * x_size, x_size),
                                                            points.tags[i], field.modulus())
                                          : 0;
      if (!signature.in_range(field.modulus()) || number > 3) continue;
      Bytes& written = signatures[unsigned_yet[i]];
      std::ranges::copy(signature.write(how.signature_format, size), std::back_inserter(written));
      if (numbered) written.push_back(static_cast<std::uint8_t>(negated ? number ^ 1 : number));
    }
    std::erase_if(unsigned_yet, [&](std::size_t i) { return !signatures[i].empty(); });
  }
}

}  // namespace

std::vector<Bytes> sign_ecdsa(const PrivateKey& key, ByteStrings messages, SignatureOptions how, Signing what,
                              const Options& options) {
  const Curve curve = ecdsa_curve(key.curve());
  const bool prehashed = what != Signing::messages;
  for (std::size_t i = 0; prehashed && i < messages.size(); ++i) require_digest(messages[i], how.hash);
  if (how.hash == Hash::sha1 && !how.allow_weak)
    throw OptionError(
        "SHA-1 has collisions, so one signature can serve two messages; use sha256, or give `allow_weak`");
  // libsecp256k1, Bitcoin and Ethereum refuse a high s.
  how.low_s = how.low_s || same_curve(curve, detail::secp256k1_curve());
  const OrderField field(curve, cpu_backend(options));
  // DER adds at most 14 bytes.
  std::vector<Bytes> signatures = room_for_signatures(messages.size(), 2 * field.size() + 14);
  run_chunks({curve, options}, {.size = messages.size()}, [&](const Chunk& chunk) {
    wiping_stack(
        [&] {
          Hmac mac(how.hash);
          Bytes digests;
          for (std::size_t i = chunk.first; i < chunk.first + chunk.size; ++i) {
            const Bytes e =
                field.leading_bits(prehashed ? messages[i] : ByteView(mac.hasher.add(messages[i]).finish()));
            digests.insert(digests.end(), e.begin(), e.end());
          }
          sign_chunk(chunk, mac, field, key.scalar(), how, what == Signing::digests_with_numbers,
                     field.write(field.read(digests)), std::span(signatures).subspan(chunk.first));
        },
        field.stack_bytes());
  });
  return signatures;
}

}  // namespace detail

std::vector<Bytes> ecdsa::sign_recoverable(const PrivateKey& key, ByteStrings digests, Hash hash,
                                           const Options& options) {
  if (key.curve().parameters().cofactor > 8)
    throw std::invalid_argument("a recovery number is only for a curve whose cofactor is 8 or less");
  return detail::sign_ecdsa(key, digests,
                            {.hash = hash,
                             .signature_format = SignatureFormat::raw,
                             .low_s = true,
                             .allow_weak = options.allow_weak},
                            detail::Signing::digests_with_numbers, options);
}

}  // namespace parcurve
