// ECDSA's verification and key recovery (SEC 1, sections 4.1.4 and 4.1.6).
#include "protocol/signatures/verifying.hpp"

#include "engine/multiply/prepared_tables.hpp"
#include "protocol/signatures/signature.hpp"

namespace parcurve {
namespace detail {
namespace {

/// From here on, tables for a key repay their building.
constexpr std::size_t tables_from = 256;

/// A chunk's signatures, and its digests as the numbers e. An item that is at fault has a status, and numbers
/// that mean nothing.
class SignedNumbers {
 public:
  /// With `numbered`, each signature ends in a recovery number, which this leaves alone.
  SignedNumbers(const Verifier& verifier, const Chunk& chunk, const SignedItems& items,
                const ecdsa::Checks& how, bool numbered)
      : r(verifier.zeros(chunk.size)), s(r), e(r), statuses(chunk.size), verifier_(verifier) {
    const std::vector<Word> half_order = words_of(verifier.field.modulus() / 2, r.words);
    std::optional<Hasher> hasher;
    if (how.hash) hasher.emplace(*how.hash);
    std::array<std::uint8_t, EVP_MAX_MD_SIZE> hashed{};
    for (std::size_t i = 0; i < chunk.size; ++i) {
      ByteView signature = items.signature(chunk.first + i);
      if (numbered && !signature.empty()) signature = signature.first(signature.size() - 1);
      statuses[i] = read_signature(signature, how.signature_format, i);
      if (statuses[i] == Status::ok && how.low_s && Verifier::compare(s[i], half_order) > 0)
        statuses[i] = Status::high_s;
      if (statuses[i] != Status::ok) continue;
      const ByteView message = items.message(chunk.first + i);
      if (hasher) hasher->add(message).finish(hashed.data());
      statuses[i] = read_digest(hasher ? ByteView(hashed).first(facts_of(*how.hash).size) : message, i);
    }
  }

  PublicScalars r, s, e;
  std::vector<Status> statuses;

 private:
  Status read_signature(ByteView bytes, SignatureFormat format, std::size_t i) {
    const auto numbers = SignatureBytes::read(bytes, format, verifier_.field.size());
    if (!numbers) return Status::malformed_signature;
    const auto read = [&](ByteView number, std::span<Word> words) {
      if (number.size() > verifier_.field.size()) return false;
      read_big_endian(number, words);
      return verifier_.is_below_order(words) &&
             mpn_zero_p(words.data(), static_cast<mp_size_t>(words.size())) == 0;
    };
    return read(numbers->r, r[i]) && read(numbers->s, s[i]) ? Status::ok : Status::signature_out_of_range;
  }

  /// Takes the leading bits, as many as the order has.
  Status read_digest(ByteView digest, std::size_t i) {
    if (std::ranges::find(hashes, digest.size(), &HashFacts::size) == hashes.end())
      return Status::malformed_digest;
    const std::size_t taken = std::min(digest.size(), verifier_.field.size());
    read_big_endian(digest.first(taken), e[i]);
    if (8 * taken > order_bits_) {
      mpn_rshift(e[i].data(), e[i].data(), static_cast<mp_size_t>(e.words),
                 static_cast<unsigned>(8 * taken - order_bits_));
    }
    return Status::ok;
  }

