// The family protocol/: keys, ECDH, verification and PSI on one thread.
#include <openssl/rand.h>

#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "parcurve/protocol/psi.hpp"
#include "peers/loaded.hpp"
#include "peers/openssl.hpp"
#include "peers/openssl_keys.hpp"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

Bytes random_bytes(std::size_t size) {
  Bytes bytes(size);
  check(RAND_priv_bytes(bytes.data(), static_cast<int>(size)) == 1);
  return bytes;
}

PrivateKey seeded_key(const Curve& curve) { return {curve, Workload::make(curve, 1)->scalars[0]}; }

/// Every curve is timed on ECDSA, even one on which others use another scheme.
constexpr SignatureOptions as_ecdsa{.scheme = SignatureScheme::ecdsa};

void add_ours(Suite& suite, const Curve& curve) {
  const Options one_thread{.threads = 1};
  suite.add({"protocol", curve.name(), "ecdh", "parcurve"}, [=] {
    const auto work = Workload::make(curve.weierstrass(), headline_requests);
    const auto agree = [=, key = PrivateKey(curve, work->scalars[0])] {
      return derive(key, work->points, Ecdh::plain, one_thread);
    };
    check(to_hex(reference_product(curve.weierstrass(), work->requests[0]))
              .ends_with(to_hex(agree()[0].point)));
    return timed(headline_requests, agree);
  });
  suite.add({"protocol", curve.name(), "keygen", "parcurve"}, [=] {
    const auto generate = [=] {
      return PrivateKey::generate(curve, headline_requests, {.threads = 1, .allow_weak = true});
    };
    const PrivateKey key = generate().back();
    check(PrivateKey(curve, key.scalar()).public_key().to_pem() == key.public_key().to_pem());
    return timed(headline_requests, generate);
  });
  if (!curve.has_addition()) return;
  suite.add({"protocol", curve.name(), "sign-one", "parcurve"}, [=] {
    const PrivateKey key = seeded_key(curve);
    // Enough calls for the generator's tables to be built, as in a process that keeps running.
    for (int i = 0; i < 64; ++i) check(verify(key.public_key(), {}, sign(key, {}, as_ecdsa), as_ecdsa));
    return timed(1, [=] { return sign(key, {}, as_ecdsa); });
  });
  suite.add({"protocol", curve.name(), "sign", "parcurve"}, [=] {
    const PrivateKey key = seeded_key(curve);
    const auto work = Workload::make(curve, headline_requests);
    const auto sign_all = [=] { return sign_batch(key, work->points, as_ecdsa, one_thread); };
    check(verify(key.public_key(), work->points.back(), sign_all().back(), as_ecdsa));
    return timed(headline_requests, sign_all);
  });
  suite.add({"protocol", curve.name(), "verify-one", "parcurve"}, [=] {
    const PrivateKey key = seeded_key(curve);
    const auto verify_one = [=, signature = sign(key, {}, as_ecdsa)] {
      return verify(key.public_key(), {}, signature, as_ecdsa);
    };
    for (int i = 0; i < 64; ++i) check(verify_one());
    return timed(1, verify_one);
  });
  suite.add({"protocol", curve.name(), "verify", "parcurve"}, [=] {
    const auto work = Workload::make(curve, 64);
    const auto signed_by = std::make_shared<std::vector<std::pair<PrivateKey, Bytes>>>();
    for (const Request& r : work->requests)
      signed_by->emplace_back(PrivateKey(curve, r.scalar),
                              sign(PrivateKey(curve, r.scalar), r.point, as_ecdsa));
    std::vector<SignedMessage> batch;
    batch.reserve(headline_requests);
    for (std::size_t i = 0; i < headline_requests; ++i)
      batch.push_back(
          {(*signed_by)[i % 64].first.public_key(), work->points[i % 64], (*signed_by)[i % 64].second});
    const auto verify_all = [batch, one_thread, owners = std::pair(work, signed_by)] {
      return verify(batch, as_ecdsa, one_thread);
    };
    check(verify_all() == std::vector(headline_requests, true));
    return timed(headline_requests, verify_all);
  });
}

