#include <nlohmann/json.hpp>
#include <set>

#include "batch/values.hpp"
#include "parcurve/protocol/hash_to_curve.hpp"
#include "protocol/psi_fixture.hpp"

namespace parcurve::test {
namespace {

TEST(HashToCurve, Rfc9380Vectors) {
  if (vector_rows("hash-to-curve-P256.json").empty()) GTEST_SKIP() << "no vectors";
  for (const std::string name : {"P256", "P384", "P521", "secp256k1"}) {
    const auto file =
        nlohmann::json::parse(std::ifstream(PARCURVE_VECTORS "/hash-to-curve-" + name + ".json"));
    const Curve curve = Curve::named(name);
    EXPECT_EQ(hash_to_curve_suite(curve), file["ciphersuite"].get<std::string>());
    for (const auto& vector : file["vectors"]) {
      const std::string message = vector["msg"];
      for (const std::size_t count : {1, 8}) {
        const Results points = hash_to_curve(curve, as_bytes(file["dst"].get<std::string>()),
                                             std::vector(count, as_bytes(message)),
                                             {.format = PointFormat::uncompressed, .threads = 1});
        EXPECT_EQ(to_hex(points[count - 1].point), "04" + vector["P"]["x"].get<std::string>().substr(2) +
                                                       vector["P"]["y"].get<std::string>().substr(2));
      }
    }
  }
}

TEST(HashToCurve, OtherCurvesGetDistinctPointsOfTheSubgroup) {
  const Names texts{"", "a", "b", "c", "d", "e", "f", "g"};
  std::vector<ByteView> messages(texts.size());
  std::transform(texts.begin(), texts.end(), messages.begin(), as_bytes);
  for (const char* name : {"P-224", "SM2", "brainpoolP160r1", "brainpoolP512r1", "curve25519"}) {
    const Curve curve = Curve::named(name).weierstrass();
    const Reference r(curve.parameters());
    const Results points =
        hash_to_curve(curve, Bytes(300, 'T'), messages, {.format = PointFormat::uncompressed, .threads = 1});
    std::set<Xy> seen;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Xy p = std::pair{integer_of(points[i].point.subspan(1, curve.field_size())),
                             integer_of(points[i].point.last(curve.field_size()))};
      EXPECT_TRUE(r.contains(p->first, p->second) && !r.multiply(r.curve.order, p) && seen.insert(p).second)
          << name;
    }
  }
  EXPECT_ERROR(hash_to_curve(Curve::named("K-163"), Bytes{1}, messages), "Weierstrass curve over GF(p)");
  EXPECT_ERROR(hash_to_curve(Curve::named("P-256"), {}, messages), "must not be empty");
}

TEST(HashToCurve, AgreesWithGnarkCrypto) {
  struct Case {
    const char* curve;
    std::string suite;
    std::array<const char*, 2> points;
  };
  // What version 0.18.0 gives for the messages "" and "abc".
  for (const auto& [name, suite, expected] :
       {Case{"BN254",
             "BN254G1_XMD:SHA-256_SVDW_RO_",
             {"030a976ab906170db1f9638d376514dbf8c42aef256a54bbd48521f20749e59e86",
              "0323f717bee89b1003957139f193e6be7da1df5f1374b26a4643b0378b5baf53d1"}},
        {"Grumpkin",
         "Grumpkin_XMD:SHA-256_SVDW_RO_",
         {"03079cb4466f9c8693fb587b9c38d31798019c3d10a65b686acabf9778fb385ffd",
          "022b6637aeca770ed50e132688627d635932c25617f6ea7a2b02359f56e3fd9625"}},
        {"BLS12-381",
         "BLS12381G1_XMD:SHA-256_SSWU_RO_",
         {"03052926add2207b76ca4fa57a8734416c8dc95e24501772c814278700eed6d1e4e8cf62d9c09db0fac349612b759e79a"
          "1",
          "0303567bc5ef9c690c2ab2ecdf6a96ef1c139cc0b2f284dca0a9a7943388a49a3aee664ba5379a7655d3c68900be2f690"
          "3"}}}) {
    const Curve curve = Curve::named(name);
    EXPECT_EQ(hash_to_curve_suite(curve), suite);
    for (const Options& options : on_each_backend()) {
      for (const std::size_t count : {2, 40}) {
        const auto messages =
            test::each_of(count, [](std::size_t i) { return as_bytes(i % 2 == 0 ? "" : "abc"); });
        EXPECT_EQ(hexes_of(hash_to_curve(curve, as_bytes("QUUX-V01-CS02-with-" + suite), messages, options)),
                  test::each_of(
                      count, [&, points = expected](std::size_t i) { return std::string(points[i % 2]); }));
      }
    }
  }
}

TEST(HashToCurve, NeverAnswersUnderAnotherSuitesName) {
  const auto hashed = [](const Curve& curve, const char* tag) {
    return PointBatch::hash(curve, as_bytes(tag), Bytes{1});
  };
  for (const auto& named : {std::pair{"Pallas", "z.cash:Orchard-pallas_XMD:BLAKE2b_SSWU_RO_"},
                            {"Vesta", "z.cash:test-vesta_XMD:BLAKE2b_SSWU_RO_"},
                            {"BN254", "BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"},
                            {"BLS12-381", "BBS_BLS12381G1_XOF:SHAKE-256_SSWU_RO_"},
                            {"BLS12-381", "BLS12381G1_XMD:SHA-256_SSWU_NU_"},
                            {"BLS12-381", "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"},
                            {"BN254", "BN254G2_XMD:SHA-256_SVDW_RO_"},
                            {"P-256", "ECVRF_P256_XMD:SHA-256_SSWU_NU_"}})
    EXPECT_ERROR(hashed(Curve::named(named.first), named.second), "does not follow");
  const auto scalar = [](const char* tag) {
    return ScalarBatch::hash(Curve::named("BLS12-381"), as_bytes(tag), Bytes{1});
  };
  EXPECT_ERROR(scalar("BBS_BLS12381G1_XOF:SHAKE-256_SSWU_RO_H2S_"), "does not follow");
  EXPECT_TRUE(scalar("BBS_BLS12381G1_XMD:SHA-256_SSWU_RO_H2S_").ok());
  EXPECT_ERROR(hashed(Curve::named("edwards25519").weierstrass(), "edwards25519_XMD:SHA-512_ELL2_RO_"),
               "does not follow");
  EXPECT_TRUE(hashed(Curve::named("BLS12-381"), "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_").ok());
  EXPECT_TRUE(hashed(Curve::named("P-256"), "mine-P256_XMD:SHA-256_SSWU_RO").ok());
}

TEST_F(Psi, WorksWhereACoefficientIsZero) {
  for (const char* name : {"BN254", "BLS12-381", "Pallas", "Vesta", "Grumpkin", "secp224k1"}) {
    a = PrivateKey::generate(Curve::named(name));
    b = PrivateKey::read(PrivateKey::generate(Curve::named(name)).to_pem());
    EXPECT_EQ(b.curve().name(), name);
    EXPECT_EQ(intersect(mine, theirs), "110011") << name;
  }
}

}  // namespace
}  // namespace parcurve::test
