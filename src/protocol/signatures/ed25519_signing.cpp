// Ed25519's keys and signing (RFC 8032, sections 5.1.5 and 5.1.6).
#include "curves/registry.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/common/order_field.hpp"
#include "protocol/signatures/ed25519_keys.hpp"
#include "protocol/signatures/signature.hpp"

namespace parcurve {
namespace detail {
namespace {

/// The secret scalar, big-endian, and then the prefix from which nonces come.
Bytes expanded_seed(Hasher& sha512, ByteView seed) {
  Bytes expanded = sha512.add(seed).finish();
  expanded[0] &= 0xf8;
  expanded[ed25519_size - 1] = (expanded[ed25519_size - 1] & 0x7f) | 0x40;
  std::ranges::reverse(std::span(expanded).first(ed25519_size));
  return expanded;
}

void sign_ed25519_chunk(const Chunk& chunk, const OrderField& field, const PrivateKey& key,
                        ByteStrings messages, std::span<Bytes> signatures) {
  constexpr std::size_t digest_size = 2 * ed25519_size;
  Hasher sha512(Hash::sha512);
  const Bytes secret = expanded_seed(sha512, key.scalar());
  Bytes hashed(chunk.size * digest_size);
  const auto hashed_numbers = [&] {
    return field.columns().read(chunk.size, records_of(hashed, digest_size), ByteOrder::little);
  };
  for (std::size_t i = 0; i < chunk.size; ++i)
    sha512.add(ByteView(secret).last(ed25519_size))
        .add(messages[chunk.first + i])
        .finish(&hashed[i * digest_size]);
  const Column r = hashed_numbers();
  PointBlock points = chunk.times_generator(Scalars(field.scalars(r)));

  for (std::size_t i = 0; i < chunk.size; ++i) {
    signatures[i].resize(2 * ed25519_size);
    chunk.curve.codec_for(PointFormat::rfc8032).write(points, i, PointFormat::rfc8032, signatures[i].data());
    sha512.add(ByteView(signatures[i]).first(ed25519_size)).add(key.public_key().point());
    sha512.add(messages[chunk.first + i]).finish(&hashed[i * digest_size]);
  }
  Bytes s(chunk.size * ed25519_size);
  field.columns().write(r + hashed_numbers() * field.read(ByteView(secret).first(ed25519_size)), s,
                        ed25519_size, ByteOrder::little);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    std::copy_n(&s[i * ed25519_size], ed25519_size, &signatures[i][ed25519_size]);
    declassify(signatures[i]);
  }
}

}  // namespace

Results ed25519_public_keys(ByteView seeds, const Options& options) {
  return wiping_stack([&] {
    Hasher sha512(Hash::sha512);
    Bytes scalars(seeds.size());
    for (std::size_t at = 0; at < seeds.size(); at += ed25519_size)
      std::copy_n(expanded_seed(sha512, seeds.subspan(at, ed25519_size)).begin(), ed25519_size, &scalars[at]);
    return multiply_generator(Target(ed25519_curve(), options).writing(PointFormat::rfc8032), scalars);
  });
}

}  // namespace detail

std::vector<Bytes> ed25519::sign(const PrivateKey& key, ByteStrings messages, const Options& options) {
  using namespace detail;
  scheme_for(key.curve(), {.scheme = SignatureScheme::ed25519});
  const OrderField field(ed25519_curve(), cpu_backend(options));
  std::vector<Bytes> signatures = room_for_signatures(messages.size(), 2 * ed25519_size);
  run_chunks({ed25519_curve(), options}, {.size = messages.size(), .per_product = table_work},
             [&](const Chunk& chunk) {
               wiping_stack([&] {
                 sign_ed25519_chunk(chunk, field, key, messages, std::span(signatures).subspan(chunk.first));
               });
             });
  return signatures;
}

}  // namespace parcurve