void add_openssl(Suite& suite, const Curve& curve) {
  // The bare fixed-base multiplication and its encoding, which is less than EVP_PKEY_keygen does.
  suite.add({"protocol", curve.name(), "keygen", "openssl"}, [=] {
    const auto peer = std::make_shared<peers::OpensslCurve>(curve.parameters());
    const PrivateKey key = seeded_key(curve);
    check(to_hex(peer->public_point(key.scalar())) == to_hex(key.public_key().point()));
    return timed(1, [=] { return peer->public_point(random_bytes(curve.scalar_size() - 1)); });
  });
  suite.add({"protocol", curve.name(), "sign-one", "openssl"}, [=] {
    const PrivateKey key = seeded_key(curve);
    const auto sign_one = [=, context = peers::openssl_context(key, EVP_PKEY_sign_init)] {
      const Bytes hashed = digest(Hash::sha256, ByteView());
      std::size_t size = 2 * curve.scalar_size() + 16;
      Bytes signature(size);
      check(EVP_PKEY_sign(context.get(), signature.data(), &size, hashed.data(), hashed.size()) == 1);
      signature.resize(size);
      return signature;
    };
    check(verify(key.public_key(), {}, sign_one(), as_ecdsa));
    return timed(1, sign_one);
  });
  suite.add({"protocol", curve.name(), "verify", "openssl"}, [=] {
    const PrivateKey key = seeded_key(curve);
    const auto verify_one = [context = peers::openssl_context(key, EVP_PKEY_verify_init),
                             signature = sign(key, {}, as_ecdsa)] {
      const Bytes hashed = digest(Hash::sha256, ByteView());
      return EVP_PKEY_verify(context.get(), signature.data(), signature.size(), hashed.data(), hashed.size());
    };
    check(verify_one() == 1);
    return timed(1, verify_one);
  });
}

void add_loaded_signers(Suite& suite, const Curve& curve) {
  const PrivateKey key = seeded_key(curve);
  for (const peers::Signer& peer : peers::signers_for(suite.peers_folder(), key)) {
    suite.add({"protocol", curve.name(), "sign-one", peer.name}, [=] {
      check(verify(key.public_key(), {}, peer.sign({}), as_ecdsa));
      return timed(1, [=] { return peer.sign({}); });
    });
    suite.add({"protocol", curve.name(), "verify", peer.name}, [=] {
      const Bytes signature = peer.sign({});
      check(peer.verify({}, signature) && !peer.verify(as_bytes("other"), signature));
      return timed(1, [=] { return peer.verify({}, signature); });
    });
  }
}

/// The items are rows on each side. An intersection is all four steps, with half the rows shared.
void add_psi(Suite& suite, const Curve& curve, bool intersect, std::size_t rows) {
  suite.add(
      {"protocol", curve.name(), intersect ? "psi-intersect" : "psi-mask", "parcurve", labelled("r", rows)},
      [=] {
        const auto keys = PrivateKey::generate(curve, 2, {.allow_weak = true});
        const auto steps = [=](std::size_t count, bool all) {
          const auto numbers = [count](std::size_t first) -> psi::Identifiers {
            return [next = first, end = first + count, text = std::string()]() mutable {
              return next < end ? std::optional<std::string_view>(text = std::to_string(next++))
                                : std::nullopt;
            };
          };
          const Options options{.threads = 1};
          std::array<Bytes, 3> files;
          std::size_t shared = 0;
          psi::mask(keys[0], numbers(0), sink_into(files[0]), {}, options);
          if (!all) return files[0].size();
          psi::remask(keys[1], source_of(files[0]), sink_into(files[1]), options);
          psi::mask(keys[1], numbers(count / 2), sink_into(files[2]), {.shuffle = true}, options);
          psi::match(
              keys[0], numbers(0), source_of(files[1]), source_of(files[2]),
              [&](bool found) { shared += found ? 1 : 0; }, options);
          return shared;
        };
        check(steps(20, true) == 10);
        return timed(rows, [=] { return steps(rows, intersect); });
      });
}

}  // namespace

void add_protocol_family(Suite& suite) {
  for (const Curve& curve : suite.curves({"secp256r1", "secp384r1", "secp256k1", "brainpoolP256r1"})) {
    add_ours(suite, curve);
    if (!peers::OpensslCurve::knows(curve.parameters()) || !curve.has_addition() || curve.name() == "SM2")
      continue;
    add_openssl(suite, curve);
    if (!suite.peers_folder().empty()) add_loaded_signers(suite, curve);
  }
  for (const Curve& curve : suite.curves({"secp256r1"})) {
    const CurveParameters c = curve.weierstrass().parameters();
    if (c.form != "weierstrass" || (c.a * c.b == 0 && c.name != "secp256k1")) continue;
    add_psi(suite, curve, false, 2 * headline_requests);
    for (const std::size_t rows :
         suite.requests(suite.full() ? Sizes{100'000, 1'000'000} : Sizes{headline_requests}))
      add_psi(suite, curve, true, rows);
  }
}

}  // namespace parcurve::bench
