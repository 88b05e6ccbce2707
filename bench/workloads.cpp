// The family workload/: whole jobs from bytes to bytes on one thread, by the code in examples/, beside a peer
// or the bare multiplication inside them.
#include "oprf.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "peers/openssl_keys.hpp"
#include "silent_payments.hpp"
#include "suite.hpp"

#ifdef PARCURVE_WITH_SODIUM
#include <sodium.h>
#endif

namespace parcurve::bench {
namespace {

/// Curve::multiply with one scalar for all, on the compressed points that the job gets.
void add_bare(Suite& suite, const Curve& curve, const char* job) {
  suite.add({"workload", curve.name(), job, "bare"}, [=] {
    return timed(headline_requests,
                 [=, work = Workload::make(curve, headline_requests, PointFormat::compressed)] {
                   return curve.multiply(work->scalars[0], work->points, one_thread());
                 });
  });
}

void add_oprf(Suite& suite, const char* name) {
  const example::Oprf oprf(name, one_thread());
  suite.add({"workload", oprf.curve.name(), "oprf", "parcurve"}, [=] {
    const auto work = Workload::make(oprf.curve, headline_requests, PointFormat::compressed);
    const auto step = [=, key = ScalarBatch::decode(oprf.curve, work->scalars[0])] {
      return oprf.evaluate(key, work->points);
    };
    check(to_hex(step()[0].point) == to_hex(reference_product(oprf.curve, work->requests[0])));
    return timed(headline_requests, step);
  });
  add_bare(suite, oprf.curve, "oprf");
}

void add_scan(Suite& suite) {
  const Curve curve = Curve::named("secp256k1");
  suite.add({"workload", curve.name(), "scan", "parcurve"}, [=] {
    const auto work = Workload::make(curve, headline_requests, PointFormat::compressed);
    const ScalarBatch key = ScalarBatch::decode(curve, work->scalars[0]);
    const PointBatch spending_key = PointBatch::decode(curve, work->points[1]);
    const PointBatch secret = PointBatch::decode(curve, reference_product(curve, work->requests[0]));
    std::vector outputs(headline_requests, Bytes(32));
    outputs[0] = example::joined({example::silent_payments::outputs_for(secret, spending_key)[0].point});
    const auto scan = [=] {
      return example::silent_payments::scan(key, spending_key, work->points, outputs, one_thread());
    };
    check(scan() == Sizes{0});
    return timed(headline_requests, scan);
  });
  add_bare(suite, curve, "scan");
}

void add_signing(Suite& suite) {
  const Curve curve = Curve::named("P-256");
  suite.add({"workload", curve.name(), "ecdsa-sign", "parcurve"}, [=] {
    const auto work = Workload::make(curve, headline_requests);
    const PrivateKey key(curve, work->scalars[0]);
    const auto sign_all = [=] { return sign_batch(key, work->points, Hash::sha256, one_thread()); };
    const Bytes signature = sign_all().back();
    const Bytes hashed = digest(Hash::sha256, work->points.back());
    check(EVP_PKEY_verify(peers::openssl_context(key, EVP_PKEY_verify_init).get(), signature.data(),
                          signature.size(), hashed.data(), hashed.size()) == 1);
    return timed(headline_requests, sign_all);
  });
  suite.add({"workload", curve.name(), "ecdsa-sign", "openssl"}, [=] {
    const auto work = Workload::make(curve, 1);
    const PrivateKey key(curve, work->scalars[0]);
    const auto sign_one =
        [=, context = peers::openssl_context(key, EVP_PKEY_sign_init),
         sha256 = std::shared_ptr<EVP_MD>(EVP_MD_fetch(nullptr, "sha256", nullptr), EVP_MD_free)] {
          Bytes hashed(32);
          check(EVP_Digest(work->points[0].data(), work->points[0].size(), hashed.data(), nullptr,
                           sha256.get(), nullptr) == 1);
          Bytes signature(72);
          std::size_t size = signature.size();
          check(EVP_PKEY_sign(context.get(), signature.data(), &size, hashed.data(), hashed.size()) == 1);
          signature.resize(size);
          return signature;
        };
    check(verify(key.public_key(), work->points[0], sign_one()));
    return timed(1, sign_one);
  });
}

void add_ristretto([[maybe_unused]] Suite& suite) {
#ifdef PARCURVE_WITH_SODIUM
  const Curve curve = Curve::named("ristretto255");
  const auto by_sodium = [](const Request& request) {
    Bytes product(32);
    check(crypto_scalarmult_ristretto255(product.data(), request.scalar.data(), request.point.data()) == 0);
    return product;
  };
  suite.add({"workload", curve.name(), "multiply", "parcurve"}, [=] {
    const auto work = Workload::make(curve, headline_requests);
    const auto multiply = [=] { return curve.multiply(work->requests, one_thread()); };
    check(sodium_init() >= 0 && to_hex(multiply()[0].point) == to_hex(by_sodium(work->requests[0])));
    return timed(headline_requests, multiply);
  });
  suite.add({"workload", curve.name(), "multiply", "libsodium"}, [=] {
    check(sodium_init() >= 0);
    return timed(1, [=, work = Workload::make(curve, 1)] { return by_sodium(work->requests[0]); });
  });
#endif
}

}  // namespace

void add_workload_family(Suite& suite) {
  if (suite.custom()) return;
  for (const char* name : {"P256-SHA256", "ristretto255-SHA512"}) add_oprf(suite, name);
  for (const auto add : {add_scan, add_signing, add_ristretto}) add(suite);
}

}  // namespace parcurve::bench
