#include "parcurve/protocol/psi.hpp"

#include "parcurve/protocol/ecdh.hpp"
#include "protocol/psi/psi_file.hpp"
#include "protocol/psi_fixture.hpp"

namespace parcurve::test {
namespace {

TEST_F(Psi, FindsTheSharedRows) {
  EXPECT_EQ(intersect(mine, theirs), "110011");
  EXPECT_EQ(intersect(mine, theirs, {.exact = true}), "010010");
  EXPECT_EQ(intersect(mine, theirs, {.trim = true, .exact = true}), "010011");
  EXPECT_EQ(intersect(mine, {}), "000000");
}

TEST_F(Psi, AMaskedFileShowsNeitherOrderNorRepeats) {
  EXPECT_EQ(masked(a, {"x", "y", "X", "z", "x"}), masked(a, {"z", "y", "x"}, {.shuffle = true}));
  const Bytes in_order = masked(a, mine, {.keep_order = true});
  EXPECT_EQ(psi::inspect(source_of(in_order)).rows, 5);
  for (const Bytes& query : {in_order, masked(a, mine)})
    EXPECT_EQ(matches(a, {"z", "y", "x", "émile"}, remasked(b, query), masked(b, theirs)), "1011");
  EXPECT_ERROR(masked(a, mine, {.shuffle = true, .keep_order = true}), "cannot go with");
}

TEST_F(Psi, RemaskingDoesNotAnswerForEcdh) {
  const PrivateKey sender = PrivateKey::generate(curve, weak);
  const Bytes point = curve.multiply(Bytes{1}, sender.public_key().point());
  Bytes forged;
  const Sink sink = sink_into(forged);
  detail::PsiWriter writer(sink, curve, detail::PsiHead::of(detail::Format::masked, {}, Bytes(8)));
  writer.write(detail::concatenated({Bytes(16), point}));
  writer.finish(Bytes(16));
  const std::string secret = to_hex(derive(sender, b.public_key()));
  EXPECT_EQ(to_hex(remasked(b, forged)).find(secret), std::string::npos);
  Bytes by_the_key;
  psi::remask(b, source_of(forged), sink_into(by_the_key), {}, {.raw_key = true});
  EXPECT_NE(to_hex(by_the_key).find(secret), std::string::npos);
}

TEST_F(Psi, DamageIsNoticedBeforeAnyWork) {
  const Bytes good = remasked(b, masked(a, mine));
  Names many(20'000);
  for (std::size_t i = 0; i < many.size(); ++i) many[i] = std::to_string(i);
  for (Bytes damaged : {masked(b, many), indexed(b, many)}) {
    damaged.pop_back();
    const Source my_source = source_of(good);
    const Source their_source = source_of(damaged);
    struct : Dispatcher {
      Bytes run(std::size_t /*count*/, const Share& /*share*/, const Work& /*work*/) override {
        throw std::logic_error("work was done");
      }
    } idle;
    EXPECT_ERROR(psi::count(a, my_source, their_source, {.dispatcher = &idle}), "damaged");
  }
}

TEST_F(Psi, ADispatcherChangesWhereTheWorkRunsAndNotTheFile) {
  struct OneByOne : Dispatcher {
    std::size_t batch_size(const Options& /*options*/) const override { return 2; }
    Bytes run(std::size_t count, const Share& share, const Work& /*work*/) override {
      Bytes answers;
      for (std::size_t i = 0; i < count; ++i) sink_into(answers)(elsewhere(share(i, 1)));
      return answers;
    }
    void advance(std::size_t more) override { done += more; }
    Work elsewhere;
    std::size_t done = 0;
  } dispatcher;
  dispatcher.elsewhere = psi::work(a);
  const Names names{"ann", "", "bo", "\\N", "cy"};
  Bytes file;
  const psi::Tally tally = psi::mask(a, each_of(names), sink_into(file), {}, {.dispatcher = &dispatcher});
  EXPECT_EQ(file, masked(a, names));
  EXPECT_EQ((std::array{dispatcher.done, tally.used, tally.missing}), (std::array<std::size_t, 3>{3, 3, 1}));
  EXPECT_ERROR(dispatcher.elsewhere({}), "not a share");
  EXPECT_ERROR(dispatcher.elsewhere(Bytes{9, 0, 0}), "not a share");
  dispatcher.elsewhere = [](ByteView /*share*/) { return Bytes(); };
  EXPECT_ERROR(psi::index(a, each_of(names), sink_into(file), {}, {.dispatcher = &dispatcher}), "lost some");
}

TEST_F(Psi, AMixUpIsNeverAnEmptyIntersection) {
  const Bytes good = remasked(b, masked(a, mine));
  const Bytes other = masked(b, theirs);
  EXPECT_ERROR(matches(a, mine, other, good), "mine: this is a masked PSI file");
  EXPECT_ERROR(matches(b, mine, good, other), "another key");
  EXPECT_ERROR(matches(a, mine, good, masked(PrivateKey::generate(curve, weak), theirs)),
               "theirs: it was masked with another key");
  EXPECT_ERROR(matches(PrivateKey::generate(Curve::named("P-192"), weak), mine, good, other),
               "curves are different");
  EXPECT_ERROR(matches(a, {"x", "w"}, good, other), "index 1: mine was made from other identifiers");
  EXPECT_ERROR(matches(a, mine, good, masked(b, theirs, {.exact = true})), "mask mine again with `exact`");
  EXPECT_ERROR(matches(a, {"x", "y"}, good, other), "other identifiers");
  EXPECT_ERROR(matches(a, mine, good, other, {.phone = true}), "masked without `phone`");
  EXPECT_ERROR(remasked(b, other), "same key");
  for (std::size_t i = 0; i < other.size(); ++i) {
    Bytes changed = other;
    changed[i] ^= 1 << i % 8;
    ASSERT_THROW(matches(a, mine, good, changed), std::invalid_argument) << i;
    ASSERT_THROW(matches(a, mine, good, Bytes(other.data(), other.data() + i)), std::invalid_argument) << i;
  }
}

TEST_F(Psi, APointOffTheCurveIsRefusedEvenUnderAGoodChecksum) {
  Bytes file;
  const Sink sink = sink_into(file);
  detail::PsiWriter writer(sink, curve, detail::PsiHead::of(detail::Format::masked, {}, Bytes(8)));
  writer.write(Bytes(16 + 21, 0xff));
  writer.finish(Bytes(16));
  EXPECT_ERROR(remasked(b, file), "point 1 is not valid");
}

}  // namespace
}  // namespace parcurve::test
