// The family verify/: packed bytes to verdicts on one thread, with a different key for each item.
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "peers/verifiers.hpp"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

using peers::WireBatch;

struct WireJob {
  std::string name;
  std::string curve;
  /// Gives the key as it is sent, and the signature.
  std::function<std::array<Bytes, 2>(const PrivateKey&, ByteView message)> sign;
  /// Gives how many items are valid.
  std::function<std::size_t(const WireBatch&, const Options&)> verify;
};

Bytes copy_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

template <class Verify>
auto counting(const Verify& verify) {
  return [verify](const WireBatch& batch, const Options& options) {
    const Verdicts verdicts =
        verify(ByteRows(batch.keys, batch.key_size()), ByteRows(batch.messages, WireBatch::message_size),
               ByteRows(batch.signatures, batch.signature_size()), options);
    std::size_t valid = 0;
    for (std::size_t i = 0; i < verdicts.size(); ++i) valid += verdicts[i] ? 1 : 0;
    return valid;
  };
}

WireJob ecdsa_job(const std::string& name, const std::string& curve_name, PointFormat format) {
  const Curve curve = Curve::named(curve_name);
  return {
      name, curve_name,
      [=](const PrivateKey& key, ByteView hashed) {
        return std::array{curve.encode(curve.decode(key.public_key().point()), format),
                          sign_digest(key, hashed, {.signature_format = SignatureFormat::raw})};
      },
      counting([=](ByteStrings keys, ByteStrings digests, ByteStrings signatures, const Options& options) {
        return ecdsa::verify(curve, keys, digests, signatures, {.low_s = name == "secp256k1"}, options);
      })};
}

std::size_t count_recovered(const WireBatch& batch, Options options) {
  options.format = PointFormat::uncompressed;
  const Results keys =
      ecdsa::recover(Curve::named("secp256k1"), ByteRows(batch.messages, WireBatch::message_size),
                     ByteRows(batch.signatures, batch.signature_size()), {}, options)
          .encode(options);
  std::size_t right = 0;
  for (std::size_t i = 0; i < keys.size(); ++i)
    right += std::ranges::equal(keys[i].point, batch.key(i)) ? 1 : 0;
  return right;
}

/// Bitcoin sends compressed keys, and tokens and passkeys whole ones.
std::vector<WireJob> wire_jobs() {
  return {
      ecdsa_job("secp256k1", "secp256k1", PointFormat::compressed),
      ecdsa_job("p256", "P-256", PointFormat::uncompressed),
      {"recover", "secp256k1",
       [](const PrivateKey& key, ByteView hashed) {
         return std::array{copy_of(key.public_key().point()), ecdsa::sign_recoverable(key, hashed)[0]};
       },
       count_recovered},
      {"bip340", "secp256k1",
       [](const PrivateKey& key, ByteView message) {
         return std::array{bip340::public_key(key.public_key()), bip340::sign_with(key, message, message)[0]};
       },
       counting(&bip340::verify)},
      {"ed25519", "ed25519",
       [](const PrivateKey& key, ByteView message) {
         return std::array{copy_of(key.public_key().point()), sign(key, message)};
       },
       counting([](ByteStrings keys, ByteStrings messages, ByteStrings signatures, const Options& options) {
         return ed25519::verify(keys, messages, signatures, ed25519::Rules::strict, options);
       })}};
}

WireBatch signed_batch(const WireJob& job) {
  const Curve curve = Curve::named(job.curve);
  const auto work = Workload::make(curve, headline_requests);
  WireBatch batch;
  for (const Request& request : work->requests) {
    const ByteView message = request.point.last(WireBatch::message_size);
    const auto [key, signature] = job.sign(PrivateKey(curve, request.scalar), message);
    sink_into(batch.keys)(key);
    sink_into(batch.messages)(message);
    sink_into(batch.signatures)(signature);
  }
  return batch;
}

/// Changes one bit of every other item: in its message, its signature's two halves or its key, in turn.
WireBatch half_spoilt(WireBatch batch) {
  for (std::size_t i = 0; i < batch.size(); i += 2) {
    const std::array parts{batch.message(i), batch.signature(i), batch.signature(i).subspan(32),
                           batch.key(i)};
    const_cast<std::uint8_t&>(parts[i / 2 % 4][9]) ^= 1;
  }
  return batch;
}

void add_wire_job(Suite& suite, const WireJob& job) {
  const auto batch = [job, made = std::make_shared<WireBatch>()]() -> const WireBatch& {
    if (made->size() == 0) *made = signed_batch(job);
    return *made;
  };
  const auto add_ours = [&](const std::string& name, Backend backend, bool spoilt) {
    suite.add({"verify", job.name, name}, [=] {
      const auto verify = [=, items = spoilt ? half_spoilt(batch()) : batch()] {
        return job.verify(items, {.threads = 1, .backend = backend});
      };
      check(verify() == headline_requests / (spoilt ? 2 : 1));
      return timed(headline_requests, verify);
    });
  };
  suite.add({"verify", job.name, "parcurve-one"}, [=] {
    std::vector<WireBatch> items;
    items.reserve(headline_requests);
    for (std::size_t i = 0; i < headline_requests; ++i)
      items.push_back({copy_of(batch().key(i)), copy_of(batch().message(i)), copy_of(batch().signature(i))});
    auto verify_next = [=, next = std::size_t{0}]() mutable {
      return job.verify(items[next++ % items.size()], {});
    };
    // Enough calls for the generator's table to be built, as in a process that keeps running.
    for (int i = 0; i < 64; ++i) check(verify_next() == 1);
    return timed(1, verify_next);
  });
  add_ours("parcurve", Backend::automatic, false);
  add_ours("parcurve-half-bad", Backend::automatic, true);
  if (is_available(Backend::avx512)) add_ours("parcurve-avx2", Backend::avx2, false);
  for (const peers::WireVerifier& peer : peers::verifiers_for(suite.peers_folder(), job.name)) {
    suite.add({"verify", job.name, peer.name}, [=] {
      auto verify_next = [=, next = std::size_t{0}]() mutable {
        return peer.verify(batch(), std::exchange(next, (next + peer.items) % headline_requests));
      };
      check(verify_next() && !peer.verify(half_spoilt(batch()), 0));
      return timed(peer.items, verify_next);
    });
  }
}

}  // namespace

void add_verify_family(Suite& suite) {
  if (suite.custom()) return;
  for (const WireJob& job : wire_jobs()) add_wire_job(suite, job);
}

}  // namespace parcurve::bench
