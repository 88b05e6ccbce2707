#include "parcurve/protocol/hash_to_curve.hpp"

#include "engine/encoding/maps25519.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/hashing/curve_hasher.hpp"
#include "protocol/hashing/swu.hpp"

namespace parcurve {
namespace detail {
namespace {

/// RFC 9380's steps after hashing: map two field elements to points, add those, and clear the cofactor.
UniformMap sum_of_images(const CurveParameters& curve, std::string name,
                         std::function<FlaggedPoints(const Column&)> image) {
  return {std::move(name), 2 * SuiteHash(curve).bytes_for(curve.modulus), std::move(image), curve.cofactor};
}

}  // namespace

const UniformMap& CurveHasher::map_of(const Curve& curve) {
  return CurveAccess::state(curve).hashing_map([&] {
    const CurveParameters& c = curve.parameters();
    if (same_points(curve, Curve::named("curve25519")))
      return sum_of_images(c, "ELL2", maps25519::map_to_montgomery);
    if (same_points(curve, Curve::named("edwards25519")))
      return sum_of_images(c, "ELL2", maps25519::map_to_edwards);
    return sum_of_images(c, "SSWU", SwuMap(curve));
  });
}

CurveHasher::CurveHasher(const Curve& curve, ByteView domain)
    : map_(map_of(curve)), expand_(SuiteHash(curve.parameters()).hash, domain) {}

void CurveHasher::hash(Chunk& chunk, const BytesAt& message) const {
  const auto own_message = [&](std::size_t i) { return message(chunk.first + i); };
  chunk.map(map_, expand_(chunk.size, own_message, map_.size));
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
