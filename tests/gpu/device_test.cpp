// What is particular to the gpu back end. CMakeLists.txt here also runs the tests of the arithmetic on it.
#include <thread>

#include "backend/gpu/source/source.hpp"
#include "batch/values.hpp"
#include "parcurve/devices.hpp"
#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "parcurve/protocol/hash_to_curve.hpp"
#include "peers/openssl.hpp"
#include "protocol/psi_fixture.hpp"

namespace parcurve::test {
namespace {

const Options gpu{.backend = Backend::gpu};

/// They compare with the CPU, whose answers the other tests compare with OpenSSL and the standards.
class OnDevice : public Psi {
 protected:
  /// Good, damaged and strange encodings.
  std::vector<Bytes> awkward_points(const Curve& c, std::size_t count) {
    const PointBatch good = multiply_generator(ScalarBatch::random(c, count));
    const Results compressed = good.encode();
    const bool has_one_format = !c.has_coordinates();
    const Results full = has_one_format ? compressed : good.encode({.format = PointFormat::uncompressed});
    return test::each_of(count, [&](std::size_t i) {
      const ByteView source = (i % 2 == 0 ? compressed : full)[i].point;
      Bytes point(source.begin(), source.end());
      if (i % 3 == 1) point[random.index(point.size())] ^= 1 << random.index(8);
      if (i % 11 == 2) point.resize(random.index(3), 0);
      if (i % 13 == 3) point = {0};
      return point;
    });
  }

