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

std::string hash_part_of_suite(const Curve& curve) {
  return "_XMD:SHA-" + std::to_string(SuiteHash(curve.parameters()).hash_bits);
}

/// Protocols put the suite's name in their tags. Under another suite's name, parcurve's answers would differ
/// from everyone else's, with no sign of it. `own` is what must follow the curve's part of that name.
bool names_another_suite(const Curve& curve, std::string_view domain, std::string_view own) {
  const std::size_t at = std::min(domain.find("_XMD:"), domain.find("_XOF:"));
  if (at == std::string_view::npos || domain.substr(at).starts_with(own)) return false;
  // The curves of proof systems go by several names, so there any name counts.
  const CurveParameters& c = curve.parameters();
  const std::string id = suite_id(curve);
  return (c.form == "weierstrass" && (c.a == 0 || c.b == 0) && id != "secp256k1") ||
         domain.substr(0, at).ends_with(id);
}

}  // namespace

void require_own_expander(const Curve& curve, ByteView domain) {
  if (!names_another_suite(curve, as_text(domain), hash_part_of_suite(curve))) return;
  throw std::invalid_argument(
      "the tag names a suite that parcurve does not follow; on this curve it hashes by " +
      hash_part_of_suite(curve).substr(1));
}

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
  // The name's last underscore is often left out at the end of a tag. No curve here is a pairing's G2.
  if (names_another_suite(curve, as_text(domain), hash_part_of_suite(curve) + "_" + map_.name + "_RO") ||
      as_text(domain).find("G2_XMD:") != std::string_view::npos)
    throw std::invalid_argument(
        "the tag names a suite that parcurve does not follow; on this curve it has only " +
        printable(hash_to_curve_suite(curve)));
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
  return detail::suite_id(curve) + detail::hash_part_of_suite(curve) + "_" + map + "_RO_";
}

}  // namespace parcurve
