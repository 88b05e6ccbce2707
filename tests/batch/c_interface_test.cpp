#include "batch/values.hpp"
#include "parcurve/devices.hpp"
#include "parcurve/parcurve.h"
#include "parcurve/protocol/ecdsa.hpp"

namespace parcurve::test {
namespace {

std::vector<parcurve_bytes> c_strings(const std::vector<Bytes>& strings) {
  return each_of(strings.size(),
                 [&](std::size_t i) { return parcurve_bytes{strings[i].data(), strings[i].size()}; });
}

/// Room for a call's answers, filled with rubbish.
struct Room {
  Room(std::size_t count, std::size_t stride)
      : data(count * stride, 0xee),
        sizes(count),
        statuses(count),
        out{data.data(), stride, count, sizes.data(), statuses.data()} {}

  Hexes hexes() const {
    return each_of(sizes.size(), [&](std::size_t i) {
      return statuses[i] == PARCURVE_OK ? to_hex(ByteView(data).subspan(i * out.stride, sizes[i]))
                                        : parcurve_status_message(statuses[i]);
    });
  }

  Bytes data;
  std::vector<std::size_t> sizes;
  std::vector<parcurve_status> statuses;
  parcurve_output out;
};

class CInterface : public ::testing::Test {
 protected:
  /// Calls a function that makes a handle, which lasts for the test.
  template <class Handle>
  Handle* owned(void (*release)(Handle*), const auto& function, const auto&... arguments) {
    Handle* handle = nullptr;
    EXPECT_EQ(function(arguments..., &handle), PARCURVE_OK);
    handles_.push_back(std::shared_ptr<Handle>(handle, release));
    return handle;
  }
  parcurve_curve* load(const char* name) {
    return owned(parcurve_curve_free,
                 [&](parcurve_curve** out) { return parcurve_curve_load(name, out, nullptr, 0); });
  }
  parcurve_scalars* scalars(const auto& function, const auto&... arguments) {
    return owned(parcurve_scalars_free, function, c, arguments...);
  }
  parcurve_points* points(const auto& function, const auto&... arguments) {
    return owned(parcurve_points_free, function, c, arguments...);
  }

  parcurve_scalars* small(const std::vector<Bytes>& numbers) {
    return scalars(parcurve_scalars_decode, c_strings(numbers).data(), numbers.size());
  }
  Hexes hexes(const parcurve_points* points) const {
    const Room room(parcurve_points_count(points), 40);
    EXPECT_EQ(parcurve_points_encode(c, PARCURVE_COMPRESSED, points, &room.out), PARCURVE_OK);
    return room.hexes();
  }
  Hexes hexes(const parcurve_scalars* scalars) const {
    const Room room(parcurve_scalars_count(scalars), 32);
    EXPECT_EQ(parcurve_scalars_encode(c, scalars, &room.out), PARCURVE_OK);
    return room.hexes();
  }
  Hexes multiples(const Numbers& k) const {
    return hexes_of(r, each_of(k.size(), [&](std::size_t i) {
                      return r.multiply(detail::residue(k[i], r.curve.order), r.generator());
                    }));
  }
  Hexes residues(const Numbers& k) const {
    return each_of(k.size(),
                   [&](std::size_t i) { return to_hex(bytes_of(detail::residue(k[i], r.curve.order), 32)); });
  }

 private:
  std::vector<std::shared_ptr<void>> handles_;

