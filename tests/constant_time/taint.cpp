// Runs under Valgrind with every secret marked as undefined, so that a branch or address that depends on one
// is reported. With the argument "leak" it leaks on purpose, to prove that the check can fail.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/rand.h>
#include <valgrind/memcheck.h>

#include <iostream>

#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "parcurve/protocol/hash_to_curve.hpp"

namespace {

using namespace parcurve;

Bytes secret(std::size_t size) {
  Bytes bytes(size, 0x5a);
  VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), size);
  return bytes;
}

/// Guards against a check that passes because the taint never reached the answer.
void require_tainted(const std::uint8_t* byte) {
  std::uint8_t undefined_bits = 0;
  VALGRIND_GET_VBITS(byte, &undefined_bits, 1);
  if (undefined_bits == 0) throw std::logic_error("an answer does not depend on its secret");
}

void multiply(const Curve& curve, std::size_t count, Options options) {
  options.threads = 1;
  const Bytes scalar = secret(curve.scalar_size());
  const Results results = curve.multiply(std::vector<Request>(count, {scalar, curve.generator()}), options);
  require_tainted(results[count - 1].point.data() + 1);
}

/// libcrypto's random bytes are marked as secret at their source.
void check_protocols(Backend backend) {
  RAND_METHOD tainting = *RAND_OpenSSL();
  tainting.bytes = [](unsigned char* out, int size) {
    const int result = RAND_OpenSSL()->bytes(out, size);
    VALGRIND_MAKE_MEM_UNDEFINED(out, size);
    return result;
  };
  RAND_set_rand_method(&tainting);
  for (const std::string name : {"P-256", "K-163", "x25519"}) {
    const Curve curve = Curve::named(name);
    const Options options{.threads = 1, .backend = backend};
    const PrivateKey key = PrivateKey::generate(curve, name == "P-256" ? 128 : 1, options).back();
    require_tainted(key.scalar().data() + 1);
    require_tainted(
        derive(key, std::vector(8, key.public_key().point()), Ecdh::cofactor, options)[0].point.data() + 1);
    require_tainted(derive(PrivateKey(curve, key.scalar()), key.public_key()).data() + 1);
    if (name != "x25519") sign(key, as_bytes("message"));
  }
  RAND_set_rand_method(nullptr);
  const Bytes message = secret(20);
  for (const char* name : {"P-224", "P-256", "secp256k1"}) {
    require_tainted(hash_to_curve(Curve::named(name), Bytes{1}, std::vector<ByteView>(8, message),
                                  {.threads = 1, .backend = backend})[0]
                        .point.data() +
                    1);
  }
}

void check(Backend backend) {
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
    for (const Method& method :
         {Method{.algorithm = "ladder"}, {.coordinates = "homogeneous"}, {.executor = "tasks"}}) {
      multiply(Curve::named(name), 1, {.backend = backend, .method = method});
    }
  }
  for (const char* name : {"sect163k1", "sect163r2"})
    multiply(Curve::named(name), backend == Backend::portable ? 64 : 128, {.backend = backend});
  const Curve curve = Curve::named("P-256");
  multiply(curve, 1, {.backend = backend, .method = {.executor = "lanes"}});
  multiply(curve, 1, {.backend = backend, .method = {.coordinates = "affine", .strategy = "split"}});
  multiply(Curve::named("secp256k1"), 128, {.backend = backend});
  multiply(curve, 160, {.format = PointFormat::uncompressed, .backend = backend});
  const Bytes product = curve.multiply(secret(curve.scalar_size()), curve.generator(),
                                       {.format = PointFormat::x, .backend = backend});
  require_tainted(as_bytes(to_hex(product)).data());
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view mode = argc > 1 ? argv[1] : "";
  if (mode == "leak") {
    const Curve curve = Curve::named("P-256");
    if (curve.multiply(secret(32), curve.generator())[1] == 0) std::cout << "a leading zero\n";
    return 0;
  }
  const Backend backend = mode == "avx2" ? Backend::avx2 : Backend::portable;
  if (!is_available(backend)) return 77;
  check(backend);
  check_protocols(backend);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