  const Verifier& verifier_;
  std::size_t order_bits_ = bit_length(verifier_.field.modulus());
};

bool is_congruent(std::span<const Word> x, std::span<const Word> r, const Verifier& verifier) {
  if (x.size() == r.size() && verifier.is_below_order(x)) return std::ranges::equal(x, r);
  return integer_of(x) % verifier.field.modulus() == integer_of(r);
}

/// Compares r with the x of (e G + r Q) / s. The keys Q are the chunk's points, or else have these tables.
void verify_chunk(const Verifier& verifier, Chunk& chunk, const SignedNumbers& numbers,
                  const PreparedTables* key, std::span<Status> verdicts) {
  const ColumnField& f = verifier.field.columns();
  const Column w = inverse(numbers.s.in(f));
  const PublicScalars of_generator(numbers.e.in(f)*w);
  PublicScalars of_key(numbers.r.in(f)*w);
  const PointBlock sums = [&] {
    if (key == nullptr) {
      PublicProduct product{std::move(of_key), chunk.points[0]};
      return verifier.sum(chunk, of_generator, {&product, 1});
    }
    PointBlock both = chunk.times_generator(Scalars(of_generator.as_scalars()));
    PointBlock products = key->multiply(chunk.engine, Scalars(of_key.as_scalars()), chunk.size);
    chunk.engine.add(both, products);
    return both;
  }();
  for (std::size_t i = 0; i < chunk.size; ++i) {
    verdicts[i] = sums.statuses[i] != Status::ok ? sums.statuses[i] : numbers.statuses[i];
    if (verdicts[i] == Status::ok &&
        (sums.tags[i] == tag_infinity || !is_congruent(sums.x(i), numbers.r[i], verifier)))
      verdicts[i] = Status::bad_signature;
  }
}

bool has_one_key(const SignedItems& items) {
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (!std::ranges::equal(items.key(i), items.key(0))) return false;
  }
  return true;
}

/// The points R. A recovery number's low bit is R's sign, and its high bit says that R's x is r plus the
/// order.
PointBlock nonce_points(const Verifier& verifier, const Chunk& chunk, const SignedItems& items,
                        SignedNumbers& numbers) {
  const Codec& codec = *chunk.curve.codec;
  PointBlock points(chunk.size, codec.words);
  // An order may have a bit more than the field, and the sum one more again.
  std::vector<Word> x(codec.words + 1);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    if (numbers.statuses[i] != Status::ok) continue;
    std::uint8_t number = items.signature(chunk.first + i).back();
    if (number == 27 || number == 28) number -= 27;
    std::fill(std::ranges::copy(numbers.r[i], x.begin()).out, x.end(), 0);
    if ((number & 2) != 0) {
      mpn_add(x.data(), x.data(), static_cast<mp_size_t>(x.size()), verifier.order.data(),
              static_cast<mp_size_t>(verifier.order.size()));
    }
    if (number > 3) {
      numbers.statuses[i] = Status::bad_recovery_number;
    } else if (x.back() != 0 || codec.is_in_range(x) == 0) {
      numbers.statuses[i] = Status::r_not_on_curve;
    } else {
      std::copy_n(x.begin(), codec.words, points.x(i).begin());
      points.tags[i] = tag_even | (number & 1);
    }
  }
  chunk.engine.validate(points);
  chunk.engine.require_subgroup(points);
  return points;
}

/// (s R - e G) / r.
PointBlock recover_chunk(const Verifier& verifier, const Chunk& chunk, const SignedItems& items,
                         const ecdsa::Checks& how) {
  SignedNumbers numbers(verifier, chunk, items, how, true);
  PointBlock nonces = nonce_points(verifier, chunk, items, numbers);
  const ColumnField& f = verifier.field.columns();
  const Column w = inverse(numbers.r.in(f));
  PublicProduct product{PublicScalars(numbers.s.in(f)*w), nonces};
  PointBlock keys = verifier.sum(chunk, PublicScalars(-numbers.e.in(f)*w), {&product, 1});
  for (std::size_t i = 0; i < chunk.size; ++i) {
    const Status status = numbers.statuses[i] != Status::ok ? numbers.statuses[i]
                          : keys.statuses[i] != Status::ok  ? Status::r_not_on_curve
                          : keys.tags[i] == tag_infinity    ? Status::point_at_infinity
                                                            : Status::ok;
    if (status == Status::ok) continue;
    keys.copy(i, chunk.curve.decoded_generator, 0);
    keys.fail(i, status);
  }
  return keys;
}

}  // namespace

Verdicts verify_ecdsa(const Curve& key_curve, const SignedItems& items, const ecdsa::Checks& how, Accept keys,
                      const Options& options) {
  const Curve curve = ecdsa_curve(key_curve);
  const Verifier verifier(curve, items.size(), options);
  BatchJob job{.size = items.size(), .points = {{items.keys(), keys}}};
  std::optional<PreparedTables> tables;
  if (items.size() >= tables_from && curve.field_size() <= 72 && has_one_key(items)) {
    PointBlock key = run_to_points(verifier.target, {.size = 1, .points = std::exchange(job.points, {})});
    if (key.statuses[0] != Status::ok) return Verdicts(std::vector(items.size(), key.statuses[0]));
    tables.emplace(std::move(key));
  }
  return verifier.verdicts(job, [&](Chunk& chunk, std::span<Status> verdicts) {
    verify_chunk(verifier, chunk, {verifier, chunk, items, how, false}, tables ? &*tables : nullptr,
                 verdicts);
  });
}

PointBlock recover_keys(const Curve& key_curve, ByteStrings digests, ByteStrings signatures,
                        const ecdsa::Checks& how, const Options& options) {
  if (how.signature_format != SignatureFormat::raw)
    throw std::invalid_argument("DER has no place for a recovery number");
  const Curve curve = ecdsa_curve(key_curve);
  const ByteView no_key;
  const SignedItems items(no_key, digests, signatures);
  const Verifier verifier(curve, items.size(), options);
  const auto compute = [&](Chunk& chunk) {
    chunk.points.push_back(recover_chunk(verifier, chunk, items, how));
  };
  return run_to_points(verifier.target, {.size = items.size(), .compute = compute});
}

}  // namespace detail

Verdicts ecdsa::verify(const Curve& curve, ByteStrings keys, ByteStrings digests, ByteStrings signatures,
                       const Checks& how, const Options& options) {
  return detail::verify_ecdsa(curve, {keys, digests, signatures}, how, detail::Accept::peers, options);
}

}  // namespace parcurve