 protected:
  const Curve curve = Curve::named("P-256");
  const Reference r{curve.parameters()};
  const parcurve_curve* const c = load("P-256");
  const parcurve_scalars* const a = small({{2}, {3}});
  const parcurve_scalars* const b = small({{5}, {3}});
  const parcurve_points* const p = points(parcurve_multiply_generator, a);
  const parcurve_points* const q = points(parcurve_multiply_generator, b);
};

TEST_F(CInterface, Points) {
  EXPECT_EQ(hexes(points(parcurve_points_generator)), multiples({1}));
  EXPECT_EQ(hexes(points(parcurve_points_add, p, q)), multiples({7, 6}));
  EXPECT_EQ(hexes(points(parcurve_points_subtract, p, q)), multiples({-3, 0}));
  EXPECT_EQ(hexes(points(parcurve_points_negate, p)), multiples({-2, -3}));
  EXPECT_EQ(hexes(points(parcurve_points_twice, p)), multiples({4, 6}));
  EXPECT_EQ(hexes(points(parcurve_multiply, b, p)), multiples({10, 9}));
  EXPECT_EQ(hexes(points(parcurve_multiply_add, a, p, b, q)), multiples({29, 18}));
  EXPECT_EQ(hexes(points(parcurve_sum_of_products, b, p)), multiples({19}));
  EXPECT_EQ(hexes(points(parcurve_sum_of_products_vartime, b, p)), multiples({19}));
  const parcurve_points* second = points(parcurve_points_slice, p, 1, 1);
  EXPECT_EQ(hexes(points(parcurve_multiply_prepared, b,
                         owned(parcurve_prepared_free, parcurve_prepare, c, second))),
            multiples({15, 9}));
  const parcurve_prepared* three = owned(parcurve_prepared_free, parcurve_prepare, c, second);
  EXPECT_EQ(hexes(points(parcurve_multiply_add_prepared, b, three, b, p)), multiples({25, 18}));
  EXPECT_EQ(hexes(points(parcurve_multiply_add_both_prepared, b, three, b, three)), multiples({30, 18}));
  EXPECT_EQ(hexes(points(parcurve_points_join, std::array{second, q}.data(), 2)), multiples({3, 5, 3}));
  EXPECT_EQ(parcurve_points_status(
                points(parcurve_points_require_subgroup, points(parcurve_points_subtract, p, q)), 1),
            PARCURVE_POINT_AT_INFINITY);
  Bytes same(2, 9);
  EXPECT_EQ(parcurve_points_equal(c, p, q, same.data(), 2), PARCURVE_OK);
  EXPECT_EQ(same, (Bytes{0, 1}));
  const std::vector<Bytes> messages{{}, {1}};
  EXPECT_EQ(hexes(points(parcurve_points_hash, c_strings(messages)[1], c_strings(messages).data(), 2)),
            hexes_of(PointBatch::hash(curve, messages[1], messages)));
}

TEST_F(CInterface, Scalars) {
  EXPECT_EQ(hexes(scalars(parcurve_scalars_add, a, b)), residues({7, 6}));
  EXPECT_EQ(hexes(scalars(parcurve_scalars_subtract, a, b)), residues({-3, 0}));
  EXPECT_EQ(hexes(scalars(parcurve_scalars_negate, a)), residues({-2, -3}));
  EXPECT_EQ(hexes(scalars(parcurve_scalars_multiply, scalars(parcurve_scalars_invert, a), b)),
            residues({(r.curve.order + 5) / 2, 1}));
  EXPECT_EQ(hexes(scalars(parcurve_scalars_sum_of_products, a, b)), residues({19}));
  const parcurve_scalars* first = scalars(parcurve_scalars_slice, b, 0, 1);
  EXPECT_EQ(hexes(scalars(parcurve_scalars_join, std::array{a, first}.data(), 2)), residues({2, 3, 5}));
  const std::vector<Bytes> wide{Bytes(64, 0xff)};
  EXPECT_EQ(hexes(scalars(parcurve_scalars_reduce, c_strings(wide).data(), 1)),
            residues({integer_of(wide[0])}));
  EXPECT_EQ(hexes(scalars(parcurve_scalars_hash, c_strings(wide)[0], c_strings(wide).data(), 1)),
            residues(numbers_of(ScalarBatch::hash(curve, wide[0], wide))));
  const Hexes drawn = hexes(scalars(parcurve_scalars_random, 2));
  EXPECT_NE(drawn.at(0), drawn.at(1));
  Bytes same(2, 9);
  EXPECT_EQ(parcurve_scalars_equal(c, a, b, same.data(), 2), PARCURVE_OK);
  EXPECT_EQ(same, (Bytes{0, 1}));
}

TEST_F(CInterface, AFailedItemIsNeverSilent) {
  const std::vector<Bytes> strings{r.encode(r.generator()), {4, 1}, {0}};
  const parcurve_points* read =
      points(parcurve_points_decode, PARCURVE_COMPRESSED, c_strings(strings).data(), 3);
  EXPECT_EQ(hexes(read), (Hexes{to_hex(strings[0]), std::string(describe(Status::malformed_point)), "00"}));
  const Room xs(3, 32);
  EXPECT_EQ(parcurve_points_encode(c, PARCURVE_X_ONLY, read, &xs.out), PARCURVE_OK);
  EXPECT_EQ(xs.statuses[2], PARCURVE_POINT_AT_INFINITY);
  Room room(3, 34);
  room.out.statuses = nullptr;
  EXPECT_EQ(parcurve_points_encode(c, PARCURVE_COMPRESSED, read, &room.out), PARCURVE_MALFORMED_POINT);
  EXPECT_EQ(to_hex(room.data), to_hex(strings[0]) + std::string(2 * 69, '0'));
  EXPECT_EQ(parcurve_scalars_status(scalars(parcurve_scalars_invert, small({{0}})), 0), PARCURVE_NO_INVERSE);
}

TEST_F(CInterface, KeysEcdhAndEcdsa) {
  const std::vector<Bytes> secret{{7}};
  const parcurve_key* key = owned(parcurve_key_free, parcurve_key_decode, c, c_strings(secret)[0]);
  const Room public_key(1, parcurve_point_size(c, PARCURVE_UNCOMPRESSED)), scalar(1, parcurve_scalar_size(c));
  EXPECT_EQ(parcurve_key_public(c, key, &public_key.out), PARCURVE_OK);
  EXPECT_EQ(public_key.data, r.encode(r.multiply(7, r.generator()), PointFormat::uncompressed));
  EXPECT_EQ(parcurve_key_encode(c, key, &scalar.out), PARCURVE_OK);
  EXPECT_EQ(scalar.hexes(), residues({7}));

  const std::vector<Bytes> peers{public_key.data, {0}};
  const Room secrets(2, parcurve_point_size(c, PARCURVE_X_ONLY));
  EXPECT_EQ(parcurve_ecdh(c, key, c_strings(peers).data(), 2, &secrets.out), PARCURVE_OK);
  EXPECT_EQ(secrets.hexes(), (Hexes{multiples({49})[0].substr(2), "the point is infinity"}));

  const std::vector<Bytes> messages{{1}, {2}};
  const Room room(2, parcurve_signature_size(c));
  EXPECT_EQ(room.out.stride, 72);
  EXPECT_EQ(parcurve_ecdsa_sign(c, key, PARCURVE_SHA512, c_strings(messages).data(), 2, &room.out),
            PARCURVE_OK);
  std::vector<Bytes> signatures{from_hex(room.hexes()[0]), from_hex(room.hexes()[1])};
  EXPECT_EQ(signatures[1], sign(PrivateKey(curve, secret[0]), messages[1], Hash::sha512));
  std::array<parcurve_status, 2> verdicts{};
  const auto verify = [&](std::size_t keys) {
    return parcurve_ecdsa_verify(c, c_strings(peers).data(), keys, PARCURVE_SHA512,
                                 c_strings(messages).data(), c_strings(signatures).data(), 2,
                                 verdicts.data());
  };
  EXPECT_EQ(verify(1), PARCURVE_OK);
  EXPECT_EQ(verify(0), PARCURVE_SIZES_DIFFER);
  signatures[0].back() ^= 1;
  EXPECT_EQ(verify(2), PARCURVE_BAD_SIGNATURE);
  EXPECT_EQ(verdicts, (std::array<parcurve_status, 2>{PARCURVE_BAD_SIGNATURE, PARCURVE_POINT_AT_INFINITY}));
}

TEST_F(CInterface, LittleEndianScalars) {
  const parcurve_curve* edwards = load("edwards25519");
  const std::vector<Bytes> little{from_hex("0102" + std::string(60, '0'))};
  const Room room(1, 32);
  for (const auto read : {parcurve_scalars_decode_as, parcurve_scalars_reduce_as}) {
    const parcurve_scalars* k =
        owned(parcurve_scalars_free, read, edwards, PARCURVE_RFC8032, c_strings(little).data(), 1);
    EXPECT_EQ(parcurve_scalars_encode(edwards, k, &room.out), PARCURVE_OK);
    EXPECT_EQ(integer_of(room.data), 0x201);
    EXPECT_EQ(parcurve_scalars_encode_as(edwards, PARCURVE_RFC8032, k, &room.out), PARCURVE_OK);
    EXPECT_EQ(room.data, little[0]);
  }
}

TEST_F(CInterface, FromUniform) {
  const parcurve_curve* ristretto = load("ristretto255");
  const std::vector<Bytes> uniform{Bytes(64, 1), Bytes(63, 1)};
  const parcurve_points* mapped =
      owned(parcurve_points_free, parcurve_points_from_uniform, ristretto, c_strings(uniform).data(), 2);
  const Room room(2, 32);
  EXPECT_EQ(parcurve_points_encode(ristretto, PARCURVE_COMPRESSED, mapped, &room.out), PARCURVE_OK);
  EXPECT_EQ(room.hexes()[0],
            to_hex(PointBatch::from_uniform(Curve::named("ristretto255"), uniform).encode()[0].point));
  EXPECT_EQ(room.statuses[1], PARCURVE_MALFORMED_POINT);
  parcurve_points* none = nullptr;
  EXPECT_EQ(parcurve_points_from_uniform(c, nullptr, 0, &none), PARCURVE_UNSUPPORTED);
}

TEST_F(CInterface, SignatureFlags) {
  const std::vector<Bytes> inputs{{7}};
  const parcurve_bytes seven = c_strings(inputs)[0];
  const PrivateKey same(curve, inputs[0]);
  const parcurve_bytes public_key{same.public_key().point().data(), 65};
  const parcurve_key* key = owned(parcurve_key_free, parcurve_key_decode, c, seven);
  const Room room(1, 64);
  const parcurve_flags flags = PARCURVE_RAW_SIGNATURE | PARCURVE_LOW_S;
  EXPECT_EQ(parcurve_ecdsa_sign_with(c, key, PARCURVE_SHA256, flags, &seven, 1, &room.out), PARCURVE_OK);
  EXPECT_EQ(room.data, sign(same, inputs[0], {.signature_format = SignatureFormat::raw, .low_s = true}));
  const parcurve_bytes signature{room.data.data(), 64};
  EXPECT_EQ(
      parcurve_ecdsa_verify_with(c, &public_key, 1, PARCURVE_SHA256, flags, &seven, &signature, 1, nullptr),
      PARCURVE_OK);
  EXPECT_EQ(parcurve_ecdsa_verify(c, &public_key, 1, PARCURVE_SHA256, &seven, &signature, 1, nullptr),
            PARCURVE_BAD_SIGNATURE);
  std::array<char, 200> cause{};
  EXPECT_EQ(parcurve_ecdsa_explain_mismatch(c, public_key, PARCURVE_SHA256, 0, seven, signature, cause.data(),
                                            cause.size()),
            PARCURVE_OK);
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "needs PARCURVE_RAW_SIGNATURE", cause.data());

