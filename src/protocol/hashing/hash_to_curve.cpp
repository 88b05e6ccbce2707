#include "parcurve/protocol/hash_to_curve.hpp"

#include "engine/encoding/maps25519.hpp"
#include "engine/model/curve_facts.hpp"
#include "parcurve/support/text.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/hashing/curve_hasher.hpp"
#include "protocol/hashing/svdw.hpp"
#include "protocol/hashing/swu.hpp"

namespace parcurve {
namespace detail {
namespace {

/// RFC 9380's steps after hashing: map two field elements to points, add those, and clear the cofactor.
UniformMap sum_of_images(const CurveParameters& curve, std::string name,
                         std::function<FlaggedPoints(const Column&)> image) {
  return {std::move(name), 2 * SuiteHash(curve).bytes_for(curve.modulus), std::move(image), curve.cofactor};
}

UniformMap map_to_weierstrass(const CurveParameters& c) {
  if (c.form != "weierstrass" || c.field_bits() <= 8) {
    throw std::invalid_argument(
        "hashing to a curve needs a short Weierstrass curve over GF(p), such as P-256, or else curve25519, "
        "edwards25519 or ristretto255; " +
        c.name + " is not one");
  }
  require_possible_cofactor(c);
  const std::optional<Isogeny> isogeny = standard_isogeny(c);
  if (!isogeny && (c.a == 0 || c.b == 0)) return sum_of_images(c, "SVDW", SvdwMap(c));
  UniformMap map = sum_of_images(c, "SSWU", SwuMap(c, isogeny));
  // The RFC clears that cofactor with a shorter number, its h_eff.
  if (is_bls12_381(c)) map.cofactor = mpz_class("0xd201000000010001");
  return map;
}

/// What comes first in the name of the curve's suite.
std::string suite_id(const Curve& curve) {
  const CurveParameters& c = curve.parameters();
  if (standard_isogeny(c)) return is_bls12_381(c) ? "BLS12381G1" : "secp256k1";
  if (same_curve(curve, Curve::named("BN254"))) return "BN254G1";
  for (const std::string bits : {"256", "384", "521"}) {
    if (same_curve(curve, Curve::named("P-" + bits))) return "P" + bits;
  }
  return curve.name();
}

/// Protocols put the suite's name in their tags. Under another suite's name, parcurve's points would differ
/// from everyone else's, with no sign of it. A curve that takes SVDW is known by several names, so there any
/// name counts.
void require_own_suite(const Curve& curve, const UniformMap& map, std::string_view domain) {
  for (const std::string_view expander : {"_XMD:", "_XOF:"}) {
    const std::size_t at = domain.find(expander);
    if (at == std::string_view::npos) continue;
    const std::string id = suite_id(curve);
    const std::string suite = hash_to_curve_suite(curve);
    const bool names_this_curve = map.name == "SVDW" || domain.substr(0, at).ends_with(id);
    // The last underscore is often left out at the end of a tag.
    if (!names_this_curve ||
        domain.substr(at).starts_with(suite.substr(id.size(), suite.size() - id.size() - 1)))
      continue;
    throw std::invalid_argument(
        "the tag names a suite that parcurve does not follow; on this curve it has only " + printable(suite));
  }
}

}  // namespace

const UniformMap& CurveHasher::map_of(const Curve& curve) {
  return CurveAccess::state(curve).hashing_map([&] {
    const CurveParameters& c = curve.parameters();
    if (same_points(curve, Curve::named("curve25519")))
      return sum_of_images(c, "ELL2", maps25519::map_to_montgomery);
    if (same_points(curve, Curve::named("edwards25519")))
      return sum_of_images(c, "ELL2", maps25519::map_to_edwards);
    return map_to_weierstrass(c);
  });
}

CurveHasher::CurveHasher(const Curve& curve, ByteView domain)
    : map_(map_of(curve)), expand_(SuiteHash(curve.parameters()).hash, domain) {
  require_own_suite(curve, map_, as_text(domain));
}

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
  return detail::suite_id(curve) + "_XMD:SHA-" +
         std::to_string(detail::SuiteHash(curve.parameters()).hash_bits) + "_" + map + "_RO_";
}

}  // namespace parcurve
