// Hashing of secret messages, and private set intersection.
#include "parcurve/protocol/psi.hpp"

#include "cases.hpp"
#include "parcurve/protocol/hash.hpp"
#include "parcurve/protocol/hash_to_curve.hpp"

namespace residue {
namespace {

using Hashing = OnCurve;
INSTANTIATE_TEST_SUITE_P(Curves, Hashing, testing::Values("P-224", "P-256", "secp256k1", "BN254"),
                         curve_label);

TEST_P(Hashing, ToTheCurve) {
  expect_clean([&] {
    std::vector<Bytes> messages(140);
    for (std::size_t i = 0; i < messages.size(); ++i) messages[i] = secret(20 + i, i);
    for (const Backend backend : {Backend::portable, Backend::automatic}) {
      for (const std::size_t count : {1, 8, 140}) {
        const std::vector<ByteView> some(messages.begin(), messages.begin() + count);
        const Options options{.threads = count > 8 ? 2U : 1U, .backend = backend};
        const auto call = [&] { return hash_to_curve(curve, as_bytes("domain"), some, options); };
        watch(std::string(name_of(backend)) + ", " + std::to_string(count), call, {.team = count > 8});
      }
    }
  });
}

TEST(Digest, OfASecretMessage) {
  expect_clean([] {
    const Bytes message = secret(300);
    watch("bytes", [&] { return digest(Hash::sha256, message); });
    watch("a source", [&] { return digest(Hash::sha512, source_of(message)); });
    watch("a batch", [&] { return digest_batch(Hash::sha256, {message, message}, message); });
    watch("one key", [&] { return hmac_batch(Hash::sha512, message, {message, message}); });
    watch("two keys", [&] { return hmac_batch(Hash::sha256, {message, message}, message); });
    watch_throwing<Interruption>("a source that throws",
                                 [&] { digest(Hash::sha256, interrupted_source(message)); });
  });
}

using Rows = std::vector<std::string>;

psi::Identifiers reader(const Rows& rows, bool throw_at_end = false) {
  return [&rows, throw_at_end, next = std::size_t{0}]() mutable -> std::optional<std::string_view> {
    if (next < rows.size()) return rows[next++];
    if (throw_at_end) throw Interruption();
    return std::nullopt;
  };
}

enum class Secret { key, identifiers };

/// Two parties, and the files that they exchange, which are public.
struct Parties {
  Parties(const Curve& curve, Secret kind)
      : key(kind == Secret::key ? secret_key(curve) : fixed_key(curve)), other(fixed_key(curve, 1)) {
    const auto bytes = kind == Secret::identifiers ? secret : fixed;
    Rows their_rows;
    for (std::size_t i = 0; i < 140; ++i) {
      // They lengthen, so that buffers have to grow.
      rows.push_back(" Zoe\u0308-" + to_hex(bytes(4 + i / 4, 100 + i)) + "@Example.org");
      // Which rows are shared is part of the secret.
      their_rows.push_back(bytes(1, 1000 + i)[0] % 2 == 0 ? rows.back() : std::to_string(i));
    }
    const psi::MaskOptions how{.trim = true, .lower_case = true};
    psi::mask(key, reader(rows), sink_into(masked), how);
    psi::remask(other, source_of(masked), sink_into(mine));
    psi::mask(other, reader(their_rows), sink_into(theirs), how);
    psi::index(other, reader(their_rows), sink_into(their_index), how);
    for (const Bytes* file : {&masked, &mine, &theirs, &their_index}) publish(*file);
  }

  void match(const psi::Identifiers& identifiers, const std::function<void(bool)>& verdict,
             std::size_t threads) const {
    psi::match(key, identifiers, source_of(mine), source_of(theirs), verdict, {.threads = threads});
  }