  const auto signing = [&](const parcurve_curve* on, parcurve_hash hash, parcurve_flags more) {
    return parcurve_ecdsa_sign_with(on, owned(parcurve_key_free, parcurve_key_decode, on, seven), hash,
                                    flags | more, &seven, 1, &room.out);
  };
  EXPECT_EQ(signing(c, PARCURVE_SHA1, 0), PARCURVE_NEEDS_FLAG);
  EXPECT_EQ(signing(c, PARCURVE_SHA1, PARCURVE_ALLOW_WEAK), PARCURVE_OK);
  EXPECT_EQ(signing(load("SM2"), PARCURVE_SHA256, 0), PARCURVE_NEEDS_FLAG);
  EXPECT_EQ(signing(load("SM2"), PARCURVE_SHA256, PARCURVE_SCHEME_ECDSA), PARCURVE_OK);
  EXPECT_EQ(signing(c, PARCURVE_SHA256, 16), PARCURVE_INVALID_ARGUMENT);
}

TEST_F(CInterface, Tallies) {
  const std::array<int64_t, 4> values{7, -2, 30, -9};
  const std::array<size_t, 4> groups{0, 0, 2, 1};
  const parcurve_scalars* k = scalars(parcurve_scalars_of_integers, values.data(), 4);
  const parcurve_points* terms = points(parcurve_multiply_generator, k);
  EXPECT_EQ(hexes(scalars(parcurve_scalars_sum, k)), residues({26}));
  EXPECT_EQ(hexes(scalars(parcurve_scalars_sum_by_group, k, groups.data(), 3)), residues({5, -9, 30}));
  EXPECT_EQ(hexes(points(parcurve_points_sum, terms)), multiples({26}));
  const parcurve_points* totals = points(parcurve_points_sum_by_group, terms, groups.data(), 3);
  std::array<uint64_t, 3> logs{};
  std::array<parcurve_status, 3> statuses{};
  EXPECT_EQ(parcurve_points_small_log_vartime(c, totals, 31, logs.data(), statuses.data(), 3), PARCURVE_OK);
  EXPECT_EQ(logs, (std::array<uint64_t, 3>{5, 0, 30}));
  EXPECT_EQ(statuses, (std::array<parcurve_status, 3>{PARCURVE_OK, PARCURVE_NO_SMALL_LOG, PARCURVE_OK}));
  EXPECT_EQ(parcurve_points_small_log_vartime(c, totals, 31, logs.data(), nullptr, 3), PARCURVE_NO_SMALL_LOG);
  EXPECT_EQ(parcurve_points_small_log_vartime(c, totals, 31, logs.data(), nullptr, 2), PARCURVE_SHORT_BUFFER);
  EXPECT_EQ(parcurve_points_small_log_vartime(c, totals, 0, logs.data(), statuses.data(), 3),
            PARCURVE_INVALID_ARGUMENT);
  EXPECT_EQ(statuses[2], PARCURVE_INVALID_ARGUMENT);
  parcurve_points* none = nullptr;
  EXPECT_EQ(parcurve_points_sum_by_group(c, terms, groups.data(), 2, &none), PARCURVE_OUT_OF_RANGE);
  EXPECT_EQ(parcurve_points_sum_by_group(c, terms, nullptr, 2, &none), PARCURVE_NULL_POINTER);
}

TEST_F(CInterface, KeysAsValuesAndUncompressedPeers) {
  const uint8_t seven = 7;
  const parcurve_key* key = owned(parcurve_key_free, parcurve_key_decode, c, parcurve_bytes{&seven, 1});
  EXPECT_EQ(hexes(scalars(parcurve_scalars_of_key, key)), residues({7}));
  EXPECT_EQ(hexes(points(parcurve_points_of_key, key)), multiples({7}));
  const std::vector peers{r.encode(r.generator()), r.encode(r.generator(), PointFormat::uncompressed)};
  const Room room(2, 32);
  EXPECT_EQ(parcurve_ecdh_with(c, key, PARCURVE_REQUIRE_UNCOMPRESSED, c_strings(peers).data(), 2, &room.out),
            PARCURVE_OK);
  EXPECT_EQ(room.hexes(),
            (Hexes{parcurve_status_message(PARCURVE_NOT_UNCOMPRESSED), multiples({7})[0].substr(2)}));
  EXPECT_EQ(parcurve_ecdh_with(c, key, PARCURVE_LOW_S, c_strings(peers).data(), 2, &room.out),
            PARCURVE_INVALID_ARGUMENT);
}

TEST_F(CInterface, HashesOfManyMessages) {
  const auto input = [](std::string_view text, size_t count) {
    return parcurve_input{.data = as_bytes(text).data(), .size = text.size() / count, .count = count};
  };
  const Room room(2, 32);
  // The first example of FIPS 180, and the second of RFC 4231.
  const parcurve_input ends = input("cc", 2);
  EXPECT_EQ(parcurve_digest_batch(PARCURVE_SHA256, {as_bytes("ab").data(), 2}, &ends, 0, &room.out),
            PARCURVE_OK);
  EXPECT_EQ(room.hexes(), Hexes(2, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
  const parcurve_input keys = input("JefeJefe", 2);
  const parcurve_input message = input("what do ya want for nothing?", 1);
  EXPECT_EQ(parcurve_hmac_batch(PARCURVE_SHA256, &keys, &message, 1, &room.out), PARCURVE_OK);
  EXPECT_EQ(room.hexes(), Hexes(2, "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"));
  const parcurve_input three = input("abc", 3);
  EXPECT_EQ(parcurve_hmac_batch(PARCURVE_SHA256, &keys, &three, 1, &room.out), PARCURVE_SIZES_DIFFER);
  EXPECT_EQ(parcurve_hmac_batch(PARCURVE_SHA512, &keys, &message, 1, &room.out), PARCURVE_SHORT_BUFFER);
  EXPECT_EQ(parcurve_digest_batch(99, {}, &ends, 0, &room.out), PARCURVE_INVALID_ARGUMENT);
}

TEST_F(CInterface, KeyFiles) {
  const parcurve_bytes password{as_bytes("word").data(), 4};
  parcurve_key* none = nullptr;
  EXPECT_EQ(parcurve_key_generate(load("P-192"), &none), PARCURVE_NEEDS_FLAG);
  // The second has the longest file for its size, with explicit parameters.
  for (const char* name : {"P-192", "bench1024w"}) {
    const parcurve_curve* on = load(name);
    const parcurve_key* key = owned(parcurve_key_free, parcurve_key_generate_with, on, PARCURVE_ALLOW_WEAK);
    const Room file(1, parcurve_key_file_size(on));
    ASSERT_EQ(parcurve_key_write(on, key, &password, &file.out), PARCURVE_OK);
    const parcurve_bytes written{file.data.data(), file.sizes[0]};
    std::array<char, 100> message{};
    EXPECT_EQ(parcurve_key_read(written, nullptr, &none, message.data(), message.size()),
              PARCURVE_INVALID_ARGUMENT);
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "password", message.data());
    const parcurve_key* again = owned(parcurve_key_free, [&](parcurve_key** out) {
      return parcurve_key_read(written, &password, out, nullptr, 0);
    });
    const Room first(1, 128), second(1, 128);
    EXPECT_EQ(parcurve_key_encode(on, key, &first.out), PARCURVE_OK);
    EXPECT_EQ(parcurve_key_encode(owned(parcurve_curve_free, parcurve_key_curve, again), again, &second.out),
              PARCURVE_OK);
    EXPECT_EQ(first.data, second.data);
  }
}

TEST_F(CInterface, WrongCallsAreErrors) {
  auto* out = const_cast<parcurve_points*>(p);
  parcurve_scalars* k = nullptr;
  EXPECT_EQ(parcurve_points_add(nullptr, p, q, &out), PARCURVE_NULL_POINTER);
  EXPECT_EQ(out, nullptr);
  EXPECT_EQ(parcurve_points_add(c, p, nullptr, &out), PARCURVE_NULL_POINTER);
  EXPECT_EQ(parcurve_points_add(c, p, q, nullptr), PARCURVE_NULL_POINTER);
  EXPECT_EQ(parcurve_points_decode(c, PARCURVE_COMPRESSED, nullptr, 1, &out), PARCURVE_NULL_POINTER);
  const parcurve_bytes nowhere{nullptr, 1};
  EXPECT_EQ(parcurve_scalars_decode(c, &nowhere, 1, &k), PARCURVE_NULL_POINTER);
  EXPECT_EQ(parcurve_points_encode(c, PARCURVE_COMPRESSED, p, nullptr), PARCURVE_NULL_POINTER);
  EXPECT_EQ(parcurve_points_add(load("secp256k1"), p, q, &out), PARCURVE_WRONG_CURVE);
  EXPECT_EQ(parcurve_multiply(c, small({{1}, {2}, {3}}), p, &out), PARCURVE_SIZES_DIFFER);
  EXPECT_EQ(parcurve_points_slice(c, p, 1, 2, &out), PARCURVE_OUT_OF_RANGE);
  EXPECT_EQ(parcurve_points_status(p, 2), PARCURVE_OUT_OF_RANGE);
  EXPECT_EQ(parcurve_points_decode(c, 9, nullptr, 0, &out), PARCURVE_INVALID_ARGUMENT);
  EXPECT_EQ(parcurve_points_hash(c, {}, nullptr, 0, &out), PARCURVE_INVALID_ARGUMENT);
  EXPECT_EQ(parcurve_points_decode(c, PARCURVE_RFC8032, nullptr, 0, &out), PARCURVE_UNSUPPORTED);
  EXPECT_EQ(parcurve_scalars_random(c, SIZE_MAX / 16, &k), PARCURVE_OUT_OF_MEMORY);
  for (const Room& room : {Room(1, 33), Room(2, 32)}) {
    EXPECT_EQ(parcurve_points_encode(c, PARCURVE_COMPRESSED, p, &room.out), PARCURVE_SHORT_BUFFER);
    EXPECT_EQ(room.data, Bytes(room.data.size(), 0xee));
  }
  for (const std::size_t stride : {SIZE_MAX, SIZE_MAX / 2 + 34}) {
    Room room(2, 33);
    room.out.stride = stride;
    EXPECT_EQ(parcurve_points_encode(c, PARCURVE_COMPRESSED, p, &room.out), PARCURVE_INVALID_ARGUMENT);
  }
  std::uint8_t same = 0;
  EXPECT_EQ(parcurve_points_equal(c, p, q, &same, 1), PARCURVE_SHORT_BUFFER);
  parcurve_key* key = nullptr;
  EXPECT_EQ(parcurve_key_decode(c, {}, &key), PARCURVE_INVALID_ARGUMENT);
  parcurve_key_free(key);
}

using COnDevice = CInterface;
TEST_F(COnDevice, Products) {
  std::array<char, 4> name{};
  std::size_t count = 0;
  while (parcurve_device_describe(count, name.data(), name.size(), nullptr) == PARCURVE_OK) ++count;
  EXPECT_EQ(std::string(name.data()).size(), 3);
  const std::vector<std::string> problems = device_problems();
  EXPECT_EQ(parcurve_device_problem(problems.size(), nullptr, 0), PARCURVE_OUT_OF_RANGE);
  for (std::size_t i = 0; i < problems.size(); ++i) {
    EXPECT_EQ(parcurve_device_problem(i, name.data(), name.size()), PARCURVE_OK);
    EXPECT_EQ(name.data(), problems[i].substr(0, 3));
  }
  for (const parcurve_curve* gpu : {owned(parcurve_curve_free, parcurve_curve_configure, c, 1, "gpu"),
                                    owned(parcurve_curve_free, parcurve_curve_on_device, c, 0)})
    EXPECT_EQ(hexes(owned(parcurve_points_free, parcurve_multiply, gpu, b, p)), multiples({10, 9}));
  parcurve_curve* none = nullptr;
  EXPECT_EQ(parcurve_curve_on_device(c, count, &none), PARCURVE_UNSUPPORTED);
  EXPECT_EQ(parcurve_curve_on_device(load("K-163"), 0, &none), PARCURVE_UNSUPPORTED);
}

TEST_F(CInterface, CurvesVersionsAndMessages) {
  parcurve_curve* other = nullptr;
  std::array<char, 14> message{};
  EXPECT_EQ(parcurve_curve_load("P-255", &other, message.data(), message.size()), PARCURVE_INVALID_ARGUMENT);
  EXPECT_STREQ(message.data(), "unknown curve");
  EXPECT_EQ(parcurve_curve_configure(c, 1025, nullptr, &other), PARCURVE_INVALID_ARGUMENT);
  EXPECT_EQ(parcurve_curve_configure(c, 1, "abacus", &other), PARCURVE_INVALID_ARGUMENT);
  const parcurve_curve* portable = owned(parcurve_curve_free, parcurve_curve_configure, c, 2, "portable");
  EXPECT_EQ(hexes(owned(parcurve_points_free, parcurve_multiply, portable, b, p)), multiples({10, 9}));
  EXPECT_EQ(parcurve_version(), std::to_string(PARCURVE_VERSION_MAJOR) + '.' +
                                    std::to_string(PARCURVE_VERSION_MINOR) + '.' +
                                    std::to_string(PARCURVE_VERSION_PATCH));
  for (int status = PARCURVE_NEEDS_FLAG - 1; status <= 300; ++status) {
    const bool is_known = (status >= PARCURVE_NEEDS_FLAG && status <= PARCURVE_NOT_UNCOMPRESSED) ||
                          (status >= PARCURVE_BAD_SIGNATURE && status <= PARCURVE_NONCANONICAL_R);
    EXPECT_EQ(parcurve_status_message(status) != std::string("unknown status"), is_known) << status;
  }
}

}  // namespace
}  // namespace parcurve::test
