#include "protocol/signatures/verifying.hpp"

#include "engine/multiply/prepared_tables.hpp"
#include "protocol/common/order_field.hpp"
#include "protocol/signatures/signature.hpp"

namespace parcurve {
namespace detail {
namespace {

/// From here on, tables for a key repay their building.
constexpr std::size_t tables_from = 256;

std::vector<Scalar> scalars_of(const OrderField& field, const Column& column) {
  const Bytes bytes = field.write(column);
  std::vector<Scalar> scalars;
  for (std::size_t at = 0; at < bytes.size(); at += field.size())
    scalars.emplace_back(ByteView(bytes).subspan(at, field.size()));
  return scalars;
}

/// Compares r with the x of (e G + r Q) / s. The keys Q are the chunk's points, or else have these tables.
void verify_chunk(Chunk& chunk, const OrderField& field, const SignedBatch& batch, const PreparedTables* key,
                  std::span<Verdict> verdicts) {
  std::optional<Hasher> hasher;
  if (!batch.prehashed) hasher.emplace(batch.how.hash);
  const std::size_t size = field.size();
  Bytes digests;
  // r and s in turn. They are zero for a signature that is not well-formed.
  Bytes numbers(2 * chunk.size * size);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    const ByteView message = batch.messages(chunk.first + i);
    const Bytes e = field.leading_bits(hasher ? ByteView(hasher->add(message).finish()) : message);
    digests.insert(digests.end(), e.begin(), e.end());
    const auto signature =
        Signature::read(batch.signatures(chunk.first + i), batch.how.signature_format, size);
    if (signature && signature->in_range(field.modulus()) &&
        !(batch.how.low_s && signature->has_high_s(field.modulus())))
      std::ranges::copy(signature->to_raw(size), &numbers[2 * i * size]);
  }
  const ColumnField& f = field.columns();
  const auto number = [&](std::size_t which) {
    return f.read(chunk.size,
                  [&](std::size_t i) { return ByteView(numbers).subspan((2 * i + which) * size, size); });
  };
  const Column r = number(0);
  const Column w = inverse(number(1));
  const std::vector<Scalar> of_key = scalars_of(field, r * w);
  key != nullptr ? chunk.points.push_back(key->multiply(chunk.engine, Scalars(of_key)))
                 : chunk.engine.multiply_vartime(chunk.points[0], Scalars(of_key));
  PointBlock& sums = chunk.points[0];
  PointBlock generator_parts = chunk.times_generator(Scalars(scalars_of(field, field.read(digests) * w)));
  chunk.engine.add(sums, generator_parts);

  const std::size_t x_size = chunk.curve.codec->field_size;
  Bytes xs(chunk.size * x_size);
  // Infinity is written as zero, which no r is.
  for (std::size_t i = 0; i < chunk.size; ++i)
    chunk.curve.codec->write(sums, i, PointFormat::x, &xs[i * x_size]);
  const Flags wrong = is_zero(r) | ~is_zero(f.read(chunk.size, records_of(xs, x_size)) - r);
  for (std::size_t i = 0; i < chunk.size; ++i)
    verdicts[i] = {sums.statuses[i], sums.statuses[i] == Status::ok && wrong.bits[i] == 0};
}

bool has_one_key(const SignedBatch& batch) {
  for (std::size_t i = 1; i < batch.size; ++i) {
    if (!std::ranges::equal(batch.keys(i), batch.keys(0))) return false;
  }
  return true;
}

std::vector<bool> verify_messages(std::span<const SignedMessage> messages, const SignatureOptions& how,
                                  bool prehashed, const Options& options) {
  if (messages.empty()) return {};
  for (const SignedMessage& message : messages)
    require_same_curve(messages[0].key.curve(), message.key.curve());
  const SignedBatch batch{messages.size(),
                          [&](std::size_t i) { return messages[i].key.point(); },
                          [&](std::size_t i) { return messages[i].message; },
                          [&](std::size_t i) { return messages[i].signature; },
                          how,
                          prehashed,
                          true};
  std::vector<bool> verified;
  for (const Verdict verdict : verify_batch(messages[0].key.curve(), batch, options))
    verified.push_back(verdict.verified);
  return verified;
}

}  // namespace

std::vector<Verdict> verify_batch(const Curve& key_curve, const SignedBatch& batch, const Options& options) {
  const Curve curve = signing_curve(key_curve, batch.how);
  const Target target(curve, options);
  const OrderField field(curve, target.backend);
  BatchJob job{.size = batch.size,
               .points = {{batch.keys, batch.keys_are_valid ? Accept::any : Accept::peers}}};
  std::optional<PreparedTables> tables;
  if (batch.size >= tables_from && curve.field_size() <= 72 && has_one_key(batch)) {
    PointBlock key = run_to_points(target, {.size = 1, .points = std::exchange(job.points, {})});
    if (key.statuses[0] != Status::ok) return std::vector(batch.size, Verdict{key.statuses[0], false});
    tables.emplace(std::move(key));
  }
  std::vector<Verdict> verdicts(batch.size);
  run_chunks(target, job, [&](Chunk& chunk) {
    verify_chunk(chunk, field, batch, tables ? &*tables : nullptr, std::span(verdicts).subspan(chunk.first));
  });
  return verdicts;
}

}  // namespace detail

bool verify_digest(const PublicKey& key, ByteView message_digest, ByteView signature,
                   const SignatureOptions& how) {
  detail::require_digest(message_digest, how.hash);
  return detail::verify_messages(std::array{SignedMessage{key, message_digest, signature}}, how, true, {})[0];
}

bool verify_digest(const PublicKey& key, ByteView message_digest, ByteView signature) {
  const auto* fitting = std::ranges::find(detail::hashes, message_digest.size(), &detail::HashFacts::size);
  return verify_digest(key, message_digest, signature,
                       {.hash = fitting != detail::hashes.end() ? fitting->hash : Hash::sha256});
}

bool verify(const PublicKey& key, ByteView message, ByteView signature, const SignatureOptions& how) {
  return verify_digest(key, digest(how.hash, message), signature, how);
}

std::vector<bool> verify(std::span<const SignedMessage> messages, const SignatureOptions& how,
                         const Options& options) {
  return detail::verify_messages(messages, how, false, options);
}

}  // namespace parcurve
