#include "parcurve/protocol/bip340.hpp"

#include "curves/registry.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/signatures/signature.hpp"
#include "protocol/signatures/verifier.hpp"

namespace parcurve {
namespace detail {
namespace {

/// The bytes in a key, a digest, and each half of a signature.
constexpr std::size_t bip340_size = 32;

/// SHA-256 of a message that follows its tag's digest, twice.
class TaggedHasher {
 public:
  explicit TaggedHasher(std::string_view tag) {
    const Bytes once = hasher_.add(as_bytes(tag)).finish();
    prefix_ = concatenated({once, once});
  }

  void operator()(std::initializer_list<ByteView> message, std::uint8_t* out) {
    hasher_.add(prefix_);
    for (const ByteView part : message) hasher_.add(part);
    hasher_.finish(out);
  }

 private:
  Hasher hasher_{Hash::sha256};
  Bytes prefix_;
};

constexpr std::string_view challenge_tag = "BIP0340/challenge";

/// s G - e P must have an even y, and the x that the signature starts with.
void verify_bip340_chunk(const Verifier& verifier, Chunk& chunk, const SignedItems& items,
                         std::span<Status> verdicts) {
  TaggedHasher challenge(challenge_tag);
  PublicScalars r = verifier.zeros(chunk.size);
  PublicScalars s = r;
  PublicScalars e = r;
  const auto read = [&](std::size_t i) {
    const ByteView signature = items.signature(chunk.first + i);
    if (signature.size() != 2 * bip340_size) return Status::malformed_signature;
    read_big_endian(signature.first(bip340_size), r[i]);
    read_big_endian(signature.last(bip340_size), s[i]);
    if (chunk.curve.codec->is_in_range(r[i]) == 0 || !verifier.is_below_order(s[i]))
      return Status::signature_out_of_range;
    std::array<std::uint8_t, bip340_size> hashed{};
    challenge({signature.first(bip340_size), items.key(chunk.first + i), items.message(chunk.first + i)},
              hashed.data());
    read_big_endian(hashed, e[i]);
    return Status::ok;
  };
  for (std::size_t i = 0; i < chunk.size; ++i) verdicts[i] = read(i);

  PublicProduct product{PublicScalars(-e.in(verifier.field.columns())), chunk.points[0]};
  const PointBlock sums = verifier.sum(chunk, s, {&product, 1});
  for (std::size_t i = 0; i < chunk.size; ++i) {
    const bool matches =
        sums.tags[i] != tag_infinity && sums.y(i)[0] % 2 == 0 && std::ranges::equal(sums.x(i), r[i]);
    if (sums.statuses[i] != Status::ok) verdicts[i] = sums.statuses[i];
    if (verdicts[i] == Status::ok && !matches) verdicts[i] = Status::bad_signature;
  }
}

/// `auxiliary` counts from the chunk's first message.
void sign_bip340_chunk(const Chunk& chunk, const OrderField& field, const PrivateKey& key,
                       ByteStrings messages, const BytesAt& auxiliary, std::span<Bytes> signatures) {
  const ByteView point = key.public_key().point();
  const ByteView x = point.subspan(1, bip340_size);
  // A key stands for whichever of P and -P has an even y, and so does R.
  const Column given = field.read(key.scalar());
  const Column d = point.back() % 2 == 0 ? given : -given;
  const Bytes secret = field.write(d);

  TaggedHasher mask("BIP0340/aux");
  TaggedHasher nonce("BIP0340/nonce");
  Bytes hashed(chunk.size * bip340_size);
  Bytes masked(bip340_size);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    mask({auxiliary(i)}, masked.data());
    for (std::size_t j = 0; j < bip340_size; ++j) masked[j] ^= secret[j];
    nonce({masked, x, messages[chunk.first + i]}, &hashed[i * bip340_size]);
  }
  // A nonce is zero with a chance of 2^-256, which is not worth a branch.
  const Column k = field.read(hashed);
  PointBlock points = chunk.times_generator(Scalars(field.scalars(k)));

  TaggedHasher challenge(challenge_tag);
  Flags odd{Bytes(chunk.size)};
  for (std::size_t i = 0; i < chunk.size; ++i) {
    odd.bits[i] = points.y(i)[0] & 1;
    signatures[i].resize(2 * bip340_size);
    const auto r = std::span(signatures[i]).first(bip340_size);
    write_big_endian(points.x(i), r);
    challenge({r, x, messages[chunk.first + i]}, &hashed[i * bip340_size]);
  }
  const Bytes s = field.write(negated_if(odd, k) + field.read(hashed) * d);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    std::copy_n(&s[i * bip340_size], bip340_size, &signatures[i][bip340_size]);
    declassify(signatures[i]);
  }
}

std::vector<Bytes> sign_bip340(const PrivateKey& key, ByteStrings messages, const ByteStrings* auxiliary,
                               const Options& options) {
  scheme_for(key.curve(), {.scheme = SignatureScheme::bip340});
  const Curve& curve = detail::secp256k1_curve();
  const OrderField field(curve, cpu_backend(options));
  std::vector<Bytes> signatures = room_for_signatures(messages.size(), 2 * bip340_size);
  run_chunks({curve, options}, {.size = messages.size(), .per_product = table_work}, [&](const Chunk& chunk) {
    wiping_stack([&] {
      const Bytes fresh = auxiliary == nullptr ? random_bytes(chunk.size * bip340_size) : Bytes();
      const auto given = [&](std::size_t i) {
        return (*auxiliary)[auxiliary->size() == 1 ? 0 : chunk.first + i];
      };
      sign_bip340_chunk(chunk, field, key, messages,
                        auxiliary == nullptr ? records_of(fresh, bip340_size) : BytesAt(given),
                        std::span(signatures).subspan(chunk.first));
    });
  });
  return signatures;
}

}  // namespace
}  // namespace detail

Bytes bip340::public_key(const PublicKey& key) {
  scheme_for(key.curve(), {.scheme = SignatureScheme::bip340});
  return detail::concatenated({key.point().subspan(1, detail::bip340_size)});
}

std::vector<Bytes> bip340::sign(const PrivateKey& key, ByteStrings messages, const Options& options) {
  return detail::sign_bip340(key, messages, nullptr, options);
}

std::vector<Bytes> bip340::sign_with(const PrivateKey& key, ByteStrings messages, ByteStrings auxiliary,
                                     const Options& options) {
  if (auxiliary.size() != 1 && auxiliary.size() != messages.size())
    throw std::invalid_argument("each message needs its auxiliary bytes, unless one string serves them all");
  for (std::size_t i = 0; i < auxiliary.size(); ++i) {
    if (auxiliary[i].size() != detail::bip340_size)
      throw std::invalid_argument("the auxiliary bytes must be 32");
  }
  return detail::sign_bip340(key, messages, &auxiliary, options);
}

Verdicts bip340::verify(ByteStrings keys, ByteStrings messages, ByteStrings signatures,
                        const Options& options) {
  const detail::SignedItems items(keys, messages, signatures);
  const Curve& curve = detail::secp256k1_curve();
  const detail::Verifier verifier(curve, items.size(), options);
  return verifier.verdicts({.size = items.size(), .points = {{.at = items.keys(), .format = PointFormat::x}}},
                           [&](detail::Chunk& chunk, std::span<Status> verdicts) {
                             detail::verify_bip340_chunk(verifier, chunk, items, verdicts);
                           });
}

}  // namespace parcurve
