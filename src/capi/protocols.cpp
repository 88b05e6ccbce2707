#include "capi/boundary.hpp"
#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "parcurve/support/option_names.hpp"
#include "protocol/signatures/verifying.hpp"

using namespace parcurve;
using namespace parcurve::detail::capi;

namespace {

using Context = const parcurve_curve&;

static_assert(static_cast<int>(Hash::sha3_512) == PARCURVE_SHA3_512);

/// Whether the flags have this one. They must all be known.
bool has(parcurve_flags flags, parcurve_flags flag) {
  require(flags < 2 * PARCURVE_SCHEME_ECDSA, PARCURVE_INVALID_ARGUMENT);
  return (flags & flag) != 0;
}

SignatureOptions signature_options(parcurve_hash hash, parcurve_flags flags) {
  require(hash >= PARCURVE_SHA1 && hash <= PARCURVE_SHA3_512, PARCURVE_INVALID_ARGUMENT);
  return {
      .hash = static_cast<Hash>(hash),
      .signature_format = has(flags, PARCURVE_RAW_SIGNATURE) ? SignatureFormat::raw : SignatureFormat::der,
      .low_s = has(flags, PARCURVE_LOW_S),
      .scheme = has(flags, PARCURVE_SCHEME_ECDSA) ? SignatureScheme::ecdsa : SignatureScheme::automatic,
      .allow_weak = has(flags, PARCURVE_ALLOW_WEAK)};
}

/// The library's name for a signature's option, as this interface has it.
std::string as_constant(std::string_view option) {
  if (option == "signature_format='raw'") return "PARCURVE_RAW_SIGNATURE";
  if (option == "signature_format='der'") return "flags without PARCURVE_RAW_SIGNATURE";
  if (option.starts_with("hash='")) option = option.substr(6, option.size() - 7);
  std::string name = "PARCURVE_";
  for (const char c : option) name += c == '-' ? '_' : c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
  return name;
}

parcurve_status write_one(const parcurve_output* out, ByteView bytes) {
  return Output(out, 1, bytes.size()).write([&](size_t /*i*/) { return Result{Status::ok, bytes}; });
}

}  // namespace

parcurve_status parcurve_key_generate(const parcurve_curve* curve, parcurve_key** out) {
  return parcurve_key_generate_with(curve, 0, out);
}

parcurve_status parcurve_key_generate_with(const parcurve_curve* curve, parcurve_flags flags,
                                           parcurve_key** out) {
  return made(curve, out, [&](Context c) {
    Options options = c.options;
    options.allow_weak = has(flags, PARCURVE_ALLOW_WEAK);
    return PrivateKey::generate(c.curve, options);
  });
}

parcurve_status parcurve_key_read(parcurve_bytes file, const parcurve_bytes* password, parcurve_key** out,
                                  char* message, size_t message_size) {
  return loaded(out, message, message_size, [&] {
    return password != nullptr ? PrivateKey::read(view(file), view(*password)) : PrivateKey::read(view(file));
  });
}

parcurve_status parcurve_key_curve(const parcurve_key* key, parcurve_curve** out) {
  return loaded(out, nullptr, 0, [&] {
    require(key != nullptr, PARCURVE_NULL_POINTER);
    return key->value.curve();
  });
}

size_t parcurve_key_file_size(const parcurve_curve* curve) {
  // With explicit parameters a key holds ten numbers of the field's size, and PEM makes 48 bytes 65.
  return curve != nullptr ? 14 * curve->curve.field_size() + 512 : 0;
}

parcurve_status parcurve_key_write(const parcurve_curve* curve, const parcurve_key* key,
                                   const parcurve_bytes* password, const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    const Output output(out, 1, parcurve_key_file_size(curve));
    require(password == nullptr || password->size != 0, PARCURVE_INVALID_ARGUMENT);
    const Bytes file = password != nullptr ? on(c, key).to_pem(view(*password)) : on(c, key).to_pem();
    require(file.size() < out->stride, PARCURVE_SHORT_BUFFER);
    return output.write([&](size_t /*i*/) { return Result{Status::ok, file}; });
  });
}

parcurve_status parcurve_key_decode(const parcurve_curve* curve, parcurve_bytes scalar, parcurve_key** out) {
  return made(curve, out, [&](Context c) {
    try {
      return PrivateKey(c.curve, view(scalar));
    } catch (const std::invalid_argument&) {
      throw Refusal{status_of_exception(PARCURVE_INVALID_ARGUMENT)};
    }
  });
}

parcurve_status parcurve_key_encode(const parcurve_curve* curve, const parcurve_key* key,
                                    const parcurve_output* out) {
  return guarded(curve, [&](Context c) { return write_one(out, on(c, key).scalar()); });
}

parcurve_status parcurve_key_public(const parcurve_curve* curve, const parcurve_key* key,
                                    const parcurve_output* out) {
  return guarded(curve, [&](Context c) { return write_one(out, on(c, key).public_key().point()); });
}

void parcurve_key_free(parcurve_key* key) { delete key; }

parcurve_status parcurve_ecdh(const parcurve_curve* curve, const parcurve_key* key,
                              const parcurve_bytes* peers, size_t count, const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    const Output output(out, count, c.curve.field_size());
    const Results secrets = derive(on(c, key), views(peers, count), Ecdh::plain, c.options);
    return output.write([&](size_t i) { return secrets[i]; });
  });
}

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
    const auto items = [](const parcurve_bytes* given, size_t size) -> detail::BytesAt {
      return [all = views(given, size)](size_t i) { return all[detail::paired_item(all, i)]; };
    };
    const auto found = detail::verify_batch(c.curve,
                                            {count, items(public_keys, key_count), items(messages, count),
                                             items(signatures, count), signature_options(hash, flags)},
                                            c.options);
    parcurve_status first_failure = PARCURVE_OK;
    for (size_t i = 0; i < count; ++i) {
      const parcurve_status verdict = found[i].verified || found[i].key != Status::ok
                                          ? static_cast<parcurve_status>(found[i].key)
                                          : +PARCURVE_BAD_SIGNATURE;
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
    const std::string words = explain_mismatch(PublicKey(c.curve, view(public_key)), view(message),
                                               view(signature), signature_options(hash, flags));
    std::snprintf(cause, cause_size, "%s", detail::with_options_spelled(words, as_constant).c_str());
    return PARCURVE_OK;
  });
}
