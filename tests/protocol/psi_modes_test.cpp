#include <set>

#include "protocol/psi_fixture.hpp"
#include "support/skip.hpp"

namespace parcurve::test {
namespace {

Names numbers(std::size_t first, std::size_t count) {
  Names names(count);
  for (std::string& name : names) name = std::to_string(first++);
  return names;
}

class PsiModes : public Psi {
 protected:
  Bytes shuffled(const Bytes& file) const {
    Bytes again;
    psi::remask_shuffled(b, source_of(file), sink_into(again));
    return again;
  }
  std::uint64_t count(const Bytes& query, const Bytes& other) const {
    return psi::count(a, source_of(query), source_of(other));
  }
};

TEST_F(PsiModes, ColumnsStayApart) {
  const Names ours{"ab", "c", "a", "bc", "", "abc", "abc", "", "", ""};
  EXPECT_EQ(intersect(ours, {"a", "bc", "abc", "", "", ""}, {.columns = 2, .keep = {""}}), "01010");
  EXPECT_EQ(intersect({" A", "b "}, {"a ", " B"}, {.trim = true, .lower_case = true, .columns = 2}), "1");
  EXPECT_ERROR(masked(a, {"a", "b", "c"}, {.columns = 2}), "fewer fields");
  EXPECT_ERROR(masked(a, {}, {.columns = 0}), "from 1 to 255");
  EXPECT_ERROR(masked(a, {}, {.columns = 256}), "from 1 to 255");
}

TEST_F(PsiModes, NfcJoinsWhatUnicodeCallsEquivalent) {
  // From UAX 15: an accent, marks in either order, the angstrom sign, Hangul, and a ligature, which NFC
  // keeps.
  const Names ours{"e\u0301", "q\u0307\u0323", "\u212b", "\u1100\u1161", "\ufb01"};
  const Names others{"\u00e9", "q\u0323\u0307", "\u00c5", "\uac00", "fi"};
  EXPECT_EQ(intersect(ours, others, {.exact = true}), "00000");
  EXPECT_EQ(intersect(ours, others, {.nfc = true, .exact = true}), "11110");
  EXPECT_EQ(intersect({"J\u030c", "I\u0307"}, {"\u01f0", "\u0130"}, {.lower_case = true, .nfc = true}), "11");
  EXPECT_ERROR(masked(a, {"\xe9"}, {.nfc = true}), "not UTF-8");
  std::string heaped = "a";
  for (int i = 0; i < 256; ++i) heaped += "\u0301";
  masked(a, {heaped}, {.nfc = true});
  EXPECT_ERROR(masked(a, {heaped + "\u0301"}, {.nfc = true}), "256 combining marks");
}

TEST_F(PsiModes, SettingsThatDifferAreAnError) {
  const Names names{"x", "y"};
  const std::pair<psi::MaskOptions, const char*> cases[] = {
      {{.trim = true, .exact = true}, "trimmed"},    {{}, "exactly"},
      {{.exact = true, .phone = true}, "telephone"}, {{.lower_case = true, .exact = true}, "lower-cased"},
      {{.nfc = true, .exact = true}, "NFC"},         {{.columns = 2, .exact = true}, "column"}};
  for (const auto& setting : cases) {
    const psi::MaskOptions& how = setting.first;
    const char* words = setting.second;
    for (const auto hide : {masked, indexed}) {
      EXPECT_ERROR(matches(a, names, remasked(b, masked(a, names, {.exact = true})), hide(b, names, how)),
                   words);
      EXPECT_ERROR(count(shuffled(masked(a, names, how)), hide(b, names, {.exact = true})), words);
    }
  }
}

TEST_F(PsiModes, AShuffleCanBeCountedAndNotMatched) {
  const Bytes query = masked(a, {"x", "y", "x", "z", "x", ""});
  const Names others{"x", "x", "z", "w"};
  for (const Bytes& other : {masked(b, others, {.shuffle = true}), indexed(b, others)}) {
    EXPECT_EQ(count(shuffled(query), other), 2);
    EXPECT_EQ(count(remasked(b, query), other), 2);
    EXPECT_EQ(count(shuffled(masked(a, {})), other), 0);
    EXPECT_ERROR(matches(a, mine, shuffled(query), other), "only be counted");
  }
  EXPECT_EQ(psi::inspect(source_of(shuffled(query))).rows, 3);
}

TEST_F(PsiModes, AShuffleHidesTheOrder) {
  const Bytes query = masked(a, numbers(0, 400));
  const Bytes ordered = remasked(b, query);
  const auto points = [&](const Bytes& file, std::size_t first, std::size_t count) {
    // Only the first has labels.
    const std::size_t record = &file == &ordered ? 16 + 21 : 21;
    std::set<std::string_view> some;
    for (std::size_t i = first; i < first + count; ++i)
      some.insert(as_text(file).substr(file.size() - 32 - record * i - 21, 21));
    return some;
  };
  const Bytes mixed = shuffled(query);
  EXPECT_EQ(points(mixed, 0, 400), points(ordered, 0, 400));
  auto half = points(ordered, 0, 200);
  half.merge(points(mixed, 0, 200));
  EXPECT_NEAR(static_cast<double>(half.size()), 300, 40);
  EXPECT_NE(mixed, shuffled(query));
}

TEST_F(PsiModes, AnIndexWorksOnEachKindOfCurve) {
  for (const char* name : {"P-256", "ristretto255", "edwards25519", "secp112r2"}) {
    a = PrivateKey::generate(Curve::named(name), weak);
    b = PrivateKey::generate(a.curve(), weak);
    EXPECT_EQ(intersect(mine, theirs), "110011") << name;
    EXPECT_EQ(intersect(mine, {}, {}), "000000") << name;
  }
}

TEST_F(PsiModes, AQueryReadsOnlyItsBlocksOfASmallIndex) {
  const Bytes index = indexed(b, numbers(0, 10'000));
  EXPECT_LE(index.size(), 12 * 10'000);
  const Bytes query = remasked(b, masked(a, {"17", "10000", "9999"}));
  std::size_t bytes_read = 0;
  const Source all = source_of(index);
  const detail::SeekingSource counting{[&](std::span<std::uint8_t> buffer) {
                                         bytes_read += buffer.size();
                                         return all(buffer);
                                       },
                                       [&](std::uint64_t size) { return detail::skip(all, size); }};
  EXPECT_EQ(psi::count(a, source_of(query), counting), 2);
  EXPECT_LT(bytes_read, index.size() / 8);
  EXPECT_EQ(psi::count(a, source_of(query), in_pieces(std::string(as_text(index)), 1000)), 2);
  EXPECT_EQ(count(remasked(b, masked(a, numbers(9000, 2000))), index), 1000);
}

TEST_F(PsiModes, DamageToAnIndexNeverLosesARowUnseen) {
  const Bytes index = indexed(b, numbers(0, 1100));
  const Bytes query = remasked(b, masked(a, {"1", "500", "x"}));
  Random random;
  for (std::size_t round = 0; round < 500; ++round) {
    // The head and the directory come first, and every byte of those is tried.
    const std::size_t at = round < 220 ? round : random.index(index.size());
    Bytes changed = index;
    changed[at] ^= 1 << random.index(8);
    EXPECT_THROW(psi::inspect(source_of(changed), curve), std::invalid_argument) << at;
    try {
      EXPECT_EQ(count(query, changed), 2) << at;
    } catch (const std::invalid_argument& fault) {
      EXPECT_TRUE(std::string_view(fault.what()).starts_with("theirs: "));
    }
    EXPECT_THROW(count(query, Bytes(index.data(), index.data() + at)), std::invalid_argument) << at;
  }
  Bytes longer = index;
  longer.push_back(0);
  EXPECT_ERROR(count(query, longer), "longer");

  // An update that stopped after the head leaves blocks that are whole, but of another index.
  Bytes spliced = indexed(b, numbers(2000, 1100));
  std::copy_n(index.begin(), 79, spliced.begin());
  EXPECT_ERROR(count(query, spliced), "damaged");
}

TEST_F(PsiModes, InspectionSaysWhatAFileIs) {
  const Bytes query = masked(
      a, mine,
      {.trim = true, .nfc = true, .columns = 2, .exact = true, .date_format = {"%d.%m.%Y"}, .keep = {""}});
  const psi::FileInfo info = psi::inspect(source_of(query));
  EXPECT_TRUE(info.version == 3 && info.how.exact && info.how.date_format == Names{"%d.%m.%Y"} &&
              info.stage == psi::Stage::masked && info.rows == 3);
  EXPECT_TRUE(info.how.trim && !info.how.lower_case && info.how.nfc && info.how.columns == 2);
  EXPECT_EQ(info.curve->name(), "brainpoolP160r1");
  EXPECT_EQ(psi::inspect(source_of(indexed(b, theirs))).rows, 3);
  for (const Bytes& file : {query, shuffled(query)}) {
    for (std::size_t i = 0; i < file.size(); ++i) {
      Bytes changed = file;
      changed[i] ^= 1 << i % 8;
      ASSERT_THROW(psi::inspect(source_of(changed)), std::invalid_argument) << i;
    }
  }
}

}  // namespace
}  // namespace parcurve::test
