// The normal form, from C++. tests/python/test_identifiers.py has the full table, for Python and the command.
#include <ctime>

#include "protocol/psi/identifiers/normal_form.hpp"
#include "protocol/psi_fixture.hpp"

namespace parcurve::test {
namespace {

using PsiIdentifiers = Psi;
using detail::NormalForm;

TEST_F(PsiIdentifiers, TwoExportsOfTheSameCustomersMatch) {
  EXPECT_EQ(intersect({"\u00a0Ann@X.org\u200b", "STRASSE", "Mary  Ann", "1001.0", "\\N", "#N/A", "other"},
                      {"ann@x.org", "straße", "Mary Ann", "1001", "\\N", "#N/A"}),
            "1111000");
  EXPECT_EQ(intersect({"02/01/1990", "0044-20-7946-0000", "NULL", "Nan"},
                      {"1990-01-02", "+442079460000", "NULL", "NAN"},
                      {.date_format = {"%d/%m/%Y"}, .phone = true, .null = {"NULL"}, .keep = {"Nan"}}),
            "1101");
}

TEST_F(PsiIdentifiers, AnAmbiguousOneHasItsIndexAndWritesNothing) {
  Bytes file;
  try {
    psi::mask(a, each_of({"ann", "bo", "2 Jan 1990"}), sink_into(file));
    FAIL();
  } catch (const psi::IdentifierError& error) {
    EXPECT_EQ(error.index(), 2);
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "`date_format=`", error.what());
  }
  EXPECT_TRUE(file.empty());
  EXPECT_ERROR(masked(a, {"ann", "32875"}, {.columns = 2, .names = {"name", "BirthDate"}}), "count of days");
}

TEST_F(PsiIdentifiers, DatesMustMeetDates) {
  const psi::MaskOptions two{.columns = 2};
  EXPECT_ERROR(intersect({"ann", "32875"}, {"ann", "1990-01-02"}, two), "mine: its column 2 holds no dates");
  EXPECT_ERROR(intersect({"1990-01-02", "ann"}, {"ann", "1990-01-02"}, two),
               "theirs: its column 1 holds no dates");
  EXPECT_EQ(intersect({"ann", ""}, {"ann", "", "bo", "1990-01-02"}, {.columns = 2, .keep = {""}}), "1");
}

TEST(NormalForm, AnyDateComesBackOrStops) {
  Random random;
  for (const std::string format :
       {"%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d", "%e %b %Y", "%B %d, %Y", "%d-%b-%Y", "%d%b%Y",
        "%a, %d %b %Y", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S"}) {
    NormalForm told({.date_format = {format}}, NormalForm::Use::masking);
    NormalForm untold({}, NormalForm::Use::masking);
    for (int round = 0; round < 200; ++round) {
      const std::time_t seconds = (static_cast<std::time_t>(random.index(45'000)) - 25'000) * 86'400;
      std::tm day{};
      gmtime_r(&seconds, &day);
      const auto written = [&](const std::string& how) {
        std::array<char, 64> text{};
        return std::string(text.data(), std::strftime(text.data(), text.size(), how.c_str(), &day));
      };
      ASSERT_EQ(told(written(format), 0).text, written("%F")) << written(format);
      ASSERT_EQ(untold(written("%F"), 0).text, written("%F"));
      EXPECT_ERROR(untold(written(format), 0), "`date_format=`");
    }
  }
}

TEST(NormalForm, AnyPunctuationOfANumberGivesItsDigits) {
  Random random;
  NormalForm form({.phone = true}, NormalForm::Use::masking);
  for (int round = 0; round < 1000; ++round) {
    std::string text = random.pick(Names{"+", "00", "(+", "tel:+"}) + "39";
    std::string expected = "+39";
    for (std::size_t i = 9 + random.index(5); i > 0; --i) {
      expected += random.pick(std::string_view("0123456789"));
      text += random.pick(Names{"", "", "", " ", "-", ".", ") ", "\u00a0", "\u2011"}) + expected.back();
    }
    ASSERT_EQ(form(text, 0).text, expected) << text;
  }
}

TEST(NormalForm, IsItsOwnNormalForm) {
  Random random;
  NormalForm form({}, NormalForm::Use::matching);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (std::size_t i = random.index(7); i > 0; --i)
      text += random.pick(Names{"a", "J", "ß", "Σ", " ", "\t", "\u200b", "\u200d", "\u0301", "\u030c",
                                "\u0345", "가", "\u11a7", "\u11a8", "’", "1", ".0"});
    const std::string once(form(text, 0).text);
    ASSERT_EQ(form(once, 0).text, once) << text;
  }
}

}  // namespace
}  // namespace parcurve::test
