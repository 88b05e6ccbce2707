#include "constant_time/taint.hpp"
#include "support/affine_batch.hpp"

namespace parcurve::test {
namespace {

void multiply(const Curve& curve, std::size_t count, Options options, bool by_default = false) {
  if (options.threads == 0 && !by_default) options.threads = 1;
  const Bytes scalar = secret(curve.scalar_size());
  const Results results = curve.multiply(std::vector<Request>(count, {scalar, curve.generator()}), options);
  require_tainted(results[count - 1].point.data() + 1);
}

}  // namespace

void check_kernels() {
  for (const char* name : {"P-256", "secp256k1", "edwards25519", "dik256", "x25519"})
    multiply(Curve::named(name), 3, {.backend = Backend::gpu});
}

void check_products(Backend backend) {
  for (const std::string& name : Curve::names()) {
    const Curve curve = Curve::named(name);
    // One curve of each kind of kernel is enough where the portable code is slow.
    if (name.starts_with("bench")
            ? name != "bench1024m"
            : backend == Backend::portable && name.starts_with("sect") && name != "sect163k1")
      continue;
    multiply(curve, 1, {.backend = backend});
    if (backend != Backend::portable && curve.field_size() <= 72) multiply(curve, 8, {.backend = backend});
  }
  for (const char* name : {"dik256", "edwards25519", "sect163k1"}) {
    for (const Method& method : {Method{.algorithm = "ladder"},
                                 {.algorithm = "window"},
                                 {.window = 2},
                                 {.window = 8},
                                 {.coordinates = "homogeneous"},
                                 {.executor = "tasks"}}) {
      multiply(Curve::named(name), 1, {.backend = backend, .method = method});
    }
  }
  for (const char* name : {"sect163k1", "sect163r2"})
    multiply(Curve::named(name),
             backend == Backend::portable ? 64 : affine_batch(Curve::named(name), backend),
             {.backend = backend});
  // Fewer of these do not go to the lanes.
  if (backend != Backend::portable) multiply(Curve::named("edwards25519"), 72, {.backend = backend});
  const Curve curve = Curve::named("P-256");
  multiply(curve, 1, {.backend = backend, .method = {.executor = "lanes"}});
  multiply(curve, 1, {.backend = backend, .method = {.coordinates = "affine", .strategy = "split"}});
  multiply(Curve::named("secp256k1"), 128, {.backend = backend});
  multiply(curve, 160, {.format = PointFormat::uncompressed, .backend = backend});
  multiply(curve, 32, {.threads = 2, .backend = backend});
  multiply(curve, 64, {.backend = backend}, true);
  multiply(curve, 1, {.threads = 2, .backend = backend, .method = {.executor = "tasks"}});
  for (const char* strategy : {"per-request", "split", "paired", "precompute"})
    multiply(curve, 2,
             {.threads = 2, .backend = backend, .method = {.algorithm = "window", .strategy = strategy}});
  const Bytes product = curve.multiply(secret(curve.scalar_size()), curve.generator(),
                                       {.format = PointFormat::x, .backend = backend});
  require_tainted(as_bytes(to_hex(product)).data());
}

}  // namespace parcurve::test
