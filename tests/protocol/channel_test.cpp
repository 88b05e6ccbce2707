#include <arpa/inet.h>
#include <sys/resource.h>

#include <map>
#include <optional>
#include <thread>

#include "parcurve/protocol/ecdh.hpp"
#include "protocol/channel/session.hpp"
#include "protocol/common/header.hpp"
#include "support/fixtures.hpp"
#include "support/gmp_allocations.hpp"

namespace parcurve::test {
namespace {

using detail::Frame;

/// A loopback connection that sends whatever the test wants.
class RawClient {
 public:
  explicit RawClient(std::uint16_t port) {
    sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    EXPECT_EQ(connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
  }
  RawClient(const RawClient&) = delete;
  RawClient& operator=(const RawClient&) = delete;
  ~RawClient() { close(socket_); }

  void send(ByteView bytes) const { ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }
  /// Without its length; empty if the connection has closed.
  Bytes frame() const {
    const Bytes prefix = receive(detail::frame_prefix_size);
    return prefix.empty() ? prefix : receive(integer_of(prefix).get_ui());
  }

 private:
  Bytes receive(std::size_t size) const {
    Bytes bytes(size);
    bytes.resize(std::max<ssize_t>(recv(socket_, bytes.data(), size, MSG_WAITALL), 0));
    return bytes;
  }

  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

class Channel : public ::testing::Test {
 protected:
  void start(ServerOptions options = {.handshake_time = std::chrono::seconds(120)}) {
    options.on_handshake = [this](std::size_t client, const std::string& fingerprint) {
      fingerprints[client] = fingerprint;
    };
    if (!options.deliver)
      options.deliver = [this](std::size_t client, ByteView message, const std::function<void()>& done) {
        messages[client] += to_hex(message) + ";";
        done();
      };
    options.narrator = [this](const std::string& step) {
      batched = batched ||
                (step.find("batch of") != std::string::npos && step.find("batch of 1,") == std::string::npos);
    };
    server.emplace(curve, options);
    port = server->port();
    thread = std::thread([this] { server->run(); });
  }
  void stop() {
    server->stop();
    if (thread.joinable()) thread.join();
  }
  void TearDown() override { stop(); }

  Bytes hello(ByteView point) const {
    return detail::concatenated({detail::make_header(detail::Format::channel, curve), point});
  }

  Curve curve = Curve::named("P-256");
  std::optional<Server> server;
  std::uint16_t port = 0;
  std::thread thread;
  std::map<std::size_t, std::string> fingerprints;
  std::map<std::size_t, std::string> messages;
  bool batched = false;
};

Bytes sample(const std::string& name) {
  std::ifstream file(PARCURVE_SOURCE "/tests/samples/" + name, std::ios::binary);
  return Bytes(std::istreambuf_iterator<char>(file), {});
}

/// The first message among a client's frames, for a server that drew this key. Its own is p256-b.key.
std::string first_message(const PrivateKey& key, const Bytes& frames) {
  const Source source = source_of(frames);
  const auto next = [&] {
    return detail::read_exactly(
        source,
        detail::frame_size(detail::read_exactly(source, detail::frame_prefix_size), detail::max_frame));
  };
  const Bytes first = next();
  const ByteView hello = body_of(first, Frame::hello);
  const detail::Hello said = detail::Hello::read(hello, key.curve());
  Bytes points = detail::concatenated({key.public_key().point()});
  Bytes secrets = derive(key, PublicKey(key.curve(), said.point));
  if (said.authenticated) {
    const PrivateKey own = PrivateKey::read(sample("p256-b.key"));
    sink_into(points)(own.public_key().point());
    sink_into(secrets)(derive(own, PublicKey(key.curve(), said.point)));
  }
  detail::Session session(hello, points, secrets);
  EXPECT_EQ(to_hex(body_of(next(), Frame::confirmation)), to_hex(session.client_confirmation));
  return std::string(as_text(session.open(next())));
}

// The release wrote the second sample. The others were made from docs/formats.md with OpenSSL.
TEST(ChannelSample, Opens) {
  EXPECT_EQ(first_message(PrivateKey::read(sample("dik256.key")), sample("channel-v1.bin")),
            "A sample of version 1.");
  EXPECT_EQ(first_message(PrivateKey::read(sample("p256.key")), sample("2adf36a/channel-v1.bin")),
            "Written by parcurve 0.1.0.");
  EXPECT_EQ(first_message(PrivateKey::read(sample("p256.key")), sample("channel-v2.bin")),
            "A sample of version 2.");
}

TEST_F(Channel, MessagesArriveAndFingerprintsAgree) {
  start();
  Client client(curve, "127.0.0.1", port);
  for (const Bytes& message : {Bytes{0, 1}, Bytes{}}) client.send(message);
  EXPECT_ERROR(client.send(Bytes(max_message_bytes + 1)), "limit");
  client.finish();
  EXPECT_ERROR(Client(Curve::named("P-384"), "127.0.0.1", port), "made on secp384r1, not on secp256r1");
  stop();
  EXPECT_EQ(messages[1], "0001;;");
  EXPECT_EQ(fingerprints[1], client.fingerprint());
}

// The ladder's work depends only on a scalar's leading zeros, so a count of allocations is a count of
// multiplications.
TEST_F(Channel, EachSideMultipliesByItsOwnMethod) {
  curve = Curve::named("dik256");
  const PrivateKey key(curve, bytes_of(curve.parameters().order / 2, curve.scalar_size()));
  // The first call builds the curve's engine, which takes GMP too.
  curve.multiply(key.scalar(), curve.generator());
  const Method counted{.field = "gmp", .algorithm = "ladder"};
  const std::size_t one_product = gmp_allocations([&] {
    curve.multiply(key.scalar(), curve.generator(),
                   {.threads = 1, .public_scalars = true, .method = counted});
  });
  for (const bool at_server : {true, false}) {
    const std::size_t count = gmp_allocations([&] {
      start({.threads = 1, .key = key, .method = at_server ? counted : Method(), .public_scalars = true});
      Client client(curve, "127.0.0.1", port, {},
                    {.peer = key.public_key(),
                     .threads = 1,
                     .method = at_server ? Method() : counted,
                     .public_scalars = true});
      client.finish();
      stop();
      EXPECT_EQ(fingerprints[1], client.fingerprint());
    });
    // They are the side's point, the shared secret and the server's proof.
    EXPECT_NEAR(static_cast<double>(count) / static_cast<double>(one_product), 3, 0.45) << at_server;
  }
}

TEST_F(Channel, AVariableTimeMethodMustBeAllowed) {
  const Method naf{.algorithm = "naf"};
  EXPECT_ERROR(Server(curve, {.method = naf}), "only for study");
  start();
  EXPECT_ERROR(Client(curve, "127.0.0.1", port, {}, {.method = naf}), "only for study");
  Client(curve, "127.0.0.1", port).finish();
  stop();
  EXPECT_TRUE(fingerprints.contains(1)) << "the refused client had connected";
}

TEST_F(Channel, MessagesAreConfirmedAsTheyAreDelivered) {
  std::vector<std::function<void()>> held;
  start({.handshake_time = std::chrono::seconds(120),
         .deliver = [&](std::size_t /*client*/, ByteView message, std::function<void()> done) {
           message[0] < 3 ? done() : held.push_back(std::move(done));
         }});
  Client client(curve, "127.0.0.1", port, {}, {.timeout = std::chrono::seconds(2)});
  for (std::uint8_t i = 0; i < 5; ++i) client.send(Bytes{i});
  EXPECT_ERROR(client.finish(), "messages 1 to 3 are confirmed");
  EXPECT_EQ(client.confirmed(), 3);
  stop();
}

TEST_F(Channel, AClientThatIsDroppedUnfinishedLosesNothing) {
  start();
  {
    Client client(curve, "127.0.0.1", port);
    for (int i = 0; i < 500; ++i) client.send(Bytes{1});
  }
  stop();
  EXPECT_EQ(messages[1].size(), 3 * 500);
}

TEST_F(Channel, AThousandHandshakesAtOnce) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &limit), 0);
  start();
  const auto keys = PrivateKey::generate(curve, 1000);
  std::vector<std::unique_ptr<RawClient>> clients(keys.size());
  for (auto& client : clients) client = std::make_unique<RawClient>(port);
  for (std::size_t i = 0; i < keys.size(); ++i)
    clients[i]->send(make_frame(Frame::hello, hello(keys[i].public_key().point())));
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Bytes reply = clients[i]->frame();
    const ByteView point = body_of(reply, Frame::reply).first(65);
    detail::Session session(hello(keys[i].public_key().point()), point,
                            derive(keys[i], std::array{point})[0].point);
    clients[i]->send(detail::concatenated(
        {make_frame(Frame::confirmation, session.client_confirmation), session.seal(Frame::goodbye, {})}));
    ASSERT_EQ(to_hex(body_of(clients[i]->frame(), Frame::goodbye)), to_hex(session.receipt));
  }
  stop();
  EXPECT_EQ(fingerprints.size(), keys.size());
  EXPECT_TRUE(batched);
}

