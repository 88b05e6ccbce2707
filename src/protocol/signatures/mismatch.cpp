// Finds the options under which a refused signature would verify.
#include "curves/registry.hpp"
#include "parcurve/support/text.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/signatures/signature.hpp"
#include "protocol/signatures/verifying.hpp"

namespace parcurve {
namespace detail {
namespace {

struct Digest {
  Hash hash;
  Bytes bytes;
};

std::string differences(const SignatureOptions& given, Hash hash, SignatureFormat format, bool has_high_s) {
  std::vector<std::string> causes;
  if (format != given.signature_format) {
    causes.emplace_back(format == SignatureFormat::raw
                            ? "it is raw r and s, which needs `signature_format='raw'`"
                            : "it is DER, which needs `signature_format='der'`");
  }
  if (hash != given.hash)
    causes.push_back("it was made over another hash, which needs `hash='" + std::string(facts_of(hash).name) +
                     "'`");
  if (given.low_s && has_high_s) causes.emplace_back("it has a high s, which `low_s` refuses");
  return causes.empty() ? "" : "the signature would match, but " + joined(causes, ", and ");
}

std::string explain(const PublicKey& key, std::span<const Digest> digests, ByteView signature,
                    const SignatureOptions& how) {
  for (const SignatureFormat format : {SignatureFormat::der, SignatureFormat::raw}) {
    const auto numbers = Signature::read(signature, format, key.curve().scalar_size());
    if (!numbers) continue;
    const FoundStrings attempts{digests.size(), [&](std::size_t i) { return ByteView(digests[i].bytes); }};
    const Verdicts verdicts = verify_ecdsa(key.curve(), {key.point(), attempts, signature},
                                           {.signature_format = format}, Accept::any, {.threads = 1});
    for (std::size_t i = 0; i < digests.size(); ++i) {
      if (verdicts[i])
        return differences(how, digests[i].hash, format, numbers->has_high_s(key.curve().parameters().order));
    }
  }
  return "";
}

std::string explain_rules(const PublicKey& key, ByteView message, ByteView signature, ed25519::Rules given) {
  for (std::size_t laxer = static_cast<std::size_t>(given) + 1; laxer < ed25519::rule_names.size(); ++laxer) {
    if (ed25519::verify(key.point(), message, signature, static_cast<ed25519::Rules>(laxer))[0]) {
      return "the signature would match, but only under `rules='" +
             std::string(ed25519::rule_names.at(laxer)) + "'`; no honest signer makes such a one";
    }
  }
  return "";
}

}  // namespace

std::string explain_digest_mismatch(const PublicKey& key, ByteView message_digest, ByteView signature,
                                    const SignatureOptions& how) {
  return explain(key, std::array{Digest{how.hash, concatenated({message_digest})}}, signature, how);
}

}  // namespace detail

std::string explain_mismatch(const PublicKey& key, ByteView message, ByteView signature,
                             const SignatureOptions& how) {
  const SignatureScheme scheme = scheme_for(key.curve(), how);
  if (scheme == SignatureScheme::ed25519) return detail::explain_rules(key, message, signature, how.rules);
  if (scheme == SignatureScheme::bip340) return "";
  if (detail::same_curve(key.curve(), detail::secp256k1_curve()) &&
      verify(key, message, signature, {.scheme = SignatureScheme::bip340}))
    return "the signature would match, but it is BIP-340's, which needs `scheme='bip340'` and no option of "
           "ECDSA's";
  std::vector<detail::Digest> digests;
  for (const detail::HashFacts& each : detail::hashes) {
    if (each.hash == how.hash || message.size() <= max_rehashed_bytes)
      digests.push_back({each.hash, digest(each.hash, message)});
  }
  return detail::explain(key, digests, signature, how);
}

}  // namespace parcurve
