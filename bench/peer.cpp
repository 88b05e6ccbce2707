// The family peer/: the job of batch/ in another library, by its constant-time call.
#include "peers/loaded.hpp"
#include "peers/openssl.hpp"
#include "suite.hpp"

#ifdef PARCURVE_WITH_CRYPTO_MB
#include "peers/crypto_mb.hpp"
#endif
#ifdef PARCURVE_WITH_SECP256K1
#include <secp256k1_ecdh.h>
#endif
#ifdef PARCURVE_WITH_SODIUM
#include <sodium.h>
#endif
#ifdef PARCURVE_WITH_NETTLE
#include <nettle/curve25519.h>
#include <nettle/curve448.h>
#include <nettle/ecc-curve.h>
#include <nettle/ecc.h>

#include "parcurve/support/numbers.hpp"
#endif

namespace parcurve::bench {
namespace {

using peers::Multiply;

void add_peer(Suite& suite, const Curve& curve, const char* library, const std::function<Multiply()>& make) {
  suite.add({"peer", curve.name(), library}, [=] {
    const auto work = Workload::make(curve, 64);
    // OpenSSL pays for each new x25519 key with a second multiplication, which is no part of this job.
    const bool one_key = !curve.has_addition();
    const auto multiply = [=, peer = make()](std::size_t i) {
      return peer({work->scalars[one_key ? 0 : i], work->points[i]});
    };
    check(multiply(0) == reference_product(curve, work->requests[0]));
    return timed(1, [=, next = std::size_t{0}]() mutable { return multiply(next++ % work->points.size()); });
  });
}

#ifdef PARCURVE_WITH_CRYPTO_MB
void add_crypto_mb(Suite& suite, const Curve& curve) {
  suite.add({"peer", curve.name(), "crypto_mb"}, [=] {
    constexpr std::size_t lanes = peers::CryptoMb::lanes;
    const auto work = Workload::make(curve, 64);
    const auto multiply = [=, peer = peers::CryptoMb(curve)](std::size_t first) {
      return peer.multiply(std::span(work->requests).subspan(first % work->requests.size()).first<lanes>());
    };
    const Results ours = curve.multiply(work->requests, {.format = PointFormat::x});
    for (std::size_t i = 0; i < ours.size(); ++i)
      check(
          std::equal(ours[i].point.begin(), ours[i].point.end(), multiply(i - i % lanes)[i % lanes].begin()));
    return timed(lanes, [=, next = std::size_t{0}]() mutable { return multiply(next += lanes); });
  });
}
#endif

#ifdef PARCURVE_WITH_SECP256K1
Multiply secp256k1() {
  const std::shared_ptr<secp256k1_context> context(secp256k1_context_create(SECP256K1_CONTEXT_VERIFY),
                                                   secp256k1_context_destroy);
  return [context](const Request& request) {
    secp256k1_pubkey point;
    Bytes product(33);
    check(secp256k1_ec_pubkey_parse(context.get(), &point, request.point.data(), request.point.size()) == 1 &&
          secp256k1_ecdh(context.get(), product.data(), &point, request.scalar.data(),
                         peers::compress_secp256k1, nullptr) == 1);
    return product;
  };
}
#endif

#ifdef PARCURVE_WITH_SODIUM
Multiply sodium() {
  check(sodium_init() >= 0);
  return [](const Request& request) {
    Bytes product(32);
    check(crypto_scalarmult_curve25519(product.data(), request.scalar.data(), request.point.data()) == 0);
    return product;
  };
}
#endif

#ifdef PARCURVE_WITH_NETTLE
Bytes nettle_product(const ecc_curve* curve, const Request& request) {
  const std::size_t size = request.point.size() / 2;
  mpz_class x = detail::integer_of_bytes(request.point.subspan(1, size));
  mpz_class y = detail::integer_of_bytes(request.point.last(size));
  ecc_scalar k;
  ecc_point p;
  ecc_scalar_init(&k, curve);
  ecc_point_init(&p, curve);
  check(ecc_scalar_set(&k, detail::integer_of_bytes(request.scalar).get_mpz_t()) == 1 &&
        ecc_point_set(&p, x.get_mpz_t(), y.get_mpz_t()) == 1);
  ecc_point_mul(&p, &k, &p);
  ecc_point_get(&p, x.get_mpz_t(), y.get_mpz_t());
  ecc_scalar_clear(&k);
  ecc_point_clear(&p);
  Bytes product = detail::bytes_of(x, size + 1);
  product[0] = detail::test_bit(y, 0) ? 3 : 2;
  return product;
}

/// Empty for a curve that Nettle lacks.
Multiply nettle(const std::string& name) {
  if (name == "x25519" || name == "x448") {
    return [function = name == "x448" ? curve448_mul : curve25519_mul](const Request& request) {
      Bytes product(request.point.size());
      function(product.data(), request.scalar.data(), request.point.data());
      return product;
    };
  }
  for (const ecc_curve* curve : {nettle_get_secp_192r1(), nettle_get_secp_224r1(), nettle_get_secp_256r1(),
                                 nettle_get_secp_384r1(), nettle_get_secp_521r1()}) {
    if (name == "secp" + std::to_string(ecc_bit_size(curve)) + "r1")
      return [curve](const Request& request) { return nettle_product(curve, request); };
  }
  return {};
}
#endif

}  // namespace

void add_peer_family(Suite& suite) {
  for (const Curve& curve : suite.curves()) {
    if (peers::OpensslCurve::knows(curve.parameters())) {
      add_peer(suite, curve, "openssl", [curve]() -> Multiply {
        return [peer = std::make_shared<peers::OpensslCurve>(curve.parameters())](const Request& r) {
          return peer->multiply(r.scalar, r.point);
        };
      });
    }
#ifdef PARCURVE_WITH_CRYPTO_MB
    if (peers::CryptoMb::knows(curve)) add_crypto_mb(suite, curve);
#endif
    if (!suite.peers_folder().empty()) {
      for (const peers::Loaded& peer : peers::loaded_for(suite.peers_folder(), curve))
        add_peer(suite, curve, peer.name, [peer] { return peer.multiply; });
    }
#ifdef PARCURVE_WITH_SECP256K1
    if (curve.name() == "secp256k1") add_peer(suite, curve, "libsecp256k1", secp256k1);
#endif
#ifdef PARCURVE_WITH_SODIUM
    if (curve.name() == "x25519") add_peer(suite, curve, "libsodium", sodium);
#endif
#ifdef PARCURVE_WITH_NETTLE
    if (nettle(curve.name())) add_peer(suite, curve, "nettle", [curve] { return nettle(curve.name()); });
#endif
  }
}

}  // namespace parcurve::bench
