#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/rand.h>

#include "constant_time/taint.hpp"
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "parcurve/protocol/encryption.hpp"
#include "parcurve/protocol/hash_to_curve.hpp"
#include "parcurve/protocol/psi.hpp"

namespace parcurve::test {
namespace {

void check_keys(const std::string& name, const Options& options) {
  const Curve curve = Curve::named(name);
  // The CPU takes another path for a large batch. A kernel has one path for all sizes.
  const std::size_t many = options.backend == Backend::gpu ? 2 : 256;
  const PrivateKey key = PrivateKey::generate(curve, name == "P-256" ? many : 1, options).back();
  require_tainted(key.scalar().data() + 1);
  require_tainted(
      derive(key, std::vector(16, key.public_key().point()), Ecdh::cofactor, options)[0].point.data() + 1);
  require_tainted(derive(PrivateKey(curve, key.scalar()), key.public_key()).data() + 1);
  if (name != "x25519") sign(key, as_bytes("message"));
  if (name == "P-256") sign_batch(key, std::vector(many, as_bytes("message")), Hash::sha256, options);

  // With a public message, only the keys can taint what comes out.
  Bytes sealed = encrypt(key.public_key(), as_bytes("message"));
  require_tainted(&sealed.back());
  VALGRIND_MAKE_MEM_DEFINED(sealed.data(), sealed.size());
  require_tainted(decrypt(key, sealed).data());
  encrypt(key.public_key(), secret(100));
}

void check_schemes(const Options& options) {
  const PrivateKey bitcoin = PrivateKey::generate(Curve::named("secp256k1"), options);
  const PrivateKey edwards = PrivateKey::generate(Curve::named("ed25519"), options);
  require_tainted(bitcoin.scalar().data() + 1);
  require_tainted(edwards.scalar().data() + 1);
  // One alone, a batch in lanes, and one on the generator's tables with shared inversions.
  for (const std::size_t count : {1, 8, options.backend == Backend::gpu ? 2 : 130}) {
    const std::vector digests(count, Bytes(32, 1));
    const Options alone{.threads = 1, .backend = options.backend};
    ecdsa::sign_recoverable(bitcoin, digests, Hash::sha256, alone);
    bip340::sign(bitcoin, digests, alone);
    ed25519::sign(edwards, digests, alone);
  }
}

/// The keys are secret. The library itself marks masked points and their labels as public.
void check_psi(const char* curve, const Options& options) {
  const PrivateKey a = PrivateKey::generate(Curve::named(curve));
  const PrivateKey b = PrivateKey::generate(a.curve());
  constexpr int rows = 16;
  const auto identifiers = [&] {
    return [&, left = rows]() mutable {
      return left-- > 0 ? std::optional(std::string_view("abcdefghijklmnop").substr(left)) : std::nullopt;
    };
  };
  Bytes masked, remasked, theirs;
  psi::mask(a, identifiers(), sink_into(masked), {}, options);
  psi::remask(b, source_of(masked), sink_into(remasked), options);
  psi::mask(b, identifiers(), sink_into(theirs), {}, options);
  int shared = 0;
  psi::match(
      a, identifiers(), source_of(remasked), source_of(theirs), [&](bool found) { shared += found; },
      options);
  Bytes index;
  psi::index(b, identifiers(), sink_into(index), {}, options);
  if (shared != rows || psi::count(a, source_of(remasked), source_of(index), options) != rows)
    throw std::logic_error("the intersection is wrong");
}

}  // namespace

void check_protocols(Backend backend) {
  // libcrypto's random bytes are marked as secret at their source.
  RAND_METHOD tainting = *RAND_OpenSSL();
  tainting.bytes = [](unsigned char* out, int size) {
    const int result = RAND_OpenSSL()->bytes(out, size);
    VALGRIND_MAKE_MEM_UNDEFINED(out, size);
    return result;
  };
  RAND_set_rand_method(&tainting);
  const Options options{.threads = 2, .backend = backend, .allow_weak = true};
  for (const char* name : {"P-256", "x25519"}) check_keys(name, options);
  if (backend != Backend::gpu) check_keys("K-163", options);
  check_schemes(options);
  for (const char* name : {"P-256", "ristretto255"}) check_psi(name, options);
  check_batches(backend);
  RAND_set_rand_method(nullptr);

  const Bytes message = secret(20);
  require_tainted(digest_batch(Hash::sha256, {message, message}, message).data());
  require_tainted(hmac_batch(Hash::sha512, message, {message, message}).data());
  require_tainted(hmac_batch(Hash::sha256, {message, message}, message).data());
  for (const char* name : {"P-224", "P-256", "P-384", "secp256k1", "Pallas", "BLS12-381"}) {
    const Results points =
        hash_to_curve(Curve::named(name), Bytes{1}, std::vector<ByteView>(16, message), options);
    require_tainted(points[15].point.data() + 1);
  }
}

}  // namespace parcurve::test