  PrivateKey key;
  PrivateKey other;
  Rows rows;
  Bytes masked;
  Bytes mine;
  Bytes theirs;
  Bytes their_index;
};

class Psi : public testing::TestWithParam<Secret> {
 protected:
  const Curve curve = Curve::named("P-256");
};

std::string secret_label(const testing::TestParamInfo<Secret>& info) {
  return info.param == Secret::key ? "key" : "identifiers";
}

INSTANTIATE_TEST_SUITE_P(Secrets, Psi, testing::Values(Secret::key, Secret::identifiers), secret_label);

TEST_P(Psi, Mask) {
  expect_clean([&] {
    const Parties p(curve, GetParam());
    const auto mask = [&](const std::string& label, const psi::MaskOptions& how, std::size_t threads) {
      Bytes file;
      const auto call = [&] { psi::mask(p.key, reader(p.rows), sink_into(file), how, {.threads = threads}); };
      watch(label, call, {.team = threads > 1});
      publish(file);
    };
    mask("plain", {}, 1);
    mask("in order", {.keep_order = true}, 2);
    mask("lower-cased", {.trim = true, .lower_case = true, .exact = true}, 2);
    mask("normalised, in columns", {.lower_case = true, .nfc = true, .columns = 2}, 1);
  });
}

TEST_P(Psi, IndexAndCount) {
  expect_clean([&] {
    const Parties p(curve, GetParam());
    const Options alone{.threads = 1};
    Bytes index;
    watch("index", [&] { psi::index(p.key, reader(p.rows), sink_into(index), {}, alone); });
    publish(index);
    for (const Bytes* theirs : {&p.theirs, &p.their_index}) {
      std::uint64_t shared = 0;
      watch("count", [&] { shared = psi::count(p.key, source_of(p.mine), source_of(*theirs), alone); });
      require(shared > 0 && shared < p.rows.size(), "the intersection is trivial");
    }
    Bytes shuffled;
    watch("shuffle", [&] { psi::remask_shuffled(p.key, source_of(p.theirs), sink_into(shuffled), alone); });
    publish(shuffled);
  });
}

TEST_P(Psi, Changes) {
  expect_clean([&] {
    const Parties p(curve, GetParam());
    const Options alone{.threads = 1};
    Rows later(p.rows.begin() + 9, p.rows.end());
    later.push_back("new" + later.back());
    const psi::Sources earlier{source_of(p.masked)};
    Bytes update, index, grown;
    watch("since", [&] { psi::mask_since(p.key, earlier, reader(later), sink_into(update), {}, alone); });
    psi::index(p.key, reader(p.rows), sink_into(index));
    watch("add",
          [&] { psi::add_to_index(p.key, source_of(index), reader(later), sink_into(grown), {}, alone); });
    for (const Bytes* file : {&update, &index, &grown}) publish(*file);
  });
}

TEST_P(Psi, Remask) {
  expect_clean([&] {
    const Parties p(curve, GetParam());
    for (const std::size_t threads : {1, 2}) {
      Bytes file;
      const auto call = [&] {
        psi::remask(p.key, source_of(p.theirs), sink_into(file), {.threads = threads});
      };
      watch("remask on " + std::to_string(threads), call, {.team = threads > 1});
      publish(file);
    }
  });
}

TEST_P(Psi, Match) {
  expect_clean([&] {
    const Parties p(curve, GetParam());
    for (const std::size_t threads : {1, 2}) {
      std::size_t shared = 0;
      const std::function<void(bool)> count = [&](bool is_shared) { shared += is_shared ? 1 : 0; };
      const auto call = [&] { p.match(reader(p.rows), count, threads); };
      watch("match on " + std::to_string(threads), call, {.team = threads > 1});
      require(shared > 0 && shared < p.rows.size(), "the intersection is trivial");
    }
  });
}

TEST_P(Psi, Throws) {
  expect_clean([&] {
    const Parties p(curve, GetParam());
    std::array<Bytes, 4> files;
    const psi::MaskOptions how{.shuffle = true, .lower_case = true};
    watch_throwing<Interruption>("mask, the identifiers",
                                 [&] { psi::mask(p.key, reader(p.rows, true), sink_into(files[0]), how); });
    watch_throwing<Interruption>(
        "mask, the sink", [&] { psi::mask(p.key, reader(p.rows), interrupted_sink(files[1], 100), how); });
    watch_throwing<Interruption>(
        "remask, the source", [&] { psi::remask(p.key, interrupted_source(p.theirs), sink_into(files[2])); });
    watch_throwing<Interruption>("remask, the sink", [&] {
      psi::remask(p.key, source_of(p.theirs), interrupted_sink(files[3], 100));
    });
    for (const Bytes& file : files) publish(file);

    const auto interrupt = [](bool /*shared*/) { throw Interruption(); };
    const auto ignore = [](bool /*shared*/) {};
    const Rows fewer(p.rows.begin(), p.rows.end() - 1);
    watch_throwing<Interruption>("match, the verdict", [&] { p.match(reader(p.rows), interrupt, 2); });
    watch_throwing<std::invalid_argument>("match, other rows", [&] { p.match(reader(fewer), ignore, 2); });
  });
}

TEST_P(Psi, OutOfMemory) {
  expect_clean([&] {
    const Parties p(curve, GetParam());
    const Sink discard = [](ByteView /*bytes*/) {};
    watch_running_out("mask", [&] {
      psi::mask(p.key, reader(p.rows), discard, {.trim = true, .lower_case = true}, {.threads = 1});
    });
  });
}

}  // namespace
}  // namespace residue
