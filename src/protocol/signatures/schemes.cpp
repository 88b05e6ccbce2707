// The calls on key objects, which choose a scheme and hand over to it.
#include "curves/registry.hpp"
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/support/option_names.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/signatures/signature.hpp"
#include "protocol/signatures/verifying.hpp"

namespace parcurve {
namespace {

using detail::printable;
using detail::same_curve;

/// The scheme that other libraries have on this curve, or null if that is ECDSA.
const char* usual_scheme(const Curve& curve) {
  static const Curve& edwards25519 = detail::builtin_curve("edwards25519");
  static const Curve& sm2 = detail::builtin_curve("SM2");
  if (curve.parameters().form == "edwards" || same_curve(curve, edwards25519)) return "EdDSA";
  return same_curve(curve, sm2) ? "the SM2 scheme" : nullptr;
}

/// Throws if an option of ECDSA's is set. A raw format, and Ed25519's own hash, only say what is so.
void refuse_ecdsa_options(const SignatureOptions& how, const std::string& scheme, Hash own) {
  if (how.hash != Hash::sha256 && how.hash != own)
    throw std::invalid_argument(scheme + " has a hash of its own, and takes no other");
  if (how.low_s)
    throw std::invalid_argument(scheme + " has only one valid s, so there is no low one to ask for");
}

void require_ecdsa_for_digest(const PublicKey& key, const SignatureOptions& how) {
  if (scheme_for(key.curve(), how) != SignatureScheme::ecdsa)
    throw std::invalid_argument("only ECDSA takes a digest; BIP-340 and Ed25519 take the message itself");
}

}  // namespace

SignatureScheme scheme_for(const Curve& curve, const SignatureOptions& how) {
  const bool is_ed25519 = curve.parameters().has_eddsa_keys;
  const SignatureScheme own = is_ed25519 ? SignatureScheme::ed25519 : SignatureScheme::ecdsa;
  const SignatureScheme scheme = how.scheme == SignatureScheme::automatic ? own : how.scheme;
  if (scheme == SignatureScheme::ed25519) {
    if (!is_ed25519)
      throw std::invalid_argument(
          "this is the wrong kind of key: Ed25519 needs one that was made on ed25519, not " +
          printable(curve.name()));
    refuse_ecdsa_options(how, "Ed25519", Hash::sha512);
    return scheme;
  }
  if (how.rules != ed25519::Rules::strict) throw std::invalid_argument("only Ed25519 has a choice of rules");
  if (scheme == SignatureScheme::bip340) {
    if (!same_curve(curve, detail::secp256k1_curve()))
      throw std::invalid_argument("this is the wrong kind of key: BIP-340 needs one on secp256k1, not " +
                                  printable(curve.name()));
    refuse_ecdsa_options(how, "BIP-340", Hash::sha256);
    return scheme;
  }
  detail::ecdsa_curve(curve);
  if (const char* usual = how.scheme == SignatureScheme::automatic ? usual_scheme(curve) : nullptr) {
    throw detail::OptionError(
        "other libraries sign with " + std::string(usual) + " on " + printable(curve.name()) +
        ", and parcurve has only ECDSA for this key; if that is what you mean, give `scheme='ecdsa'`");
  }
  return scheme;
}

Verdicts detail::verify_messages(std::span<const SignedMessage> items, const SignatureOptions& how,
                                 const Options& options) {
  if (items.empty()) return Verdicts({});
  const Curve& curve = items[0].key.curve();
  for (const SignedMessage& item : items) {
    require_same_curve(curve, item.key.curve());
    if (item.key.scheme() != items[0].key.scheme())
      throw std::invalid_argument("the keys are of different schemes");
  }
  const SignatureScheme scheme = scheme_for(curve, how);
  const FoundStrings keys{items.size(), [&](std::size_t i) {
                            const ByteView point = items[i].key.point();
                            return scheme == SignatureScheme::bip340 ? point.subspan(1, 32) : point;
                          }};
  const FoundStrings messages{items.size(), [&](std::size_t i) { return items[i].message; }};
  const FoundStrings signatures{items.size(), [&](std::size_t i) { return items[i].signature; }};
  if (scheme == SignatureScheme::bip340) return bip340::verify(keys, messages, signatures, options);
  if (scheme == SignatureScheme::ed25519)
    return ed25519::verify(keys, messages, signatures, how.rules, options);
  return verify_ecdsa(curve, {keys, messages, signatures}, {how.low_s, how.signature_format, how.hash},
                      Accept::any, options);
}

std::vector<Bytes> sign_batch(const PrivateKey& key, ByteStrings messages, const SignatureOptions& how,
                              const Options& options) {
  const SignatureScheme scheme = scheme_for(key.curve(), how);
  if (scheme == SignatureScheme::bip340) return bip340::sign(key, messages, options);
  if (scheme == SignatureScheme::ed25519) return ed25519::sign(key, messages, options);
  return sign_ecdsa(key, messages, how, detail::Signing::messages, options);
}

Bytes sign(const PrivateKey& key, ByteView message, const SignatureOptions& how) {
  return std::move(sign_batch(key, message, how)[0]);
}

Bytes sign_digest(const PrivateKey& key, ByteView message_digest, const SignatureOptions& how) {
  require_ecdsa_for_digest(key.public_key(), how);
  return std::move(sign_ecdsa(key, message_digest, how, detail::Signing::digests, {})[0]);
}

std::vector<bool> verify(std::span<const SignedMessage> messages, const SignatureOptions& how,
                         const Options& options) {
  const Verdicts verdicts = detail::verify_messages(messages, how, options);
  std::vector<bool> valid(verdicts.size());
  for (std::size_t i = 0; i < valid.size(); ++i) valid[i] = verdicts[i];
  return valid;
}

bool verify(const PublicKey& key, ByteView message, ByteView signature, const SignatureOptions& how) {
  return detail::verify_messages(std::array{SignedMessage{key, message, signature}}, how, {})[0];
}

bool verify_digest(const PublicKey& key, ByteView message_digest, ByteView signature,
                   const SignatureOptions& how) {
  require_ecdsa_for_digest(key, how);
  detail::require_digest(message_digest, how.hash);
  return verify_ecdsa(key.curve(), {key.point(), message_digest, signature},
                      {how.low_s, how.signature_format}, detail::Accept::any, {})[0];
}

bool verify_digest(const PublicKey& key, ByteView message_digest, ByteView signature) {
  const auto* fitting = std::ranges::find(detail::hashes, message_digest.size(), &detail::HashFacts::size);
  return verify_digest(key, message_digest, signature,
                       {.hash = fitting != detail::hashes.end() ? fitting->hash : Hash::sha256});
}

}  // namespace parcurve
