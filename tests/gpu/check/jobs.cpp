#include "jobs.hpp"

#include <memory>
#include <random>

#include "parcurve/batch.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "parcurve/protocol/ed25519.hpp"
#include "parcurve/protocol/hash_to_curve.hpp"
#include "parcurve/protocol/psi.hpp"

namespace parcurve::check {
namespace {

using Strings = std::vector<Bytes>;

Bytes transcript(Bytes file) { return file; }
Bytes transcript(const Results& results) {
  Bytes all;
  for (std::size_t i = 0; i < results.size(); ++i) {
    all.push_back(static_cast<std::uint8_t>(results[i].status));
    if (results[i].ok()) all.insert(all.end(), results[i].point.begin(), results[i].point.end());
  }
  return all;
}
Bytes transcript(const PointBatch& points) { return transcript(points.encode()); }
Bytes transcript(const Verdicts& verdicts) {
  Bytes all;
  for (std::size_t i = 0; i < verdicts.size(); ++i)
    all.push_back(static_cast<std::uint8_t>(verdicts.status(i)));
  return all;
}

template <class Call>
Job job(std::string name, Call call) {
  return {std::move(name), [call = std::move(call)](const Options& options) -> std::function<Bytes()> {
            return [answers = call(options)] { return transcript(answers); };
          }};
}

Strings strings_of(const Results& results) {
  Strings strings(results.size());
  for (std::size_t i = 0; i < strings.size(); ++i)
    strings[i].assign(results[i].point.begin(), results[i].point.end());
  return strings;
}

/// Makes the jobs of one curve.
class Maker {
 public:
  Maker(const Curve& curve, std::size_t count, Options making, bool damages)
      : curve_(curve),
        count_(count),
        making_(std::move(making)),
        damages_(damages),
        scalars_(ScalarBatch::random(curve, count)) {
    making_.allow_weak = true;
  }

  void add_products() {
    struct Input {
      Strings scalars, points;
      std::vector<Request> requests{};
    };
    Options full = making_;
    if (curve_.has_coordinates()) full.format = PointFormat::uncompressed;
    const PointBatch points = multiply_generator(scalars_, making_);
    const auto input =
        std::make_shared<Input>(Input{random_strings(curve_.scalar_size()), strings_of(points.encode(full))});
    if (damages_) {
      const Strings compressed = strings_of(points.encode());
      for (std::size_t i = 0; i < count_; i += 2) input->points[i] = compressed[i];
      for (std::size_t i = 0; i < count_; i += 7) std::ranges::fill(input->scalars[i], i % 2 == 0 ? 0 : 0xff);
    }
    input->points = damaged(std::move(input->points));
    for (std::size_t i = 0; i < count_; ++i) input->requests.push_back({input->scalars[i], input->points[i]});
    jobs.push_back(
        job("k*P", [curve = curve_, input](const Options& o) { return curve.multiply(input->requests, o); }));
    jobs.push_back(job("k*G", [k = scalars_](const Options& o) { return multiply_generator(k, o); }));
  }

  void add_sums() {
    if (!curve_.has_addition()) return;
    const ScalarBatch& k = scalars_;
    const PointBatch p = multiply_generator(k);
    const PointBatch q = PointBatch::decode(curve_, damaged(strings_of(p.encode())));
    jobs.push_back(job("P+Q", [=](const Options& o) { return add(p, q, o); }));
    jobs.push_back(job("P-Q", [=](const Options& o) { return subtract(p, q, o); }));
    jobs.push_back(job("subgroup", [=](const Options& o) { return require_subgroup(q, o); }));
    jobs.push_back(job("prepared", [=](const Options& o) { return multiply(k, PreparedPoint(p[0]), o); }));
    jobs.push_back(job("sum", [=](const Options& o) { return sum_of_products(k, p, o); }));
  }

  void add_hashing() {
    try {
      hash_to_curve_suite(curve_);
    } catch (const std::invalid_argument&) {
      return;
    }
    const PrivateKey key = PrivateKey::generate(curve_, making_);
    jobs.push_back(job("mask", [key, count = count_](const Options& o) {
      std::size_t given = 0;
      std::string name;
      const auto next = [&]() -> std::optional<std::string_view> {
        if (given == count) return std::nullopt;
        return name = "user" + std::to_string(given++) + "@example.com";
      };
      Bytes file;
      psi::mask(
          key, next, [&](ByteView bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); }, {}, o);
      return file;
    }));
    if (damages_)
      jobs.push_back(job("hash", [curve = curve_, messages = random_strings(9)](const Options& o) {
        return PointBatch::hash(curve, Bytes{1}, messages, o);
      }));
  }

