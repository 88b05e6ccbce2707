#include <cstring>

#include "constant_time/taint.hpp"
#include "parcurve/batch.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/requests.hpp"

namespace parcurve::test {
namespace {

void require_secret(const PointBatch& p, const Options& options) {
  require_tainted(p[p.size() - 1].encode(options)[0].point.data() + 1);
}

void check_scalars(const ScalarBatch& k, const Options& options) {
  const ScalarBatch hashed = ScalarBatch::hash(k.curve(), Bytes{1}, secret(20), options);
  const ScalarBatch mixed = subtract(add(k, hashed, options), negate(invert(k, options), options), options);
  const Bytes sum = sum_of_products(mixed, k, options).encode(0);
  require_tainted(&sum[1]);
  std::int64_t number = 0;
  std::memcpy(&number, secret(sizeof number).data(), sizeof number);
  require_tainted(&ScalarBatch::of(k.curve(), {&number, 1}, options).encode(0)[1]);
  if (equal(ScalarBatch::decode(k.curve(), sum), k)[0]) throw std::logic_error("two scalars are equal");
}

/// The points are secret too, and so is whether each is infinite.
void check_points(const ScalarBatch& k, const Options& options) {
  const PointBatch p = multiply_generator(k, options);
  const PointBatch q = subtract(twice(p, options), negate(add(p, p[0], options), options), options);
  require_secret(q, options);
  if (equal(p, q, options)[1] || !require_subgroup(q[0], options).ok())
    throw std::logic_error("a verdict is wrong");
  require_secret(multiply(k, PreparedPoint(p[0]), options), options);
  require_secret(multiply_add(k, p, k[0], q, options), options);
  require_secret(multiply_add(k, q[0], k, q, options), options);
  require_secret(sum_of_products(k, q, options), options);
  std::vector<std::size_t> groups(q.size());
  groups[0] = 1;
  require_secret(parcurve::sum(q, {groups, 2}, options), options);
  RunningSum share(k.curve(), options);
  share.add(k, q);
  RunningSum sum(k.curve(), options);
  sum.merge(share.exported());
  require_secret(sum.total(), options);
}

}  // namespace

void check_batches(Backend backend) {
  const Options options{.threads = 1, .backend = backend};
  const std::size_t affine = backend == Backend::portable ? 64 : 128;
  for (const auto& [name, count] : {std::pair<const char*, std::size_t>{"brainpoolP160r1", affine},
                                    {"secp256k1", 24},
                                    {"ristretto255", 8},
                                    {"K-163", 24},
                                    {"P-256", 2}}) {
    const Curve curve = Curve::named(name);
    if (backend == Backend::gpu && curve.parameters().is_binary()) continue;
    // A kernel has one path for all sizes.
    const ScalarBatch k = ScalarBatch::random(curve, backend == Backend::gpu ? 2 : count);
    check_scalars(k, options);
    check_points(k, options);
  }
  // After enough of them, single products of the generator come from tables.
  for (const char* name : {"P-256", "x25519", "ristretto255"}) {
    const ScalarBatch lone = ScalarBatch::random(Curve::named(name), 1);
    for (int i = 0; i < (backend == Backend::gpu ? 1 : 17); ++i)
      require_secret(multiply_generator(lone, options), options);
  }
  if (backend != Backend::gpu)
    require_secret(multiply_generator(ScalarBatch::random(Curve::named("x25519"), 72), options), options);
  const Bytes message = secret(20);
  for (const char* name : {"ristretto255", "curve25519", "edwards25519"}) {
    if (name[0] == 'r')
      require_tainted(
          PointBatch::from_uniform(Curve::named(name), secret(64), options).encode()[0].point.data() + 1);
    const PointBatch hashed =
        PointBatch::hash(Curve::named(name), Bytes{1}, std::vector<ByteView>(8, message), options);
    require_tainted(
        hashed.encode({name[0] == 'e' ? PointFormat::rfc8032 : PointFormat::compressed, 1, backend})[7]
            .point.data() +
        1);
  }
  require_tainted(&ScalarBatch::reduce(Curve::named("P-521"), secret(100), options).encode(0)[1]);
}

}  // namespace parcurve::test
