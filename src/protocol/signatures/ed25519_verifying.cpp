// Ed25519's verification. A signature is valid if S B - R - k A is infinity or, under ZIP 215, of small
// order.
//
// With k = u / v for numbers of half the length, (v S) B - v R - u A takes half the doublings (Antipa, Brown,
// Gallant, Lambert, Struik and Vanstone, "Accelerated verification of ECDSA signatures", 2005). The verdict
// is exactly the same. Without the cofactor, the fraction is taken modulo the number of points, 8 L, and v is
// odd, so that multiplying by it sends no point to infinity. With the cofactor, it is taken modulo L, and
// both are times 8.
#include "curves/registry.hpp"
#include "parcurve/protocol/ed25519.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/signatures/ed25519_keys.hpp"
#include "protocol/signatures/short_fraction.hpp"
#include "protocol/signatures/verifier.hpp"

namespace parcurve {
namespace detail {
namespace {

using ed25519::Rules;

/// What can be told of a point from its 32 bytes alone.
struct EncodedPoint {
  using Words = std::array<Word, 4>;
  static constexpr Word sign_bit = Word{1} << 63;
  static constexpr Words prime{~Word{18}, ~Word{0}, ~Word{0}, ~sign_bit};
  /// The y of the points of order 1, 2, 4 and 8.
  static constexpr std::array<Words, 5> small_ys{
      Words{1}, Words{prime[0] - 1, prime[1], prime[2], prime[3]}, Words{0},
      Words{0xb027b2c28f95e826, 0xf098eff289f4c345, 0x3933c6d305acdfd5, 0x05fc536d880238b1},
      Words{0x4fd84d3d706a17c7, 0x0f67100d760b3cba, 0xc6cc392cfa53202a, 0x7a03ac9277fdc74e}};

  EncodedPoint() = default;
  explicit EncodedPoint(ByteView bytes) {
    read_little_endian(bytes, y);
    is_negative = (y[3] & sign_bit) != 0;
    y[3] &= ~sign_bit;
    const bool is_reduced = Verifier::compare(y, prime) < 0;
    if (!is_reduced) y = {y[0] - prime[0]};
    const auto* const small =
        std::ranges::find_if(small_ys, [&](const Words& one) { return one[0] == y[0] && one == y; });
    has_small_order = small != small_ys.end();
    x_is_zero = small < small_ys.begin() + 2;
    is_canonical = is_reduced && !(x_is_zero && is_negative);
  }

  /// Puts the point or its opposite in the block, as the codec's `read` would from a canonical string.
  void store(bool opposite, PointBlock& block, std::size_t i) const {
    std::ranges::copy(y, block.y(i).begin());
    block.tags[i] = is_negative != opposite && !x_is_zero ? tag_odd : tag_even;
  }

  /// Reduced.
  Words y{};
  bool is_negative = false;
  bool has_small_order = false;
  bool x_is_zero = false;
  bool is_canonical = true;
};

/// A or R, for each item of a chunk.
struct PointColumn {
  explicit PointColumn(std::size_t count) : encoded(count), block(count, 4) {}

