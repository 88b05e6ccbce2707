#include "capi/boundary.hpp"
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/support/option_names.hpp"
#include "protocol/signatures/signature.hpp"

using namespace parcurve;
using namespace parcurve::detail::capi;

namespace {

static_assert(static_cast<int>(Hash::sha3_512) == PARCURVE_SHA3_512);
static_assert(static_cast<int>(ed25519::Rules::zip215) == PARCURVE_RULES_ZIP215);

SignatureOptions signature_options(parcurve_hash hash, parcurve_flags flags) {
  return {
      .hash = hash_of(hash),
      .signature_format = has(flags, PARCURVE_RAW_SIGNATURE) ? SignatureFormat::raw : SignatureFormat::der,
      .low_s = has(flags, PARCURVE_LOW_S),
      .scheme = has(flags, PARCURVE_SCHEME_ECDSA) ? SignatureScheme::ecdsa : SignatureScheme::automatic,
      .allow_weak = has(flags, PARCURVE_ALLOW_WEAK)};
}

/// The library's name for a signature's option, as this interface has it.
std::string as_constant(std::string_view option) {
  if (option == "scheme='bip340'") return "parcurve_bip340_verify";
  if (option == "signature_format='raw'") return "PARCURVE_RAW_SIGNATURE";
  if (option == "signature_format='der'") return "flags without PARCURVE_RAW_SIGNATURE";
  if (option.starts_with("hash='")) option = option.substr(6, option.size() - 7);
  std::string name = "PARCURVE_";
  for (const char c : option) name += c == '-' ? '_' : c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
  return name;
}

/// Calls work(first, size) on slices, so that only one slice's answers are held beside the caller's buffers.
/// Gives the first failure. There is at least one slice, so that an empty batch meets the same checks.
parcurve_status in_slices(std::size_t count,
                          const std::function<parcurve_status(std::size_t, std::size_t)>& work) {
  constexpr std::size_t slice = std::size_t{1} << 17;
  parcurve_status first_failure = PARCURVE_OK;
  for (std::size_t first = 0; first == 0 || first < count; first += slice) {
    const parcurve_status status = work(first, std::min(slice, count - first));
    if (first_failure == PARCURVE_OK) first_failure = status;
  }
  return first_failure;
}

/// The inputs are the keys, the messages and the signatures.
parcurve_status verified(
    const parcurve_curve* curve, std::array<const parcurve_input*, 3> given, parcurve_status* verdicts,
    std::size_t capacity,
    const std::function<Verdicts(Context, const Input&, const Input&, const Input&)>& verify) {
  const parcurve_status status = guarded(curve, [&](Context c) {
    const std::array in{Input(given[0]), Input(given[1]), Input(given[2])};
    const std::size_t count = paired_count({in[0], in[1], in[2]});
    require(verdicts == nullptr || count <= capacity, PARCURVE_SHORT_BUFFER);
    return in_slices(count, [&](std::size_t first, std::size_t size) {
      const Verdicts found =
          verify(c, in[0].slice(first, size), in[1].slice(first, size), in[2].slice(first, size));
      parcurve_status first_failure = PARCURVE_OK;
      for (std::size_t i = size; i-- > 0;) {
        const auto verdict = static_cast<parcurve_status>(found.status(i));
        if (verdicts != nullptr) verdicts[first + i] = verdict;
        if (verdict != PARCURVE_OK) first_failure = verdict;
      }
      return first_failure;
    });
  });
  // Zero means valid, and is what a fresh buffer holds.
  if (status < 0 && verdicts != nullptr) std::fill_n(verdicts, capacity, status);
  return status;
}

/// Writes sign(first, size) for each slice. Each signature has `size` bytes.
parcurve_status signed_into(const parcurve_output* out, std::size_t count, std::size_t size,
                            const std::function<std::vector<Bytes>(std::size_t, std::size_t)>& sign) {
  const Output output(out, count, size);
  return in_slices(count, [&](std::size_t first, std::size_t some) {
    const std::vector<Bytes> signatures = sign(first, some);
    return output.write(first, some, [&](std::size_t i) { return Result{Status::ok, signatures[i]}; });
  });
}

void require_sizes(const Input& items, std::size_t size) {
  for (std::size_t i = 0; i < items.size(); ++i) require(items[i].size() == size, PARCURVE_INVALID_ARGUMENT);
}

}  // namespace

