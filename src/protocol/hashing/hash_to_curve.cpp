#include "parcurve/protocol/hash_to_curve.hpp"

#include "engine/encoding/maps25519.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/hashing/curve_hasher.hpp"
#include "protocol/hashing/swu.hpp"

namespace parcurve {
namespace detail {
namespace {

CurveHasher::Map make_map(const Curve& curve) {
  if (curve.parameters().rfc9496) return {"R255MAP", maps25519::map_to_ristretto};
  if (same_points(curve, Curve::named("curve25519"))) return {"ELL2", maps25519::map_to_montgomery};
  if (same_points(curve, Curve::named("edwards25519"))) return {"ELL2", maps25519::map_to_edwards};
  return {"SSWU", SwuMap(curve)};
}

}  // namespace

const CurveHasher::Map& CurveHasher::map_of(const Curve& curve) {
  return *static_cast<const Map*>(
      CurveAccess::state(curve).hashing_map([&] { return std::make_shared<Map>(make_map(curve)); }));
}

CurveHasher::CurveHasher(const Curve& curve, ByteView domain)
    : map_(map_of(curve)), suite_(curve.parameters()), expand_(suite_.hash, domain) {}

void CurveHasher::hash(Chunk& chunk, const BytesAt& message) const {
  const CurveParameters& curve = chunk.curve.parameters;
  const std::size_t size = curve.rfc9496 ? 64 : 2 * suite_.bytes_for(curve.modulus);
  map_uniform(map_, chunk,
              expand_(
                  chunk.size, [&](std::size_t i) { return message(chunk.first + i); }, size));
}

void CurveHasher::map_uniform(const Map& map, Chunk& chunk, Bytes uniform) {
  const CurveParameters& curve = chunk.curve.parameters;
  const std::size_t size = uniform.size() / (2 * chunk.size);
  // ristretto255 takes 255 bits as they are, and needs no cofactor cleared.
  for (std::size_t end = size; curve.rfc9496 && end <= uniform.size(); end += size) uniform[end - 1] &= 0x7f;
  const auto image = [&](std::size_t half) {
    const auto number = [&](std::size_t i) { return ByteView(uniform).subspan((2 * i + half) * size, size); };
    return map.to_points(
        chunk.engine.columns().read(chunk.size, number, curve.rfc9496 ? ByteOrder::little : ByteOrder::big),
        chunk.size);
  };
  PointBlock& block = chunk.points.emplace_back(image(0));
  PointBlock other = image(1);
  chunk.engine.add(block, other);
  if (curve.cofactor != 1 && !curve.rfc9496) chunk.engine.multiply(block, Scalar(curve.cofactor));
}

}  // namespace detail

Results hash_to_curve(const Curve& curve, ByteView domain, std::span<const ByteView> messages,
                      const Options& options) {
  const detail::CurveHasher hasher(curve, domain);
  const auto compute = [&](detail::Chunk& chunk) {
    hasher.hash(chunk, [&](std::size_t i) { return messages[i]; });
  };
  return detail::run_batch({curve, options}, {.size = messages.size(), .compute = compute});
}

std::string hash_to_curve_suite(const Curve& curve) {
  const std::string& map = detail::CurveHasher::map_of(curve).name;
  std::string name = curve.name();
  for (const std::string bits : {"256", "384", "521"}) {
    if (detail::same_curve(curve, Curve::named("P-" + bits))) name = "P" + bits;
  }
  return name + "_XMD:SHA-" + std::to_string(detail::SuiteHash(curve.parameters()).hash_bits) + "_" + map +
         "_RO_";
}

}  // namespace parcurve
