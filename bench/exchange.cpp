// The family exchange/: a server's side of an ephemeral key exchange, on one thread. A key is drawn at random
// and its public point encoded. A handshake also derives the secret from a peer's encoded point.
#include "parcurve/protocol/ecdh.hpp"
#include "peers/loaded.hpp"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

/// The other side must come to the same secret.
void check_exchange(const Curve& curve, ByteView peer_scalar, ByteView own_point, ByteView secret) {
  check(to_hex(derive(PrivateKey(curve, peer_scalar), PublicKey(curve, own_point))) == to_hex(secret));
}

void add_exchange(Suite& suite, const Curve& curve, bool whole) {
  const char* job = whole ? "handshake" : "keygen";
  const auto add_ours = [&](const char* name, std::size_t count, Backend backend) {
    suite.add({"exchange", curve.name(), job, name}, [=] {
      const auto work = Workload::make(curve, count);
      const Options options{.threads = 1, .backend = backend};
      const auto serve = [=](bool with_secrets) {
        std::vector<PrivateKey> keys = PrivateKey::generate(curve, count, options);
        Results secrets = with_secrets ? derive(keys, work->points, Ecdh::plain, options) : Results();
        return std::pair(std::move(keys), std::move(secrets));
      };
      // Enough calls for the generator's tables to be built, as in a process that keeps running.
      for (std::size_t made = 0; made < 64; made += count) {
        const auto [keys, secrets] = serve(true);
        // A workload's point i is its scalar i + 1 times G.
        check_exchange(curve, work->scalars[1], keys[0].public_key().point(), secrets[0].point);
      }
      return timed(count, [=] { return serve(whole); });
    });
  };
  add_ours("parcurve", headline_requests, Backend::automatic);
  if (is_available(Backend::avx512)) add_ours("parcurve-avx2", headline_requests, Backend::avx2);
  add_ours("parcurve-one", 1, Backend::automatic);
  if (suite.peers_folder().empty()) return;
  suite.add({"exchange", curve.name(), job, "aws-lc"}, [=, folder = suite.peers_folder()] {
    const auto work = Workload::make(curve, 1);
    const peers::Exchange serve = peers::aws_lc_exchange(folder, curve);
    const auto [point, secret] = serve(work->points[0]);
    check_exchange(curve, work->scalars[1], point, secret);
    return timed(1, [=] { return serve(whole ? work->points[0] : ByteView()); });
  });
}

}  // namespace

void add_exchange_family(Suite& suite) {
  for (const Curve& curve : suite.curves({"x25519", "secp256r1"})) {
    if (curve.name() != "x25519" && curve.name() != "secp256r1") continue;
    for (const bool whole : {false, true}) add_exchange(suite, curve, whole);
  }
}

}  // namespace parcurve::bench
