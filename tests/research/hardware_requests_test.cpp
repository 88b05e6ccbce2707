// The request lines of a generated design's `simulate`.
#include "support/echo_model.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

std::string answers_to(const std::string& text, int status) {
  std::istringstream in(text);
  std::ostringstream out, log;
  EchoModel model;
  EXPECT_EQ(simulation::serve(model, EchoModel::design, in, out, log), status);
  return out.str();
}

TEST(Simulate, RandomlyDressedFilesReadLikeCleanOnes) {
  using Picks = std::vector<std::string>;
  Random random;
  for (int round = 0; round < 200; ++round) {
    const std::string ending = random.pick(Picks{"\n", "\r\n", "\r"});
    const std::string separator = random.pick(Picks{" ", "\t", ",", ";", "|", " , "});
    const auto dressed = [&](std::string field) {
      if (random.index(2) == 0) std::transform(field.begin(), field.end(), field.begin(), ::toupper);
      const std::string quote = random.pick(Picks{"", "\""});
      return quote + field + quote;
    };
    std::string text = random.pick(Picks{"", "\xef\xbb\xbf"}) +
                       random.pick(Picks{"", dressed("scalar") + separator + dressed("point") + ending});
    std::string expected;
    for (std::size_t i = random.index(8); i > 0; --i) {
      const mpz_class k = random.below(1 << 16);
      const std::string x = to_hex(bytes_of(random.below(mpz_class(1) << 35), 5));
      const std::size_t cycles = 1 + random.index(9);
      text += random.pick(Picks{"", ending, ",," + ending, "# a, b" + ending}) +
              dressed(random.pick(Picks{"", "0x", "000"}) + k.get_str(16)) + separator +
              dressed("04" + x + to_hex(bytes_of(cycles, 5))) + random.pick(Picks{"", " # note"}) +
              (i > 1 ? ending : "");
      expected += "04" + to_hex(bytes_of(k, 5)) + x + ' ' + std::to_string(cycles) + '\n';
    }
    ASSERT_EQ(answers_to(text, 0), expected) << text;
  }
}

TEST(Simulate, AFaultTakesItsLineAndNamesItsCause) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"5ec7e7 G", "the scalar is out of range"},
      {"5ec7z G", "the scalar is not hexadecimal"},
      {"5ec7", "a request is a scalar and then a point"},
      {"5ec7 0200000000aa", "the point must be G, or uncompressed: 04 and then 20 digits"},
      {"5ec7 040800000000aa00000007", "a coordinate is too wide for the field"},
      {std::string(70'000, '0') + "1 G", "the line is too long: the limit is 65536 bytes"}};
  for (const auto& [line, cause] : faults)
    EXPECT_EQ(answers_to("\r\n" + line + "\r\n2 g", 1),
              "error: line 2: " + cause + "\n04000000000200000000aa 7\n");
}

/// A request that an echo model answers after this many cycles.
std::string lasting(int cycles, int scalar) {
  return mpz_class(scalar).get_str(16) + " 0400000000aa" + to_hex(bytes_of(cycles, 5)) + '\n';
}

template <class Model>
std::tuple<int, std::string, std::string> served(Model model, const std::string& text) {
  std::istringstream in(text);
  std::ostringstream out, log;
  const int status = simulation::serve(model, EchoModel::design, in, out, log);
  return {status, out.str(), log.str()};
}

TEST(Simulate, AnswersKeepTheOrderOfTheLinesAndTheTotalFollows) {
  const std::string requests = lasting(90, 1) + "2\n" + lasting(50, 3) + lasting(10, 4) + lasting(20, 5);
  const std::string answers =
      "04000000000100000000aa 90\nerror: line 2: a request is a scalar and then a point\n"
      "04000000000300000000aa 50\n04000000000400000000aa 10\n04000000000500000000aa 20\n";
  EXPECT_EQ(served(EchoModel{}, requests), std::tuple(1, answers, "total cycles: 170\n"));
  // The others come and go while the first runs, and a cycle goes to taking that one.
  EXPECT_EQ(served(EchoCores{}, requests), std::tuple(1, answers, "total cycles: 91\n"));
}

TEST(Simulate, TagsAreReusedOnlyAfterTheirAnswers) {
  std::string faults;
  for (int i = 0; i < 65535; ++i) faults += "2\n";
  const auto [status, answers, log] = served(EchoCores{}, lasting(90, 1) + faults + lasting(10, 4));
  EXPECT_TRUE(answers.starts_with("04000000000100000000aa 90\n")) << log;
  EXPECT_TRUE(answers.ends_with("\n04000000000400000000aa 10\n")) << log;
}

TEST(Simulate, AnAnswerUnderAStrayTagStopsIt) {
  EXPECT_EQ(served(EchoCores{.tag_error = 1}, lasting(5, 1)),
            std::tuple(2, "", "error: the design answers under a tag that no request has\n"));
}

}  // namespace
}  // namespace parcurve::test