  void add_signatures() {
    const bool is_ed25519 = curve_.name() == "edwards25519";
    if (!is_ed25519 && curve_.parameters().form != "weierstrass") return;
    // On a curve this small, some message has no nonce that signs it.
    if (curve_.scalar_size() < 2) return;
    const Strings messages = random_strings(32);
    // Two signers, since one key for a whole batch would get tables.
    const Curve key_curve = is_ed25519 ? Curve::named("ed25519") : curve_;
    const std::array signers{PrivateKey::generate(key_curve, making_),
                             PrivateKey::generate(key_curve, making_)};
    const auto signed_by = [&](const auto& public_key, const auto& sign) {
      std::pair<Strings, Strings> all;
      for (const std::size_t half : {0, 1}) {
        const auto own =
            half == 0 ? std::span(messages).first(count_ / 2) : std::span(messages).subspan(count_ / 2);
        all.first.resize(all.first.size() + own.size(), public_key(signers[half]));
        std::ranges::move(sign(signers[half], own), std::back_inserter(all.second));
      }
      return std::pair(damaged(std::move(all.first)), damaged(std::move(all.second)));
    };
    const auto encoded = [](const PrivateKey& key) {
      const ByteView point = key.public_key().point();
      return Bytes(point.begin(), point.end());
    };
    if (is_ed25519) {
      const auto items =
          signed_by(encoded, [&](const auto& key, auto own) { return ed25519::sign(key, own, making_); });
      jobs.push_back(job("verify", [=](const Options& o) {
        return ed25519::verify(items.first, messages, items.second, ed25519::Rules::strict, o);
      }));
      return;
    }
    // Such a curve has no recovery numbers.
    if (curve_.parameters().cofactor > 8) {
      const SignatureOptions how{.signature_format = SignatureFormat::raw, .scheme = SignatureScheme::ecdsa};
      const auto items =
          signed_by(encoded, [&](const auto& key, auto own) { return sign_batch(key, own, how, making_); });
      jobs.push_back(job("verify", [=, curve = curve_](const Options& o) {
        return ecdsa::verify(curve, items.first, messages, items.second, {.hash = Hash::sha256}, o);
      }));
      return;
    }
    auto items = signed_by(encoded, [&](const auto& key, auto own) {
      return ecdsa::sign_recoverable(key, own, Hash::sha256, making_);
    });
    jobs.push_back(job("recover", [=, curve = curve_](const Options& o) {
      return ecdsa::recover(curve, messages, items.second, {}, o);
    }));
    for (Bytes& signature : items.second) signature.pop_back();
    jobs.push_back(job("verify", [=, curve = curve_](const Options& o) {
      return ecdsa::verify(curve, items.first, messages, items.second, {}, o);
    }));
    if (curve_.name() != "secp256k1") return;
    items = signed_by([](const PrivateKey& key) { return bip340::public_key(key.public_key()); },
                      [&](const auto& key, auto own) { return bip340::sign(key, own, making_); });
    jobs.push_back(job(
        "bip340", [=](const Options& o) { return bip340::verify(items.first, messages, items.second, o); }));
  }

  std::vector<Job> jobs;

 private:
  Strings random_strings(std::size_t size) {
    Strings strings(count_, Bytes(size));
    for (Bytes& string : strings)
      std::ranges::generate(string, [&] { return static_cast<std::uint8_t>(random_()); });
    return strings;
  }
  Strings damaged(Strings strings) {
    for (Bytes& string : strings) {
      if (!damages_ || random_() % 4 != 0) continue;
      const std::size_t place = random_() % string.size();
      string[place] ^= 1 << random_() % 8;
      if (random_() % 4 == 0) string.assign(random_() % 2 == 0 ? 1 : string.size(), 0);
    }
    return strings;
  }

  Curve curve_;
  std::size_t count_;
  Options making_;
  bool damages_;
  ScalarBatch scalars_;
  std::mt19937 random_;
};

}  // namespace

std::vector<Job> jobs_to_compare(const Curve& curve, std::size_t count) {
  Maker maker(curve, count, {}, true);
  maker.add_products();
  maker.add_sums();
  maker.add_hashing();
  maker.add_signatures();
  return std::move(maker.jobs);
}

std::vector<Job> jobs_to_time(const Curve& curve, std::size_t count, const Options& making) {
  Maker maker(curve, count, making, false);
  maker.add_products();
  for (const char* name : {"secp256r1", "secp256k1", "edwards25519", "ristretto255"}) {
    if (curve.name() != name) continue;
    maker.add_hashing();
    maker.add_signatures();
  }
  return std::move(maker.jobs);
}

}  // namespace parcurve::check
