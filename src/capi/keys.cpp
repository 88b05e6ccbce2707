#include "capi/boundary.hpp"
#include "parcurve/protocol/ecdh.hpp"

using namespace parcurve;
using namespace parcurve::detail::capi;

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

parcurve_status parcurve_scalars_of_key(const parcurve_curve* curve, const parcurve_key* key,
                                        parcurve_scalars** out) {
  return made(curve, out, [&](Context c) { return ScalarBatch(on(c, key)); });
}

parcurve_status parcurve_points_of_key(const parcurve_curve* curve, const parcurve_key* key,
                                       parcurve_points** out) {
  return made(curve, out, [&](Context c) { return PointBatch(on(c, key).public_key()); });
}

parcurve_key_kind parcurve_key_scheme(const parcurve_key* key) {
  if (key == nullptr || !key->value.scheme()) return PARCURVE_KEY_DOES_NOT_SIGN;
  return key->value.scheme() == SignatureScheme::ed25519 ? PARCURVE_KEY_ED25519 : PARCURVE_KEY_ECDSA;
}

void parcurve_key_free(parcurve_key* key) { delete key; }

parcurve_status parcurve_ecdh(const parcurve_curve* curve, const parcurve_key* key,
                              const parcurve_bytes* peers, size_t count, const parcurve_output* out) {
  return parcurve_ecdh_with(curve, key, 0, peers, count, out);
}

parcurve_status parcurve_ecdh_with(const parcurve_curve* curve, const parcurve_key* key, parcurve_flags flags,
                                   const parcurve_bytes* peers, size_t count, const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    const Output output(out, count, c.curve.field_size());
    Options options = c.options;
    require(flags == 0 || flags == PARCURVE_REQUIRE_UNCOMPRESSED, PARCURVE_INVALID_ARGUMENT);
    options.require_uncompressed = flags != 0;
    const Results secrets = derive(on(c, key), views(peers, count), Ecdh::plain, options);
    return output.write([&](size_t i) { return secrets[i]; });
  });
}
