#ifndef PARCURVE_PARCURVE_H
#define PARCURVE_PARCURVE_H

/** \file
 * parcurve in C99. docs/c.md has a whole program, and parcurve/batch.hpp says more of each operation.
 *
 * - A call gives a status. Unless that is PARCURVE_OK, it has made no handle, and sets the pointer for one to
 *   null.
 * - A handle never changes, so threads may share it. Handles may be freed in any order, and freeing null does
 *   nothing. Secrets are wiped when the last handle that holds them is freed.
 * - Each item of a batch has a status too. One that has failed makes whatever is computed from it fail alike.
 * - An operation pairs the items of its batches in order. A batch of one item pairs with all the others.
 * - A pointer must not be null, unless its comment allows that or it points at no bytes or items. */

#include <stddef.h>
#include <stdint.h>

#include "parcurve/support/export.hpp"

#ifdef __cplusplus
extern "C" {
#endif

#define PARCURVE_VERSION_MAJOR 0
#define PARCURVE_VERSION_MINOR 2
#define PARCURVE_VERSION_PATCH 0

/** That of the library, such as "0.2.0". */
PARCURVE_API const char* parcurve_version(void);

/** Later releases may add more of each kind. */
typedef int parcurve_status;
enum {
  PARCURVE_OK = 0,
  /* Of an item. */
  PARCURVE_SCALAR_TOO_LARGE = 1,
  PARCURVE_MALFORMED_POINT = 2,
  PARCURVE_COORDINATE_OUT_OF_RANGE = 3,
  PARCURVE_NOT_ON_CURVE = 4,
  PARCURVE_MALFORMED_SCALAR = 5,
  PARCURVE_NO_COORDINATES = 6,
  PARCURVE_POINT_AT_INFINITY = 7,
  PARCURVE_NOT_IN_SUBGROUP = 8,
  PARCURVE_SCALAR_NOT_REDUCED = 9,
  PARCURVE_NO_INVERSE = 10,
  PARCURVE_NUMBER_TOO_LONG = 11,
  PARCURVE_SMALL_ORDER_KEY = 12,
  PARCURVE_NONCANONICAL_KEY = 13,
  PARCURVE_NO_SMALL_LOG = 14,
  PARCURVE_NOT_UNCOMPRESSED = 15,
  /* In a verdict, those above are faults of the key, and these are the others. */
  PARCURVE_BAD_SIGNATURE = 100,
  PARCURVE_MALFORMED_SIGNATURE = 101,
  PARCURVE_SIGNATURE_OUT_OF_RANGE = 102,
  PARCURVE_HIGH_S = 103,
  PARCURVE_MALFORMED_DIGEST = 104,
  PARCURVE_BAD_RECOVERY_NUMBER = 105,
  PARCURVE_R_NOT_ON_CURVE = 106,
  PARCURVE_SMALL_ORDER_R = 107,
  PARCURVE_NONCANONICAL_R = 108,
  /* Of a call. */
  PARCURVE_NULL_POINTER = -1,
  PARCURVE_SHORT_BUFFER = -2,
  PARCURVE_WRONG_CURVE = -3,
  PARCURVE_SIZES_DIFFER = -4,
  PARCURVE_OUT_OF_RANGE = -5,
  PARCURVE_INVALID_ARGUMENT = -6,
  PARCURVE_UNSUPPORTED = -7,
  PARCURVE_OUT_OF_MEMORY = -8,
  PARCURVE_SYSTEM_FAILURE = -9,
  PARCURVE_NEEDS_FLAG = -10
};

/** A sentence that lasts for good, for any number. */
PARCURVE_API const char* parcurve_status_message(parcurve_status status);

typedef int parcurve_format;
enum { PARCURVE_COMPRESSED = 0, PARCURVE_UNCOMPRESSED = 1, PARCURVE_X_ONLY = 2, PARCURVE_RFC8032 = 3 };

typedef int parcurve_hash;
enum {
  PARCURVE_SHA1 = 0,
  PARCURVE_SHA224 = 1,
  PARCURVE_SHA256 = 2,
  PARCURVE_SHA384 = 3,
  PARCURVE_SHA512 = 4,
  PARCURVE_SHA3_224 = 5,
  PARCURVE_SHA3_256 = 6,
  PARCURVE_SHA3_384 = 7,
  PARCURVE_SHA3_512 = 8
};

typedef struct {
  const uint8_t* data;
  size_t size;
} parcurve_bytes;

/** `count` items in the caller's buffer. Item i starts at data + i * stride, and has `size` bytes, or
 * sizes[i] if `sizes` is not null. A stride of 0 means `size`. If `items` is not null, it has the items
 * instead. */
typedef struct {
  const uint8_t* data;
  size_t size;
  size_t count;
  size_t stride;
  const size_t* sizes;
  const parcurve_bytes* items;
} parcurve_input;

/** The caller's room for `count` items. Item i goes to data + i * stride, with zeros after it, or only zeros
 * if it has failed. `sizes` and `statuses` have `count` places each, or are null. With no `statuses`, the
 * call gives the first item's failure as its own. A stride must hold the longest item that there could be. */
typedef struct {
  uint8_t* data;
  size_t stride;
  size_t count;
  size_t* sizes;
  parcurve_status* statuses;
} parcurve_output;

/* Curves. A handle also holds the threads and the back end for the calls that are given it. */

typedef struct parcurve_curve parcurve_curve;

/** A built-in name, FILE.json or FILE.json:NAME. `message`, which may be null, gets the cause of a failure,
 * cut to fit. */
PARCURVE_API parcurve_status parcurve_curve_load(const char* name_or_file, parcurve_curve** out,
                                                 char* message, size_t message_size);
/** The same curve with other settings. 0 threads means up to one for each core, and a null back end the best.
 */
PARCURVE_API parcurve_status parcurve_curve_configure(const parcurve_curve* curve, size_t threads,
                                                      const char* backend, parcurve_curve** out);
/** The same curve and threads on the back end "gpu", on this device rather than the first. Either call
 * loads the main kernels, which takes seconds if they are not in the cache. Configuring "gpu" again keeps the
 * device. */
PARCURVE_API parcurve_status parcurve_curve_on_device(const parcurve_curve* curve, size_t device,
                                                      parcurve_curve** out);
/** Devices are numbered from 0, GPUs first; past the last, this gives PARCURVE_OUT_OF_RANGE. The name
 * is cut to fit, and either output may be null. */
PARCURVE_API parcurve_status parcurve_device_describe(size_t device, char* name, size_t name_size,
                                                      int* is_gpu);
/** If there is no GPU, or CUDA cannot use an NVIDIA card: one thing that is missing, and how to get it. They
 * are numbered from 0; past the last, this gives PARCURVE_OUT_OF_RANGE. The text is cut to fit, and may be
 * null. */
PARCURVE_API parcurve_status parcurve_device_problem(size_t number, char* text, size_t text_size);
/** Batches and keys that were made on it stay valid. */
PARCURVE_API void parcurve_curve_free(parcurve_curve* curve);

/** The longest encoding, or 0 for a null curve or a format that it lacks. A shared secret has the size of
 * PARCURVE_X_ONLY, and a public key that of PARCURVE_UNCOMPRESSED. */
PARCURVE_API size_t parcurve_scalar_size(const parcurve_curve* curve);
/** As parcurve_scalar_size, for a point. */
PARCURVE_API size_t parcurve_point_size(const parcurve_curve* curve, parcurve_format format);
/** As parcurve_scalar_size, for a DER signature. */
PARCURVE_API size_t parcurve_signature_size(const parcurve_curve* curve);

/* Batches of scalars, modulo the generator's order. */

typedef struct parcurve_scalars parcurve_scalars;

/** Big-endian, or the strings of x25519, x448 and ristretto255. One that is not below the order fails. */
PARCURVE_API parcurve_status parcurve_scalars_decode(const parcurve_curve* curve,
                                                     const parcurve_bytes* scalars, size_t count,
                                                     parcurve_scalars** out);
/** Numbers of up to 4,096 bytes, modulo the order. */
PARCURVE_API parcurve_status parcurve_scalars_reduce(const parcurve_curve* curve,
                                                     const parcurve_bytes* numbers, size_t count,
                                                     parcurve_scalars** out);
/** Integers of either sign, modulo the order. */
PARCURVE_API parcurve_status parcurve_scalars_of_integers(const parcurve_curve* curve, const int64_t* numbers,
                                                          size_t count, parcurve_scalars** out);
/** Uniform and not zero, from the system's random source. */
PARCURVE_API parcurve_status parcurve_scalars_random(const parcurve_curve* curve, size_t count,
                                                     parcurve_scalars** out);
/** RFC 9497's HashToScalar. `domain` must not be empty. */
PARCURVE_API parcurve_status parcurve_scalars_hash(const parcurve_curve* curve, parcurve_bytes domain,
                                                   const parcurve_bytes* messages, size_t count,
                                                   parcurve_scalars** out);
/** Each in parcurve_scalar_size bytes. */
PARCURVE_API parcurve_status parcurve_scalars_encode(const parcurve_curve* curve, const parcurve_scalars* k,
                                                     const parcurve_output* out);
/** As parcurve_scalars_decode, in the format that goes with the points': PARCURVE_RFC8032 is little-endian
 * and as long as a point, as libsodium has them. The other formats change nothing. */
PARCURVE_API parcurve_status parcurve_scalars_decode_as(const parcurve_curve* curve, parcurve_format format,
                                                        const parcurve_bytes* scalars, size_t count,
                                                        parcurve_scalars** out);
/** As parcurve_scalars_reduce, in that format's byte order. */
PARCURVE_API parcurve_status parcurve_scalars_reduce_as(const parcurve_curve* curve, parcurve_format format,
                                                        const parcurve_bytes* numbers, size_t count,
                                                        parcurve_scalars** out);
/** As parcurve_scalars_encode, in that format. */
PARCURVE_API parcurve_status parcurve_scalars_encode_as(const parcurve_curve* curve, parcurve_format format,
                                                        const parcurve_scalars* k,
                                                        const parcurve_output* out);
PARCURVE_API void parcurve_scalars_free(parcurve_scalars* k);

/** 0 for null. */
PARCURVE_API size_t parcurve_scalars_count(const parcurve_scalars* k);
/** That of one item. */
PARCURVE_API parcurve_status parcurve_scalars_status(const parcurve_scalars* k, size_t index);
/** `count` items, from `first` on. */
PARCURVE_API parcurve_status parcurve_scalars_slice(const parcurve_curve* curve, const parcurve_scalars* k,
                                                    size_t first, size_t count, parcurve_scalars** out);
/** The items of at least one batch, in order. */
PARCURVE_API parcurve_status parcurve_scalars_join(const parcurve_curve* curve,
                                                   const parcurve_scalars* const* batches, size_t count,
                                                   parcurve_scalars** out);
/** Writes 1 or 0 for each pair. `capacity` is the room for those. */
PARCURVE_API parcurve_status parcurve_scalars_equal(const parcurve_curve* curve, const parcurve_scalars* a,
                                                    const parcurve_scalars* b, uint8_t* equal,
                                                    size_t capacity);

/** a + b. */
PARCURVE_API parcurve_status parcurve_scalars_add(const parcurve_curve* curve, const parcurve_scalars* a,
                                                  const parcurve_scalars* b, parcurve_scalars** out);
/** a - b. */
PARCURVE_API parcurve_status parcurve_scalars_subtract(const parcurve_curve* curve, const parcurve_scalars* a,
                                                       const parcurve_scalars* b, parcurve_scalars** out);
/** a b. */
PARCURVE_API parcurve_status parcurve_scalars_multiply(const parcurve_curve* curve, const parcurve_scalars* a,
                                                       const parcurve_scalars* b, parcurve_scalars** out);
/** -a. */
PARCURVE_API parcurve_status parcurve_scalars_negate(const parcurve_curve* curve, const parcurve_scalars* a,
                                                     parcurve_scalars** out);
/** 1 / a. Zero fails. */
PARCURVE_API parcurve_status parcurve_scalars_invert(const parcurve_curve* curve, const parcurve_scalars* a,
                                                     parcurve_scalars** out);
/** A batch of one: the total, or the first failure. */
PARCURVE_API parcurve_status parcurve_scalars_sum(const parcurve_curve* curve, const parcurve_scalars* a,
                                                  parcurve_scalars** out);
/** The same for each of `group_count` groups. `groups` has a public number below that for each item. */
PARCURVE_API parcurve_status parcurve_scalars_sum_by_group(const parcurve_curve* curve,
                                                           const parcurve_scalars* a, const size_t* groups,
                                                           size_t group_count, parcurve_scalars** out);
/** A batch of one: the sum of all a b, or the first failure. */
PARCURVE_API parcurve_status parcurve_scalars_sum_of_products(const parcurve_curve* curve,
                                                              const parcurve_scalars* a,
                                                              const parcurve_scalars* b,
                                                              parcurve_scalars** out);

/* Batches of points. */

typedef struct parcurve_points parcurve_points;

/** Validates each point. Either SEC 1 format reads both. */
PARCURVE_API parcurve_status parcurve_points_decode(const parcurve_curve* curve, parcurve_format format,
                                                    const parcurve_bytes* points, size_t count,
                                                    parcurve_points** out);
/** RFC 9380's hash_to_curve. */
PARCURVE_API parcurve_status parcurve_points_hash(const parcurve_curve* curve, parcurve_bytes domain,
                                                  const parcurve_bytes* messages, size_t count,
                                                  parcurve_points** out);
/** On ristretto255 only: RFC 9496's map from 64 uniform bytes. Another length fails. */
PARCURVE_API parcurve_status parcurve_points_from_uniform(const parcurve_curve* curve,
                                                          const parcurve_bytes* uniform, size_t count,
                                                          parcurve_points** out);
/** A batch of one. */
PARCURVE_API parcurve_status parcurve_points_generator(const parcurve_curve* curve, parcurve_points** out);
/** Infinity is one zero byte in SEC 1, and fails as PARCURVE_X_ONLY. */
PARCURVE_API parcurve_status parcurve_points_encode(const parcurve_curve* curve, parcurve_format format,
                                                    const parcurve_points* p, const parcurve_output* out);
PARCURVE_API void parcurve_points_free(parcurve_points* p);

/** 0 for null. */
PARCURVE_API size_t parcurve_points_count(const parcurve_points* p);
/** That of one item. */
PARCURVE_API parcurve_status parcurve_points_status(const parcurve_points* p, size_t index);
/** `count` items, from `first` on. */
PARCURVE_API parcurve_status parcurve_points_slice(const parcurve_curve* curve, const parcurve_points* p,
                                                   size_t first, size_t count, parcurve_points** out);
/** The items of at least one batch, in order. */
PARCURVE_API parcurve_status parcurve_points_join(const parcurve_curve* curve,
                                                  const parcurve_points* const* batches, size_t count,
                                                  parcurve_points** out);
/** Writes 1 or 0 for each pair. `capacity` is the room for those. */
PARCURVE_API parcurve_status parcurve_points_equal(const parcurve_curve* curve, const parcurve_points* p,
                                                   const parcurve_points* q, uint8_t* equal, size_t capacity);
/** Fails infinity and the points outside the generator's subgroup. */
PARCURVE_API parcurve_status parcurve_points_require_subgroup(const parcurve_curve* curve,
                                                              const parcurve_points* p,
                                                              parcurve_points** out);

/** P + Q. */
PARCURVE_API parcurve_status parcurve_points_add(const parcurve_curve* curve, const parcurve_points* p,
                                                 const parcurve_points* q, parcurve_points** out);
/** P - Q. */
PARCURVE_API parcurve_status parcurve_points_subtract(const parcurve_curve* curve, const parcurve_points* p,
                                                      const parcurve_points* q, parcurve_points** out);
/** -P. */
PARCURVE_API parcurve_status parcurve_points_negate(const parcurve_curve* curve, const parcurve_points* p,
                                                    parcurve_points** out);
/** 2 P. */
PARCURVE_API parcurve_status parcurve_points_twice(const parcurve_curve* curve, const parcurve_points* p,
                                                   parcurve_points** out);

/** A batch of one: the total, or the first failure. */
PARCURVE_API parcurve_status parcurve_points_sum(const parcurve_curve* curve, const parcurve_points* p,
                                                 parcurve_points** out);
/** The same for each of `group_count` groups. `groups` has a public number below that for each item. */
PARCURVE_API parcurve_status parcurve_points_sum_by_group(const parcurve_curve* curve,
                                                          const parcurve_points* p, const size_t* groups,
                                                          size_t group_count, parcurve_points** out);
/** For each point, the v below `bound` with v G equal to it, or else 0 and a failure such as
 * PARCURVE_NO_SMALL_LOG. The bound is from 1 to 2^48, and the time shows v. `values` and `statuses` have
 * `capacity` places; if the call itself fails, every status gets that. If `statuses` is null, the call gives
 * the first item's failure as its own. */
PARCURVE_API parcurve_status parcurve_points_small_log_vartime(const parcurve_curve* curve,
                                                               const parcurve_points* p, uint64_t bound,
                                                               uint64_t* values, parcurve_status* statuses,
                                                               size_t capacity);

/* Products, in constant time unless a name says otherwise. */

/** k P. */
PARCURVE_API parcurve_status parcurve_multiply(const parcurve_curve* curve, const parcurve_scalars* k,
                                               const parcurve_points* p, parcurve_points** out);
/** k G. */
PARCURVE_API parcurve_status parcurve_multiply_generator(const parcurve_curve* curve,
                                                         const parcurve_scalars* k, parcurve_points** out);
/** a P + b Q. */
PARCURVE_API parcurve_status parcurve_multiply_add(const parcurve_curve* curve, const parcurve_scalars* a,
                                                   const parcurve_points* p, const parcurve_scalars* b,
                                                   const parcurve_points* q, parcurve_points** out);
/** A batch of one: the sum of all k P, or the first failure. */
PARCURVE_API parcurve_status parcurve_sum_of_products(const parcurve_curve* curve, const parcurve_scalars* k,
                                                      const parcurve_points* p, parcurve_points** out);
/** The same, several times as fast. It is only for public scalars and points. */
PARCURVE_API parcurve_status parcurve_sum_of_products_vartime(const parcurve_curve* curve,
                                                              const parcurve_scalars* k,
                                                              const parcurve_points* p,
                                                              parcurve_points** out);

/** A point with tables for its products. It is made from a batch of one. */
typedef struct parcurve_prepared parcurve_prepared;

/** Worth it for a point that is multiplied often. */
PARCURVE_API parcurve_status parcurve_prepare(const parcurve_curve* curve, const parcurve_points* point,
                                              parcurve_prepared** out);
/** k P, several times as fast as parcurve_multiply. */
PARCURVE_API parcurve_status parcurve_multiply_prepared(const parcurve_curve* curve,
                                                        const parcurve_scalars* k, const parcurve_prepared* p,
                                                        parcurve_points** out);
/** a P + b Q, where P is prepared, or both are. */
PARCURVE_API parcurve_status parcurve_multiply_add_prepared(const parcurve_curve* curve,
                                                            const parcurve_scalars* a,
                                                            const parcurve_prepared* p,
                                                            const parcurve_scalars* b,
                                                            const parcurve_points* q, parcurve_points** out);
PARCURVE_API parcurve_status parcurve_multiply_add_both_prepared(
    const parcurve_curve* curve, const parcurve_scalars* a, const parcurve_prepared* p,
    const parcurve_scalars* b, const parcurve_prepared* q, parcurve_points** out);
PARCURVE_API void parcurve_prepared_free(parcurve_prepared* p);

/* Hashes of many messages. `threads` is as in parcurve_curve_configure. */

/** The digest of `prefix` and then each message. */
PARCURVE_API parcurve_status parcurve_digest_batch(parcurve_hash hash, parcurve_bytes prefix,
                                                   const parcurve_input* messages, size_t threads,
                                                   const parcurve_output* out);
/** The HMAC of each message under its key. One of either pairs with all of the other. */
PARCURVE_API parcurve_status parcurve_hmac_batch(parcurve_hash hash, const parcurve_input* keys,
                                                 const parcurve_input* messages, size_t threads,
                                                 const parcurve_output* out);

/* Private keys, ECDH and ECDSA. Public keys are points of the curve's short Weierstrass form, as in other
 * libraries, or the strings of x25519, x448 and ristretto255. On the curve "ed25519", keys are RFC 8032's. */

typedef struct parcurve_key parcurve_key;

/** Choices for the calls that end in _with, joined by |. The same calls without that ending make none. */
typedef unsigned parcurve_flags;
enum {
  /** Allows a new key on a weak curve, such as one of under 224 bits, and signing with SHA-1. */
  PARCURVE_ALLOW_WEAK = 1,
  /** A signature is r and then s, each of parcurve_scalar_size bytes, and not DER. */
  PARCURVE_RAW_SIGNATURE = 2,
  /** Signing gives the smaller of s and n - s, as it always does on secp256k1. Verifying requires it. */
  PARCURVE_LOW_S = 4,
  /** Allows ECDSA on SM2 and Edwards curves, where other libraries expect another scheme. */
  PARCURVE_SCHEME_ECDSA = 8,
  /** In key agreement, fails a peer that is not in SEC 1's uncompressed form, as TLS 1.3 must. */
  PARCURVE_REQUIRE_UNCOMPRESSED = 16
};

/** From the system's random source. A weak curve gives PARCURVE_NEEDS_FLAG. */
PARCURVE_API parcurve_status parcurve_key_generate(const parcurve_curve* curve, parcurve_key** out);
/** The same, with flags. */
PARCURVE_API parcurve_status parcurve_key_generate_with(const parcurve_curve* curve, parcurve_flags flags,
                                                        parcurve_key** out);
/** From the bytes of a PKCS#8 or SEC 1 file, as PEM or DER. `password` is null for a key that has none.
 * `message` is as in parcurve_curve_load. */
PARCURVE_API parcurve_status parcurve_key_read(parcurve_bytes file, const parcurve_bytes* password,
                                               parcurve_key** out, char* message, size_t message_size);
/** The curve that a key is on. */
PARCURVE_API parcurve_status parcurve_key_curve(const parcurve_key* key, parcurve_curve** out);
/** The stride that parcurve_key_write needs, or 0 for a null curve. */
PARCURVE_API size_t parcurve_key_file_size(const parcurve_curve* curve);
/** Writes one item: PKCS#8 as PEM, with a zero after it. It is encrypted unless `password` is null, and the
 * password must not be empty. */
PARCURVE_API parcurve_status parcurve_key_write(const parcurve_curve* curve, const parcurve_key* key,
                                                const parcurve_bytes* password, const parcurve_output* out);
/** A big-endian scalar from 1 to the order less one, a string of x25519, x448 or ristretto255, or an Ed25519
 * seed. */
PARCURVE_API parcurve_status parcurve_key_decode(const parcurve_curve* curve, parcurve_bytes scalar,
                                                 parcurve_key** out);
/** Writes one item: what parcurve_key_decode takes. */
PARCURVE_API parcurve_status parcurve_key_encode(const parcurve_curve* curve, const parcurve_key* key,
                                                 const parcurve_output* out);
/** Writes one item: the uncompressed public key, or Ed25519's 32 bytes. */
PARCURVE_API parcurve_status parcurve_key_public(const parcurve_curve* curve, const parcurve_key* key,
                                                 const parcurve_output* out);
/** A batch of one: the key's scalar. An Ed25519 key has none. */
PARCURVE_API parcurve_status parcurve_scalars_of_key(const parcurve_curve* curve, const parcurve_key* key,
                                                     parcurve_scalars** out);
/** A batch of one: the public key's point. */
PARCURVE_API parcurve_status parcurve_points_of_key(const parcurve_curve* curve, const parcurve_key* key,
                                                    parcurve_points** out);
typedef int parcurve_key_kind;
enum { PARCURVE_KEY_DOES_NOT_SIGN = 0, PARCURVE_KEY_ECDSA = 1, PARCURVE_KEY_ED25519 = 2 };
/** The scheme that a key signs with. A null key does not sign. */
PARCURVE_API parcurve_key_kind parcurve_key_scheme(const parcurve_key* key);
PARCURVE_API void parcurve_key_free(parcurve_key* key);

/** A shared secret with each peer, which is validated. Pass it through a key-derivation function. */
PARCURVE_API parcurve_status parcurve_ecdh(const parcurve_curve* curve, const parcurve_key* key,
                                           const parcurve_bytes* peers, size_t count,
                                           const parcurve_output* out);

/** The same, with flags. The one flag is PARCURVE_REQUIRE_UNCOMPRESSED. */
PARCURVE_API parcurve_status parcurve_ecdh_with(const parcurve_curve* curve, const parcurve_key* key,
                                                parcurve_flags flags, const parcurve_bytes* peers,
                                                size_t count, const parcurve_output* out);

/** A DER signature for each message, with the nonces of RFC 6979. They differ in length, so `sizes` must not
 * be null. */
PARCURVE_API parcurve_status parcurve_ecdsa_sign(const parcurve_curve* curve, const parcurve_key* key,
                                                 parcurve_hash hash, const parcurve_bytes* messages,
                                                 size_t count, const parcurve_output* out);
/** The same, with flags. Raw signatures need no `sizes`, and a stride of twice parcurve_scalar_size. */
PARCURVE_API parcurve_status parcurve_ecdsa_sign_with(const parcurve_curve* curve, const parcurve_key* key,
                                                      parcurve_hash hash, parcurve_flags flags,
                                                      const parcurve_bytes* messages, size_t count,
                                                      const parcurve_output* out);
/** `key_count` is 1 or `count`. The call gives PARCURVE_OK only if every signature verifies, and else the
 * first failure: PARCURVE_BAD_SIGNATURE, or a fault of the key. `verdicts`, which may be null, gets that for
 * each. */
PARCURVE_API parcurve_status parcurve_ecdsa_verify(const parcurve_curve* curve,
                                                   const parcurve_bytes* public_keys, size_t key_count,
                                                   parcurve_hash hash, const parcurve_bytes* messages,
                                                   const parcurve_bytes* signatures, size_t count,
                                                   parcurve_status* verdicts);
/** The same, with flags. */
PARCURVE_API parcurve_status parcurve_ecdsa_verify_with(const parcurve_curve* curve,
                                                        const parcurve_bytes* public_keys, size_t key_count,
                                                        parcurve_hash hash, parcurve_flags flags,
                                                        const parcurve_bytes* messages,
                                                        const parcurve_bytes* signatures, size_t count,
                                                        parcurve_status* verdicts);
/** For one signature that was refused. If it is good but for its format, its hash or a high s, `cause` gets
 * words that say so, cut to fit. Otherwise it gets an empty string. */
PARCURVE_API parcurve_status parcurve_ecdsa_explain_mismatch(const parcurve_curve* curve,
                                                             parcurve_bytes public_key, parcurve_hash hash,
                                                             parcurve_flags flags, parcurve_bytes message,
                                                             parcurve_bytes signature, char* cause,
                                                             size_t cause_size);

/* Signatures on packed buffers. The inputs pair in order, and one item pairs with all the others.
 *
 * A call that verifies gives PARCURVE_OK only if every signature is valid, and else the first failure.
 * `verdicts` has `capacity` places, or is null. It gets each item's status; if the call itself fails, every
 * place gets that. */

/** Keys are SEC 1 points, and a digest has 20, 28, 32, 48 or 64 bytes. The flags are PARCURVE_RAW_SIGNATURE
 * and PARCURVE_LOW_S. */
PARCURVE_API parcurve_status parcurve_ecdsa_verify_digests(const parcurve_curve* curve, parcurve_flags flags,
                                                           const parcurve_input* keys,
                                                           const parcurve_input* digests,
                                                           const parcurve_input* signatures,
                                                           parcurve_status* verdicts, size_t capacity);
/** For each digest: r and the low s, each of parcurve_scalar_size bytes, and a byte from 0 to 3 for recovery.
 * `hash` is that of RFC 6979's nonces, and the digests must have its length. */
PARCURVE_API parcurve_status parcurve_ecdsa_sign_recoverable(const parcurve_curve* curve,
                                                             const parcurve_key* key, parcurve_hash hash,
                                                             const parcurve_input* digests,
                                                             const parcurve_output* out);
/** The key under which each such signature is valid; its last byte may also be 27 or 28. Almost any signature
 * gives some key, so compare that with a trusted one. The one flag is PARCURVE_LOW_S. */
PARCURVE_API parcurve_status parcurve_ecdsa_recover(const parcurve_curve* curve, parcurve_flags flags,
                                                    parcurve_format format, const parcurve_input* digests,
                                                    const parcurve_input* signatures,
                                                    const parcurve_output* out);

/** Writes one item: the key's x, of 32 bytes. In BIP-340's calls, the curve is secp256k1. */
PARCURVE_API parcurve_status parcurve_bip340_public_key(const parcurve_curve* curve, const parcurve_key* key,
                                                        const parcurve_output* out);
/** 64 bytes for each message, which must not change during the call. `auxiliary` has 32 bytes for each or for
 * all, or is null for fresh random ones.
 */
PARCURVE_API parcurve_status parcurve_bip340_sign(const parcurve_curve* curve, const parcurve_key* key,
                                                  const parcurve_input* messages,
                                                  const parcurve_input* auxiliary,
                                                  const parcurve_output* out);
/** Keys have 32 bytes, signatures 64, and messages any length. */
PARCURVE_API parcurve_status parcurve_bip340_verify(const parcurve_curve* curve, const parcurve_input* keys,
                                                    const parcurve_input* messages,
                                                    const parcurve_input* signatures,
                                                    parcurve_status* verdicts, size_t capacity);

/** parcurve/protocol/ed25519.hpp describes these. */
typedef int parcurve_rules;
enum { PARCURVE_RULES_STRICT = 0, PARCURVE_RULES_OPENSSL = 1, PARCURVE_RULES_ZIP215 = 2 };

/** 64 bytes for each message, which must not change during the call. In Ed25519's calls, the curve is
 * "ed25519". */
PARCURVE_API parcurve_status parcurve_ed25519_sign(const parcurve_curve* curve, const parcurve_key* key,
                                                   const parcurve_input* messages,
                                                   const parcurve_output* out);
/** Keys have 32 bytes, signatures 64, and messages any length. */
PARCURVE_API parcurve_status parcurve_ed25519_verify(const parcurve_curve* curve, parcurve_rules rules,
                                                     const parcurve_input* keys,
                                                     const parcurve_input* messages,
                                                     const parcurve_input* signatures,
                                                     parcurve_status* verdicts, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
