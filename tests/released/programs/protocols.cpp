// Everything in parcurve/protocol/.
#include <array>
#include <parcurve/protocol/channel.hpp>
#include <parcurve/protocol/ecdh.hpp>
#include <parcurve/protocol/ecdsa.hpp>
#include <parcurve/protocol/encryption.hpp>
#include <parcurve/protocol/hash_to_curve.hpp>
#include <parcurve/protocol/psi.hpp>
#include <thread>

#include "check.hpp"
#include "vectors.hpp"

using namespace parcurve;
using namespace released;
using namespace std::chrono_literals;

namespace {

static_assert(int(Hash::sha1) == 0 && int(Hash::sha224) == 1 && int(Hash::sha256) == 2 &&
              int(Hash::sha384) == 3 && int(Hash::sha512) == 4);
static_assert(int(Ecdh::plain) == 0 && int(Ecdh::cofactor) == 1);
static_assert(int(Scheme::hpke) == 0 && int(Scheme::elgamal) == 1);
static_assert(max_message_bytes == 65536);

PrivateKey rfc6979_key() { return {Curve::named("P-256"), from_hex(hex::key)}; }

void keys() {
  const Curve curve = Curve::named("P-256");
  const PrivateKey key = PrivateKey::read(rfc6979_key().to_pem());
  CHECK(to_hex(key.scalar()) == hex::key && key.curve().name() == curve.name());
  const std::string pem = key.public_key().to_pem();
  for (const PublicKey& each :
       {PublicKey::read(as_bytes(pem)), PublicKey(curve, from_hex("03" + hex::key_x))})
    CHECK(to_hex(each.point()) == "04" + hex::key_x + hex::key_y && each.curve().name() == curve.name());
  CHECK(PrivateKey::generate(curve).scalar().size() == 32);
  CHECK(PrivateKey::generate(curve, 2).size() == 2 &&
        PrivateKey::generate(curve, 3, {.threads = 1}).size() == 3);
  require_same_curve(curve, key.curve());
  CHECK_THROWS(std::invalid_argument, require_same_curve(curve, Curve::named("P-384")));
  CHECK_THROWS(std::invalid_argument, PrivateKey(curve, Bytes{0}));
  CHECK_THROWS(std::invalid_argument, PublicKey(curve, Bytes{0}));
}

void agreement() {
  const Curve x25519 = Curve::named("x25519");
  CHECK(to_hex(derive({x25519, from_hex(hex::alice)}, PublicKey(x25519, from_hex(hex::bob_public)))) ==
        hex::shared);
  const std::array own{rfc6979_key(), PrivateKey(Curve::named("P-256"), Bytes{2})};
  const ByteView g = own[0].curve().generator();
  const Bytes infinity{0};
  CHECK(to_hex(derive(own[0], PublicKey(own[0].curve(), g), Ecdh::cofactor)) == hex::key_x);
  const Results many = derive(own[0], std::array<ByteView, 2>{g, infinity});
  CHECK(to_hex(many[0].point) == hex::key_x && many[1].status == Status::point_at_infinity);
  CHECK(to_hex(derive(own[1], std::array{g}, Ecdh::plain, {.threads = 1})[0].point) == hex::two_gx);
  CHECK(to_hex(derive(own, std::array{g, g})[1].point) == hex::two_gx);
  CHECK(to_hex(derive(own, std::array{g, g}, Ecdh::cofactor, {.threads = 1})[0].point) == hex::key_x);
}

/// The examples of FIPS 180.
void hashes() {
  const ByteView abc = as_bytes("abc");
  CHECK(to_hex(digest(Hash::sha1, abc)).starts_with("a9993e364706816a"));
  CHECK(to_hex(digest(Hash::sha224, abc)).starts_with("23097d223405d822"));
  CHECK(to_hex(digest(Hash::sha256, abc)).starts_with("ba7816bf8f01cfea"));
  CHECK(to_hex(digest(Hash::sha384, abc)).starts_with("cb00753f45a35e8b"));
  CHECK(to_hex(digest(Hash::sha512, source_of(abc))).starts_with("ddaf35a193617aba"));
}

void signatures() {
  const PrivateKey key = rfc6979_key();
  const PublicKey& peer = key.public_key();
  const ByteView message = as_bytes("sample");
  const Bytes hashed = digest(Hash::sha256, message);
  const Bytes signature = from_hex("3046022100" + hex::r + "022100" + hex::s);
  CHECK(sign(key, message) == signature && sign(key, message, Hash::sha256) == signature);
  CHECK(sign_digest(key, hashed) == signature && sign_digest(key, hashed, Hash::sha256) == signature);
  CHECK(verify(peer, message, signature) && !verify(peer, message, signature, Hash::sha1));
  CHECK(verify_digest(peer, hashed, signature));
  const std::vector<SignedMessage> batch{{peer, message, signature},
                                         {.key = peer, .message = hashed, .signature = signature}};
  CHECK(verify(batch) == std::vector{true, false});
  CHECK(verify(batch, Hash::sha1, {.threads = 1}) == std::vector{false, false});
  CHECK(verify(std::array{SignedMessage{rfc6979_key().public_key(), message, sign(key, message)}})[0]);
}

void encryption() {
  const PrivateKey key = rfc6979_key();
  const ByteView text = as_bytes("text");
  Bytes by_default;
  Bytes elgamal;
  encrypt(key.public_key(), source_of(text), sink_into(by_default));
  encrypt(key.public_key(), source_of(text), sink_into(elgamal), Scheme::elgamal);
  CHECK(as_text(by_default).starts_with("parcurveH") && as_text(elgamal).starts_with("parcurveE"));
  for (const Bytes& sealed : {by_default, elgamal, encrypt(key.public_key(), text),
                              encrypt(key.public_key(), text, Scheme::elgamal)}) {
    Bytes opened;
    const Scheme scheme = as_text(sealed).starts_with("parcurveH") ? Scheme::hpke : Scheme::elgamal;
    decrypt(key, source_of(sealed), sink_into(opened), scheme);
    CHECK(as_text(opened) == "text" && decrypt(key, sealed, scheme) == opened);
  }
  by_default.back() ^= 1;
  CHECK_THROWS(std::invalid_argument, decrypt(key, by_default));
}

/// RFC 9380, J.1.1.
void hashing_to_a_curve() {
  const Curve curve = Curve::named("P-256");
  const std::string domain = "QUUX-V01-CS02-with-P256_XMD:SHA-256_SSWU_RO_";
  const std::string x = "0bb8b87485551aa43ed54f009230450b492fead5f1cc91658775dac4a3388a0f";
  const std::array messages{as_bytes("abc")};
  CHECK(hash_to_curve_suite(curve) == "P256_XMD:SHA-256_SSWU_RO_");
  CHECK(to_hex(hash_to_curve(curve, as_bytes(domain), messages)[0].point) == "02" + x);
  CHECK(to_hex(hash_to_curve(curve, as_bytes(domain), messages, {PointFormat::x})[0].point) == x);
}

psi::Identifiers each_of(const std::vector<std::string_view>& names) {
  return [names, next = std::size_t{0}]() mutable -> std::optional<std::string_view> {
    if (next == names.size()) return std::nullopt;
    return names[next++];
  };
}

void intersection() {
  const PrivateKey a = rfc6979_key();
  const PrivateKey b = PrivateKey::generate(a.curve());
  const psi::MaskOptions plain{};
  CHECK(!plain.shuffle && !plain.trim && !plain.lower_case);
  for (const bool defaults : {true, false}) {
    const auto own = [] { return each_of({"ann", " Bob", "cy"}); };
    Bytes masked;
    Bytes mine;
    Bytes theirs;
    std::string verdicts;
    const auto note = [&](bool shared) { verdicts += shared ? 'y' : 'n'; };
    if (defaults) {
      psi::mask(a, own(), sink_into(masked));
      psi::mask(b, each_of({"cy", "bob"}), sink_into(theirs));
      psi::remask(b, source_of(masked), sink_into(mine));
      psi::match(a, own(), source_of(mine), source_of(theirs), note);
    } else {
      psi::mask(a, own(), sink_into(masked), {false, true, true}, {.threads = 1});
      psi::mask(b, each_of({"cy", "bob"}), sink_into(theirs),
                {.shuffle = true, .trim = true, .lower_case = true});
      psi::remask(b, source_of(masked), sink_into(mine), {.threads = 1});
      psi::match(a, own(), source_of(mine), source_of(theirs), note, {.threads = 1});
    }
    CHECK(verdicts == "nyy");
  }
}

void server_options() {
  const ServerOptions plain{};
  CHECK(plain.host == "127.0.0.1" && plain.port == 0 && plain.max_connections == 4096);
  CHECK(plain.handshake_time == 10s && plain.idle_time == 5min && plain.threads == 0);
  CHECK(!plain.on_handshake && !plain.on_message && !plain.on_close && !plain.narrator);
  const ServerOptions positional{"127.0.0.1", 1, 2, 3s, 4s, 5, {}, {}, {}, Narrator()};
  CHECK(positional.max_connections == 2 && positional.idle_time == 4s && positional.threads == 5);
}

void channel() {
  const Curve curve = Curve::named("P-256");
  std::vector<std::string> fingerprints;
  std::string heard;
  std::string faults;
  int server_steps = 0;
  int client_steps = 0;
  Server server(
      curve, {.host = "127.0.0.1",
              .port = 0,
              .max_connections = 4,
              .handshake_time = 30s,
              .idle_time = 30s,
              .threads = 1,
              .on_handshake = [&](std::size_t, const std::string& print) { fingerprints.push_back(print); },
              .on_message = [&](std::size_t client,
                                ByteView text) { heard += std::to_string(client).append(as_text(text)); },
              .on_close = [&](std::size_t, const std::string& fault) { faults += fault; },
              .narrator = [&](const std::string&) { ++server_steps; }});
  std::jthread serving([&](const std::stop_token& token) {
    const std::stop_callback on_stop(token, [&] { server.stop(); });
    server.run();
  });
  Client first(curve, "127.0.0.1", server.port());
  first.send(as_bytes("a"));
  first.finish();
  Client second(curve, "127.0.0.1", server.port(), [&](const std::string&) { ++client_steps; });
  second.send(as_bytes("b"));
  second.finish();
  serving.request_stop();
  serving.join();
  CHECK(heard == "1a2b" && faults.empty() && server_steps > 0 && client_steps > 0);
  CHECK(fingerprints == std::vector{first.fingerprint(), second.fingerprint()});
}

}  // namespace

int main() {
  return run({keys, agreement, hashes, signatures, encryption, hashing_to_a_curve, intersection,
              server_options, channel});
}
