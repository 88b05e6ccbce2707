#include <pthread.h>

#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "parcurve/protocol/encryption.hpp"
#include "support/affine_batch.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

void* use_each_kind_of_call(void* /*unused*/) {
  for (const char* name : {"P-256", "P-521", "sect571k1", "bench2048w"}) {
    const Curve curve = Curve::named(name);
    const Bytes two = curve.add(curve.generator(), curve.generator());
    const std::vector points(curve.field_size() > 72 ? 1 : affine_batch(curve), curve.generator());
    EXPECT_EQ(to_hex(curve.multiply(Bytes{2}, points, {.threads = 1})[0].point), to_hex(two));
    EXPECT_EQ(curve.multiply(Bytes{2}, curve.generator(), {.method = {.algorithm = "ladder"}}), two);
  }
  const PrivateKey key = PrivateKey::generate(Curve::named("P-521"));
  EXPECT_TRUE(verify(key.public_key(), Bytes{1}, sign(key, Bytes{1})));
  for (const Scheme scheme : {Scheme::hpke, Scheme::elgamal})
    EXPECT_EQ(decrypt(key, encrypt(key.public_key(), Bytes{1}, scheme), scheme), Bytes{1});
  return nullptr;
}

TEST(SmallStack, TheSizeInTheManualIsEnough) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{PARCURVE_STACK_KB} * 1024);
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, use_each_kind_of_call, nullptr), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace
}  // namespace parcurve::test
