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
                         std::function<PointBlock(const Column&, std::size_t)> map) {
  const std::size_t size = SuiteHash(curve).bytes_for(curve.modulus);
  const auto to_points = [size, map = std::move(map), cofactor = curve.cofactor](
                             const Engine& engine, const Bytes& uniform, std::size_t count) {
    const auto image = [&](std::size_t half) {
      const auto number = [&](std::size_t i) {
        return ByteView(uniform).subspan((2 * i + half) * size, size);
      };
      return map(engine.columns().read(count, number), count);
    };
    PointBlock sum = image(0);
    PointBlock other = image(1);
    engine.add(sum, other);
    if (cofactor != 1) engine.multiply(sum, Scalar(cofactor));
    return sum;
  };
  return {std::move(name), 2 * size, to_points};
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
  chunk.points.push_back(
      map_.to_points(chunk.engine, expand_(chunk.size, own_message, map_.size), chunk.size));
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
