#include "protocol/signatures/signature.hpp"

#include "parcurve/support/option_names.hpp"
#include "parcurve/support/text.hpp"
#include "protocol/common/curve_identity.hpp"

namespace parcurve::detail {
namespace {

/// The scheme that other libraries have on this curve, or null if that is ECDSA.
const char* usual_scheme(const Curve& curve) {
  if (curve.parameters().form == "edwards" || same_curve(curve, Curve::named("edwards25519"))) return "EdDSA";
  return same_curve(curve, Curve::named("SM2")) ? "the SM2 scheme" : nullptr;
}

}  // namespace

Curve signing_curve(const Curve& curve, const SignatureOptions& how) {
  if (!curve.has_coordinates())
    throw std::invalid_argument("this is the wrong kind of key: " + curve.name() +
                                " is for key agreement, not signatures");
  if (const char* usual = how.scheme == SignatureScheme::automatic ? usual_scheme(curve) : nullptr) {
    throw OptionError("other libraries sign with " + std::string(usual) + " on " + printable(curve.name()) +
                      ", and parcurve has only ECDSA there; if that is what you mean, give `scheme='ecdsa'`");
  }
  return curve.weierstrass();
}

void require_digest(ByteView digest, Hash hash) {
  const HashFacts& facts = facts_of(hash);
  if (digest.size() == facts.size) return;
  throw OptionError("a digest by " + std::string(facts.name) + " has " + std::to_string(facts.size) +
                    " bytes, and this has " + std::to_string(digest.size()) + "; `hash=` names another hash");
}

}  // namespace parcurve::detail
