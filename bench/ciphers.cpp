// Encryption in the family protocol/, beside the bare ciphers. An item is a byte of the message.
#include <malloc.h>

#include <chrono>
#include <ctime>
#include <fstream>
#include <numeric>

#include "parcurve/protocol/encryption.hpp"
#include "peers/openssl_keys.hpp"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

constexpr std::size_t message_size = std::size_t{1} << 18;

/// How far the resident memory rises during the call, and how many cores it keeps busy.
benchmark::UserCounters resources_of(const std::function<void()>& call) {
  const auto peak = [] {
    std::ifstream status("/proc/self/status");
    double value = 0;
    for (std::string word; status >> word;) {
      if (word == "VmHWM:") status >> value;
    }
    return value;
  };
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
  const double before = peak();
  const std::clock_t cpu_start = std::clock();
  const auto start = std::chrono::steady_clock::now();
  call();
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const double cores = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC / seconds;
  return {{"peak_kib", peak() - before}, {"cores", cores}};
}

/// Both sides read the message through a Source into a buffer of 64 KiB.
void add_cipher(Suite& suite, const std::string& cipher, std::size_t size) {
  suite.add({"protocol", "symmetric", cipher, "openssl"}, [=] {
    Bytes key(32);
    std::iota(key.begin(), key.end(), 0);
    const auto run = [=, message = std::make_shared<const Bytes>(size, 1)] {
      const Owned<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
      Bytes buffer(std::size_t{1} << 16);
      bool done = EVP_EncryptInit(context.get(), EVP_get_cipherbyname(cipher.c_str()), key.data(),
                                  buffer.data()) == 1;
      const Source source = source_of(*message);
      for (int count = 0; done && (count = static_cast<int>(source(buffer))) != 0;)
        done = EVP_EncryptUpdate(context.get(), buffer.data(), &count, buffer.data(), count) == 1;
      return done;
    };
    check(run());
    return timed(size, run, resources_of(run));
  });
}

/// The default method must be able to decrypt what the timed one wrote.
Loop timed_encryption(const Curve& curve, Scheme scheme, std::size_t size, const Options& options = {}) {
  const PrivateKey key(curve, Workload::make(curve, 1)->scalars[0]);
  check(decrypt(key, encrypt(key.public_key(), Bytes(99, 1), scheme, options), scheme) == Bytes(99, 1));
  const auto run = [=, message = std::make_shared<const Bytes>(size, 1)] {
    std::size_t written = 0;
    encrypt(
        key.public_key(), source_of(*message), [&](ByteView bytes) { written += bytes.size(); }, scheme,
        options);
    return written;
  };
  return timed(size, run, resources_of(run));
}

/// The cryptosystem of Alkhatib and Aldalbahy. Its message is short, since tasks take milliseconds a block.
void add_tripling_elgamal(Suite& suite, const Curve& curve, const char* executor, std::size_t threads) {
  const Method method{"gmp", "homogeneous", "naf", executor};
  suite.add({"protocol", curve.name(), "elgamal", method.field, method.coordinates, method.algorithm,
             executor, labelled("u", threads)},
            [=] {
              return timed_encryption(curve, Scheme::elgamal, 256,
                                      {.threads = threads, .public_scalars = true, .method = method});
            });
}

}  // namespace

void add_ciphers(Suite& suite) {
  for (const Curve& curve : suite.curves({"dik256"})) {
    suite.add({"protocol", curve.name(), "hpke", "parcurve"},
              [=] { return timed_encryption(curve, Scheme::hpke, 64 * message_size); });
    if (!curve.has_addition()) continue;
    suite.add({"protocol", curve.name(), "elgamal", "parcurve"},
              [=] { return timed_encryption(curve, Scheme::elgamal, message_size); });
    if (suite.custom() || !has_parts(curve)) continue;
    add_tripling_elgamal(suite, curve, "serial", 1);
    for (const std::size_t threads : suite.paper_threads(4))
      add_tripling_elgamal(suite, curve, "tasks", threads);
  }
  add_cipher(suite, "aes-256-gcm", 64 * message_size);
  add_cipher(suite, "des-ede3-cbc", message_size);
}

}  // namespace parcurve::bench