  Random random;
};

TEST_F(OnDevice, BadRequestsAmongGoodOnesGetTheCpusStatuses) {
  for (const char* name :
       {"P-256", "P-224", "secp256k1", "edwards25519", "curve448", "ristretto255", "x25519"}) {
    const Curve c = Curve::named(name);
    const std::vector<Bytes> points = awkward_points(c, 100);
    const std::vector<Bytes> scalars = test::each_of(
        points.size(), [&](std::size_t i) { return random.bytes(c.scalar_size() + (i % 7 == 0 ? 1 : 0)); });
    const auto requests =
        test::each_of(points.size(), [&](std::size_t i) { return Request{scalars[i], points[i]}; });
    EXPECT_EQ(hexes_of(c.multiply(requests, gpu)), hexes_of(c.multiply(requests))) << name;
    const std::vector<ByteView> views(points.begin(), points.end());
    EXPECT_EQ(hexes_of(c.multiply(scalars[1], views, gpu)), hexes_of(c.multiply(scalars[1], views))) << name;
  }
}

TEST_F(OnDevice, Ecdh) {
  // Half of curve25519's damaged points are on the curve, and most of those are outside the subgroup.
  for (const char* name : {"P-256", "curve25519", "x25519", "ristretto255"}) {
    const PrivateKey key = PrivateKey::generate(Curve::named(name));
    const std::vector<Bytes> points = awkward_points(key.curve().weierstrass(), 60);
    const std::vector<ByteView> peers(points.begin(), points.end());
    for (const Ecdh mode : {Ecdh::plain, Ecdh::cofactor})
      EXPECT_EQ(hexes_of(derive(key, peers, mode, gpu)), hexes_of(derive(key, peers, mode))) << name;
  }
}

TEST_F(OnDevice, HashesToTheSamePoints) {
  const std::vector<Bytes> messages = test::each_of(20, [&](std::size_t i) { return random.bytes(i); });
  const std::vector<ByteView> views(messages.begin(), messages.end());
  for (const char* name : {"P-224", "P-256", "P-521", "secp256k1", "brainpoolP160r1", "curve25519",
                           "edwards25519", "ristretto255", "BN254", "BLS12-381"}) {
    const Curve c = Curve::named(name);
    for (const auto some : {std::span(views), std::span(views).first(1)})
      EXPECT_EQ(hexes_of(hash_to_curve(c, Bytes{1}, some, gpu)), hexes_of(hash_to_curve(c, Bytes{1}, some)));
  }
}

TEST_F(OnDevice, SumsAndOpensATally) {
  for (const char* name : {"P-256", "ristretto255"}) {
    const std::vector<std::int64_t> values{5, 5, -5, 0, 900, 31, 7};
    const std::vector<std::size_t> groups{0, 0, 0, 1, 2, 0, 2};
    const PointBatch points = multiply_generator(ScalarBatch::of(Curve::named(name), values));
    const auto totals = small_log_vartime(sum(points, {groups, 4}, gpu), 1000, gpu);
    for (std::size_t i = 0; const std::uint64_t expected : {36, 0, 907, 0}) {
      EXPECT_EQ(totals[i].status, Status::ok);
      EXPECT_EQ(totals[i++].value, expected);
    }
  }
}

TEST_F(OnDevice, PsiWritesTheSameFiles) {
  for (const char* name : {"P-256", "ristretto255", "edwards25519"}) {
    const PrivateKey key = PrivateKey::generate(Curve::named(name));
    const PrivateKey other = PrivateKey::generate(key.curve());
    Bytes once, twice, index;
    psi::mask(key, each_of(mine), sink_into(once), {}, gpu);
    psi::remask(other, source_of(once), sink_into(twice), gpu);
    psi::index(other, each_of(theirs), sink_into(index), {}, gpu);
    EXPECT_EQ(once, masked(key, mine));
    EXPECT_EQ(twice, remasked(other, once));
    EXPECT_EQ(index, indexed(other, theirs));
    EXPECT_EQ(psi::count(key, source_of(twice), source_of(index), gpu), 3);
  }
}

TEST_F(OnDevice, SignsAndVerifies) {
  const std::vector<Bytes> messages = test::each_of(300, [&](std::size_t i) { return random.bytes(i % 9); });
  const std::vector<Bytes> signatures = sign_batch(a, messages, Hash::sha256, gpu);
  EXPECT_EQ(signatures, sign_batch(a, messages));
  std::vector<SignedMessage> batch;
  batch.reserve(40);
  for (std::size_t i = 0; i < 40; ++i)
    batch.push_back({(i == 7 ? b : a).public_key(), messages[i], signatures[i]});
  EXPECT_EQ(verify(batch, Hash::sha256, gpu), test::each_of(40, [](std::size_t i) { return i != 7; }));
}

TEST_F(OnDevice, ThreadsShareItAndABatchMaySpanChunks) {
  const std::size_t chunk = detail::CurveAccess::state(curve).engines.on_device({}).facts().device_chunk;
  const std::vector<Bytes> scalars = test::each_of(101, [&](std::size_t /*i*/) { return random.bytes(20); });
  peers::OpensslCurve openssl(curve.parameters());
  const Hexes products = test::each_of(
      scalars.size(), [&](std::size_t i) { return to_hex(openssl.multiply(scalars[i], curve.generator())); });
  std::vector<std::jthread> threads;
  for (const std::size_t count : {2 * chunk + 77, chunk, std::size_t{5}, std::size_t{0}}) {
    threads.emplace_back([&, count] {
      const auto requests = test::each_of(count, [&](std::size_t i) {
        return Request{scalars[(i + count) % scalars.size()], curve.generator()};
      });
      EXPECT_EQ(hexes_of(curve.multiply(requests, {.threads = 2, .backend = Backend::gpu})),
                test::each_of(count, [&](std::size_t i) { return products[(i + count) % scalars.size()]; }));
    });
  }
}

TEST_F(OnDevice, AForkedChildIsRefusedAndKeepsItsCpu) {
  const Bytes product = curve.multiply(Bytes{7}, curve.generator(), gpu);
  EXPECT_TRUE(passes_after_fork([&] {
    EXPECT_ERROR(curve.multiply(Bytes{7}, curve.generator(), gpu), "forked");
    EXPECT_ERROR(Curve::named("P-192").multiply(Bytes{7}, Bytes{0}, gpu), "forked");
    EXPECT_EQ(curve.multiply(Bytes{7}, curve.generator()), product);
  }));
}

TEST_F(OnDevice, DevicesAreChosenByNumber) {
  const auto on = [&](std::size_t device) {
    return curve.multiply(Bytes{1}, curve.generator(), {.backend = Backend::gpu, .device = device});
  };
  EXPECT_EQ(on(0), curve.multiply(Bytes{1}, curve.generator()));
  EXPECT_ERROR(on(devices().size()), "there is no device");
}

TEST(GpuBackEnd, RefusesWhatItCannotRun) {
  const auto multiply = [](const char* name, const Options& options) {
    Curve::named(name).multiply(std::span<const Request>(), options);
  };
  EXPECT_ERROR(multiply("K-163", gpu), "GF(2^m)");
  EXPECT_ERROR(multiply("bench1024w", gpu), "up to 521 bits");
  EXPECT_ERROR(multiply("P-256", {.backend = Backend::gpu, .method = {.algorithm = "ladder"}}),
               "gpu back end");
  EXPECT_ERROR(multiply("P-256", {.device = 0}), "only the gpu back end");
  EXPECT_ERROR(resolve(Backend::gpu), "tuned path");
  EXPECT_NE(resolve(Backend::automatic), Backend::gpu);
}

TEST(GpuBackEnd, OnlyNumbersReachTheSource) {
  for (const char* name : {"P-256", "edwards25519", "x25519"}) {
    CurveParameters curve = Curve::named(name).parameters();
    const auto source = [&] {
      return detail::gpu::kernel_source(curve, {curve.codec == "sec1" ? "multiply" : "ladder", {.terms = 1}},
                                        detail::gpu::Spelling::ptx)
          .text;
    };
    const std::string plain = source();
    curve.name = "*/\n#error";
    EXPECT_TRUE(source() == plain);
  }
}

}  // namespace
}  // namespace parcurve::test