parcurve_status parcurve_ecdsa_sign(const parcurve_curve* curve, const parcurve_key* key, parcurve_hash hash,
                                    const parcurve_bytes* messages, size_t count,
                                    const parcurve_output* out) {
  return parcurve_ecdsa_sign_with(curve, key, hash, 0, messages, count, out);
}

parcurve_status parcurve_ecdsa_sign_with(const parcurve_curve* curve, const parcurve_key* key,
                                         parcurve_hash hash, parcurve_flags flags,
                                         const parcurve_bytes* messages, size_t count,
                                         const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    detail::ecdsa_curve(on(c, key).curve());
    const bool raw = has(flags, PARCURVE_RAW_SIGNATURE);
    const Output output(out, count, raw ? 2 * c.curve.scalar_size() : parcurve_signature_size(curve));
    require(raw || out->sizes != nullptr || count == 0, PARCURVE_NULL_POINTER);
    const std::vector<Bytes> signatures =
        sign_batch(on(c, key), views(messages, count), signature_options(hash, flags), c.options);
    return output.write([&](size_t i) { return Result{Status::ok, signatures[i]}; });
  });
}

parcurve_status parcurve_ecdsa_verify(const parcurve_curve* curve, const parcurve_bytes* public_keys,
                                      size_t key_count, parcurve_hash hash, const parcurve_bytes* messages,
                                      const parcurve_bytes* signatures, size_t count,
                                      parcurve_status* verdicts) {
  return parcurve_ecdsa_verify_with(curve, public_keys, key_count, hash, 0, messages, signatures, count,
                                    verdicts);
}

parcurve_status parcurve_ecdsa_verify_with(const parcurve_curve* curve, const parcurve_bytes* public_keys,
                                           size_t key_count, parcurve_hash hash, parcurve_flags flags,
                                           const parcurve_bytes* messages, const parcurve_bytes* signatures,
                                           size_t count, parcurve_status* verdicts) {
  return guarded(curve, [&](Context c) {
    require(key_count == 1 || key_count == count, PARCURVE_SIZES_DIFFER);
    const SignatureOptions how = signature_options(hash, flags);
    scheme_for(c.curve, how);
    const Verdicts found =
        ecdsa::verify(c.curve, views(public_keys, key_count), views(messages, count),
                      views(signatures, count), {how.low_s, how.signature_format, how.hash}, c.options);
    parcurve_status first_failure = PARCURVE_OK;
    for (size_t i = 0; i < count; ++i) {
      const auto verdict = static_cast<parcurve_status>(std::min(found.status(i), Status::bad_signature));
      if (verdicts != nullptr) verdicts[i] = verdict;
      if (first_failure == PARCURVE_OK) first_failure = verdict;
    }
    return first_failure;
  });
}

parcurve_status parcurve_ecdsa_explain_mismatch(const parcurve_curve* curve, parcurve_bytes public_key,
                                                parcurve_hash hash, parcurve_flags flags,
                                                parcurve_bytes message, parcurve_bytes signature, char* cause,
                                                size_t cause_size) {
  return guarded(curve, [&](Context c) {
    require(cause != nullptr, PARCURVE_NULL_POINTER);
    detail::ecdsa_curve(c.curve);
    const std::string words = explain_mismatch(PublicKey(c.curve, view(public_key)), view(message),
                                               view(signature), signature_options(hash, flags));
    std::snprintf(cause, cause_size, "%s", detail::with_options_spelled(words, as_constant).c_str());
    return PARCURVE_OK;
  });
}

parcurve_status parcurve_ecdsa_verify_digests(const parcurve_curve* curve, parcurve_flags flags,
                                              const parcurve_input* keys, const parcurve_input* digests,
                                              const parcurve_input* signatures, parcurve_status* verdicts,
                                              size_t capacity) {
  return verified(curve, {keys, digests, signatures}, verdicts, capacity, [&](Context c, const auto&... in) {
    const SignatureOptions how = signature_options(PARCURVE_SHA256, flags);
    return ecdsa::verify(c.curve, in..., {how.low_s, how.signature_format}, c.options);
  });
}