  std::vector<EncodedPoint> encoded;
  /// A point that is refused has its status here.
  PointBlock block;
};

Status read_key(ByteView key, Rules rules, EncodedPoint& a) {
  if (key.size() != ed25519_size) return Status::malformed_point;
  a = EncodedPoint(key);
  if (rules != Rules::strict) return Status::ok;
  return !a.is_canonical     ? Status::noncanonical_key
         : a.has_small_order ? Status::small_order_key
                             : Status::ok;
}

Status read_signature(const Verifier& verifier, ByteView signature, Rules rules, EncodedPoint& r,
                      std::span<Word> s) {
  if (signature.size() != 2 * ed25519_size) return Status::malformed_signature;
  read_little_endian(signature.last(ed25519_size), s);
  if (!verifier.is_below_order(s)) return Status::signature_out_of_range;
  r = EncodedPoint(signature.first(ed25519_size));
  if (rules != Rules::zip215 && !r.is_canonical) return Status::noncanonical_r;
  return rules == Rules::strict && r.has_small_order ? Status::small_order_r : Status::ok;
}

/// Decodes both columns in one block, so that a single item's two square roots overlap. Each R is negated,
/// and each A unless it is to be `kept`.
void decode(const Chunk& chunk, PointColumn& a, PointColumn& r, std::span<const std::uint8_t> kept) {
  PointBlock both(2 * chunk.size, a.block.words);
  for (std::size_t i = 0; i < both.size; ++i) {
    const bool is_a = i < chunk.size;
    const PointColumn& column = is_a ? a : r;
    const std::size_t item = is_a ? i : i - chunk.size;
    both.statuses[i] = column.block.statuses[item];
    if (both.statuses[i] == Status::ok) column.encoded[item].store(!is_a || kept[item] == 0, both, i);
  }
  chunk.curve.codec_for(PointFormat::rfc8032).complete(chunk.engine, both);
  for (PointColumn* column : {&a, &r}) {
    column->block.copy(0, both, column == &a ? 0 : chunk.size, chunk.size);
    for (std::size_t i = chunk.size; i < column->block.padded(); ++i)
      column->block.copy(i, chunk.curve.decoded_generator, 0);
  }
}

/// A sum takes no point of small order, so B is added to each of those, and its scalar is taken from B's to
/// make up for that.
void shift_small_points(const Chunk& chunk, PointColumn& points, const PublicScalars& scalars,
                        Column& of_generator) {
  PointBlock& block = points.block;
  std::vector<std::size_t> small;
  for (std::size_t i = 0; i < chunk.size; ++i) {
    if (block.statuses[i] == Status::ok && points.encoded[i].has_small_order) small.push_back(i);
  }
  if (small.empty()) return;

  PointBlock shifted = chunk.curve.decoded_generator.repeated(0, small.size());
  PointBlock generators = shifted;
  for (std::size_t j = 0; j < small.size(); ++j) shifted.copy(j, block, small[j]);
  chunk.engine.add(shifted, generators);
  PublicScalars excess(chunk.size, scalars.words);
  for (std::size_t j = 0; j < small.size(); ++j) {
    block.copy(small[j], shifted, j);
    std::ranges::copy(scalars[small[j]], excess[small[j]].begin());
  }
  of_generator = of_generator - excess.in(*of_generator.field);
}

void verify_ed25519_chunk(const Verifier& verifier, const Chunk& chunk, const SignedItems& items, Rules rules,
                          std::span<Status> verdicts) {
  PointColumn a(chunk.size);
  PointColumn r(chunk.size);
  PublicScalars s = verifier.zeros(chunk.size);
  std::array hash_halves{s, s};
  Hasher sha512(Hash::sha512);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    const ByteView key = items.key(chunk.first + i);
    const ByteView signature = items.signature(chunk.first + i);
    a.block.statuses[i] = read_key(key, rules, a.encoded[i]);
    r.block.statuses[i] = read_signature(verifier, signature, rules, r.encoded[i], s[i]);
    if (a.block.statuses[i] != Status::ok || r.block.statuses[i] != Status::ok) continue;
    std::array<std::uint8_t, 2 * ed25519_size> hashed{};
    sha512.add(signature.first(ed25519_size))
        .add(key)
        .add(items.message(chunk.first + i))
        .finish(hashed.data());
    read_little_endian(ByteView(hashed).first(ed25519_size), hash_halves[0][i]);
    read_little_endian(ByteView(hashed).last(ed25519_size), hash_halves[1][i]);
  }

  const ColumnField& f = verifier.field.columns();
  const PublicScalars k(hash_halves[0].in(f) +
                        hash_halves[1].in(f)*f.constant(power_of_two(8 * ed25519_size)));
  const bool cofactored = rules == Rules::zip215;
  ShortFractions fractions(k, cofactored ? f.modulus : mpz_class(8 * f.modulus));
  for (PublicScalars* part : {&fractions.numerators, &fractions.denominators}) {
    for (std::size_t i = 0; cofactored && i < chunk.size; ++i)
      mpn_lshift((*part)[i].data(), (*part)[i].data(), 4, 3);
  }
  Column of_generator = fractions.denominators.in(f)*s.in(f);
  decode(chunk, a, r, fractions.is_negative);
  shift_small_points(chunk, a, fractions.numerators, of_generator);
  shift_small_points(chunk, r, fractions.denominators, of_generator);

  std::array products{PublicProduct{std::move(fractions.numerators), a.block},
                      PublicProduct{std::move(fractions.denominators), r.block}};
  const PointBlock sums = verifier.sum(chunk, PublicScalars(of_generator), products);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    const Status of_r =
        r.block.statuses[i] == Status::not_on_curve ? Status::r_not_on_curve : r.block.statuses[i];
    verdicts[i] = a.block.statuses[i] != Status::ok ? a.block.statuses[i] : of_r;
    if (verdicts[i] == Status::ok && sums.tags[i] != tag_infinity) verdicts[i] = Status::bad_signature;
  }
}

}  // namespace

Bytes checked_ed25519_key(ByteView key) {
  if (key.size() != ed25519_size) throw RequestError(Status::malformed_point);
  const CurveState& curve = CurveAccess::state(ed25519_curve());
  PointBlock block(1, curve.codec->words);
  EncodedPoint(key).store(false, block, 0);
  curve.codec_for(PointFormat::rfc8032).complete(curve.engine(), block);
  if (block.statuses[0] != Status::ok) throw RequestError(block.statuses[0]);
  return {key.begin(), key.end()};
}

}  // namespace detail

Verdicts ed25519::verify(ByteStrings keys, ByteStrings messages, ByteStrings signatures, Rules rules,
                         const Options& options) {
  if (static_cast<std::size_t>(rules) >= rule_names.size())
    throw std::invalid_argument("there are no such rules");
  const detail::SignedItems items(keys, messages, signatures);
  const detail::Verifier verifier(detail::ed25519_curve(), items.size(), options, 2);
  return verifier.verdicts({.size = items.size()},
                           [&](const detail::Chunk& chunk, std::span<Status> verdicts) {
                             detail::verify_ed25519_chunk(verifier, chunk, items, rules, verdicts);
                           });
}

}  // namespace parcurve
