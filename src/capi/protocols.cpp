#include "capi/boundary.hpp"
#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "protocol/signatures/verifying.hpp"

using namespace parcurve;
using namespace parcurve::detail::capi;

namespace {

using Context = const parcurve_curve&;

static_assert(static_cast<int>(Hash::sha3_512) == PARCURVE_SHA3_512);

Hash hash_of(parcurve_hash hash) {
  require(hash >= PARCURVE_SHA1 && hash <= PARCURVE_SHA3_512, PARCURVE_INVALID_ARGUMENT);
  return static_cast<Hash>(hash);
}

parcurve_status write_one(const parcurve_output* out, ByteView bytes) {
  return Output(out, 1, bytes.size()).write([&](size_t /*i*/) { return Result{Status::ok, bytes}; });
}

}  // namespace

parcurve_status parcurve_key_generate(const parcurve_curve* curve, parcurve_key** out) {
  return made(curve, out,
              [&](Context c) { return std::move(PrivateKey::generate(c.curve, 1, c.options)[0]); });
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
  return guarded(curve, [&](Context c) {
    const Output output(out, count, parcurve_signature_size(curve));
    require(out->sizes != nullptr || count == 0, PARCURVE_NULL_POINTER);
    const std::vector<Bytes> signatures =
        sign_batch(on(c, key), views(messages, count), hash_of(hash), c.options);
    return output.write([&](size_t i) { return Result{Status::ok, signatures[i]}; });
  });
}

parcurve_status parcurve_ecdsa_verify(const parcurve_curve* curve, const parcurve_bytes* public_keys,
                                      size_t key_count, parcurve_hash hash, const parcurve_bytes* messages,
                                      const parcurve_bytes* signatures, size_t count,
                                      parcurve_status* verdicts) {
  return guarded(curve, [&](Context c) {
    require(key_count == 1 || key_count == count, PARCURVE_SIZES_DIFFER);
    const auto items = [](const parcurve_bytes* given, size_t size) -> detail::BytesAt {
      return [all = views(given, size)](size_t i) { return all[detail::paired_item(all, i)]; };
    };
    const auto found = detail::verify_batch(c.curve,
                                            {count, items(public_keys, key_count), items(messages, count),
                                             items(signatures, count), hash_of(hash)},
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