parcurve_status parcurve_ecdsa_sign_recoverable(const parcurve_curve* curve, const parcurve_key* key,
                                                parcurve_hash hash, const parcurve_input* digests,
                                                const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    const Input in(digests);
    const Hash of_nonces = signature_options(hash, 0).hash;
    require_sizes(in, detail::facts_of(of_nonces).size);
    return signed_into(out, in.size(), 2 * c.curve.scalar_size() + 1, [&](size_t first, size_t size) {
      return ecdsa::sign_recoverable(on(c, key), in.slice(first, size), of_nonces, c.options);
    });
  });
}

parcurve_status parcurve_ecdsa_recover(const parcurve_curve* curve, parcurve_flags flags,
                                       parcurve_format format, const parcurve_input* digests,
                                       const parcurve_input* signatures, const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    const std::array in{Input(digests), Input(signatures)};
    const std::size_t count = paired_count({in[0], in[1]});
    const Options options = with_format(c, format);
    const Output output(out, count, c.curve.weierstrass().point_size(options.format));
    return in_slices(count, [&](size_t first, size_t size) {
      const Results keys = ecdsa::recover(c.curve, in[0].slice(first, size), in[1].slice(first, size),
                                          {.low_s = has(flags, PARCURVE_LOW_S)}, options)
                               .encode(options);
      return output.write(first, size, [&](size_t i) { return keys[i]; });
    });
  });
}

parcurve_status parcurve_bip340_public_key(const parcurve_curve* curve, const parcurve_key* key,
                                           const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    require_curve(c, Curve::named("secp256k1"));
    return write_one(out, bip340::public_key(on(c, key).public_key()));
  });
}

parcurve_status parcurve_bip340_sign(const parcurve_curve* curve, const parcurve_key* key,
                                     const parcurve_input* messages, const parcurve_input* auxiliary,
                                     const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    require_curve(c, Curve::named("secp256k1"));
    const Input in(messages);
    std::optional<Input> given;
    if (auxiliary != nullptr) {
      require_sizes(given.emplace(auxiliary), 32);
      require(given->size() == 1 || given->size() == in.size(), PARCURVE_SIZES_DIFFER);
    }
    return signed_into(out, in.size(), 64, [&](size_t first, size_t size) {
      return given
                 ? bip340::sign_with(on(c, key), in.slice(first, size), given->slice(first, size), c.options)
                 : bip340::sign(on(c, key), in.slice(first, size), c.options);
    });
  });
}

parcurve_status parcurve_bip340_verify(const parcurve_curve* curve, const parcurve_input* keys,
                                       const parcurve_input* messages, const parcurve_input* signatures,
                                       parcurve_status* verdicts, size_t capacity) {
  return verified(curve, {keys, messages, signatures}, verdicts, capacity, [&](Context c, const auto&... in) {
    require_curve(c, Curve::named("secp256k1"));
    return bip340::verify(in..., c.options);
  });
}

parcurve_status parcurve_ed25519_sign(const parcurve_curve* curve, const parcurve_key* key,
                                      const parcurve_input* messages, const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    const Input in(messages);
    return signed_into(out, in.size(), 64, [&](size_t first, size_t size) {
      return ed25519::sign(on(c, key), in.slice(first, size), c.options);
    });
  });
}

parcurve_status parcurve_ed25519_verify(const parcurve_curve* curve, parcurve_rules rules,
                                        const parcurve_input* keys, const parcurve_input* messages,
                                        const parcurve_input* signatures, parcurve_status* verdicts,
                                        size_t capacity) {
  return verified(curve, {keys, messages, signatures}, verdicts, capacity, [&](Context c, const auto&... in) {
    require(rules >= PARCURVE_RULES_STRICT && rules <= PARCURVE_RULES_ZIP215, PARCURVE_INVALID_ARGUMENT);
    require_curve(c, Curve::named("ed25519"));
    return ed25519::verify(in..., static_cast<ed25519::Rules>(rules), c.options);
  });
}
