// The encryption view's calls. Each runs the library's own protocol, and reads what it shows from the result.
#include "parcurve/protocol/encryption.hpp"

#include "common/timing.hpp"
#include "parcurve/batch.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/method.hpp"
#include "parcurve/protocol/encrypted_layout.hpp"
#include "web/calls.hpp"
#include "web/key_fields.hpp"
#include "web/methods.hpp"

namespace parcurve::web {
namespace {

constexpr std::size_t shown_pairs = 4;

/// The fields of a reply that say what will run. It throws if that cannot.
Json account_of(const Curve& curve, const Options& options) {
  return {{"explanation", explain_protocol(curve, options)}, {"public_scalars", options.public_scalars}};
}

/// For each value of the counter byte, whether x is then on the curve: 256 digits.
std::string counters_on_curve(const Curve& curve, ByteView point) {
  std::vector<Bytes> candidates(256, Bytes(point.begin(), point.end()));
  for (std::size_t i = 0; i < candidates.size(); ++i) candidates[i].back() = static_cast<std::uint8_t>(i);
  const PointBatch decoded = PointBatch::decode(curve, candidates);
  std::string digits;
  for (std::size_t i = 0; i < decoded.size(); ++i) digits += decoded.status(i) == Status::ok ? '1' : '0';
  return digits;
}

}  // namespace

Message make_keys(const Message& request) {
  refuse_signing_keys(request.curve());
  const PrivateKey key = PrivateKey::generate(request.curve());
  return {{{"private", as_text(key.to_pem())},
           {"public", key.public_key().to_pem()},
           {"mapped", key.curve().weierstrass().parameters().form != key.curve().parameters().form},
           {"point", to_hex(key.public_key().point())}}};
}

Message encrypt_file(const Message& request) {
  if (request.bytes.size() > max_plaintext_bytes)
    throw std::invalid_argument("the message is larger than the limit of 16 MiB");
  const auto key = key_in<PublicKey>(request);
  const Scheme scheme = scheme_in(request);
  const Options options = encryption_options(key.curve(), request);
  Message reply{account_of(key.curve(), options)};
  // A curve that is too small for ElGamal has blocks of no bytes, and `encrypt` says so.
  const std::size_t block_size = std::max<std::size_t>(ElGamalLayout(key.curve()).block_size(), 1);
  if (scheme == Scheme::elgamal) refuse_slow_elgamal(key, options, 2 * request.bytes.size() / block_size);
  const cli::Stopwatch watch;
  reply.bytes = encrypt(key, request.bytes, scheme, options);
  reply.fields["seconds"] = watch.seconds();
  const std::size_t start = hpke_chunks_start(key);
  if (scheme == Scheme::hpke) {
    const ByteView file = reply.bytes;
    const ByteView sealed = file.first(file.size() - hpke_tag_size).subspan(start);
    reply.fields["encapsulated"] = to_hex(file.first(start).last(key.point().size()));
    reply.fields["sealed"] = to_hex(sealed.first(std::min<std::size_t>(sealed.size(), 64)));
    reply.fields["tag"] = to_hex(file.last(hpke_tag_size));
  }
  return reply;
}

Message decrypt_file(const Message& request) {
  const auto key = key_in<PrivateKey>(request);
  const Scheme scheme = scheme_in(request);
  const Options options = encryption_options(key.curve(), request);
  Message reply{account_of(key.curve(), options)};
  if (scheme == Scheme::elgamal)
    refuse_slow_elgamal(key.public_key(), options,
                        request.bytes.size() / ElGamalLayout(key.curve()).pair_size());
  try {
    const cli::Stopwatch watch;
    reply.bytes = decrypt(key, request.bytes, scheme, options);
    reply.fields["seconds"] = watch.seconds();
    return reply;
  } catch (const std::invalid_argument& fault) {
    return {{{"refused", fault.what()}}};
  }
}

Message show_pairs(const Message& request) {
  const auto key = key_in<PrivateKey>(request);
  const Curve curve = key.curve().weierstrass();
  const ElGamalLayout layout(curve);
  const ByteView file = request.bytes;
  if (!as_text(file).starts_with("parcurveE"))
    throw std::invalid_argument("this is not an ElGamal file from parcurve");
  const std::size_t count =
      (std::max(file.size(), ElGamalLayout::pairs_start) - ElGamalLayout::pairs_start) / layout.pair_size();
  Json pairs = Json::array();
  for (std::size_t i = 0; i < std::min(count, shown_pairs); ++i) {
    const ByteView pair =
        file.subspan(ElGamalLayout::pairs_start + i * layout.pair_size(), layout.pair_size());
    const ByteView hint = pair.first(layout.point_size);
    const ByteView masked = pair.last(layout.point_size);
    const Bytes point = curve.add(masked, curve.negate(curve.multiply(key.scalar(), hint)));
    if (point.size() != layout.point_size) throw std::invalid_argument("a pair holds no block");
    const PointCoordinates m = curve.decode(point);
    pairs.push_back({{"block", to_hex(ByteView(m.x).subspan(layout.block_place(), layout.block_size()))},
                     {"counter", m.x.back()},
                     {"counters", counters_on_curve(curve, point)},
                     {"x", to_hex(m.x)},
                     {"y", to_hex(m.y)},
                     {"hint", to_hex(hint)},
                     {"masked", to_hex(masked)}});
  }
  return {{{"block_size", layout.block_size()}, {"blocks", count}, {"pairs", pairs}}};
}

}  // namespace parcurve::web