TEST_F(Channel, ABadClientCostsOnlyItsOwnConnection) {
  start();
  Client good(curve, "127.0.0.1", port);
  const RawClient silent(port);
  RawClient(port).send(Bytes{0, 0});
  Random random;
  const Bytes valid = detail::concatenated(
      {make_frame(Frame::hello, hello(curve.generator())), make_frame(Frame::confirmation, Bytes(32))});
  for (int round = 0; round < 100; ++round) {
    // Whatever follows the damage, the wrong confirmation or the padding ends the connection.
    Bytes sent = round % 4 == 0 ? random.bytes(9) : valid;
    sent[random.index(sent.size())] ^= 1 << random.index(8);
    sent.resize(5000);
    const RawClient bad(port);
    bad.send(sent);
    for (Bytes frame = bad.frame(); !frame.empty(); frame = bad.frame())
      ASSERT_NE(frame[0], static_cast<std::uint8_t>(Frame::goodbye));
  }
  const RawClient invalid(port);
  invalid.send(make_frame(Frame::hello, hello(Bytes{0})));
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "key is invalid", std::string(as_text(invalid.frame())));
  good.finish();
  stop();
  EXPECT_EQ(fingerprints.size(), 1);
}

TEST_F(Channel, LimitsOnTimeAndConnections) {
  start({.max_connections = 1, .handshake_time = std::chrono::seconds(1)});
  const RawClient silent(port);
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "limit of connections",
                      std::string(as_text(RawClient(port).frame())));
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "silent", std::string(as_text(silent.frame())));
}

}  // namespace
}  // namespace parcurve::test
