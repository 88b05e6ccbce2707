// Lists that change from run to run: several files, updates and changed indexes.
#include <set>

#include "protocol/psi/sorted_set.hpp"
#include "protocol/psi_fixture.hpp"

namespace parcurve::test {
namespace {

class PsiChanges : public Psi {
 protected:
  using Files = std::vector<Bytes>;

  static psi::Sources sources_of(const Files& files) {
    psi::Sources sources;
    for (const Bytes& file : files) sources.push_back(source_of(file));
    return sources;
  }
  static Bytes since(const PrivateKey& key, const Files& earlier, const Names& names,
                     const psi::MaskOptions& how = {}) {
    Bytes file;
    psi::mask_since(key, sources_of(earlier), each_of(names), sink_into(file), how);
    return file;
  }
  static Bytes changed(decltype(&psi::add_to_index) change, const PrivateKey& key, const Bytes& old,
                       const Names& names) {
    Bytes file;
    change(key, source_of(old), each_of(names), sink_into(file), {}, {});
    return file;
  }
  static std::string verdicts(const PrivateKey& key, const Names& names, const Files& own,
                              const Files& others) {
    std::string all;
    psi::match(key, each_of(names), sources_of(own), sources_of(others),
               [&](bool shared) { all += shared ? '1' : '0'; });
    return all;
  }
  static std::string expected(const Names& names, const Names& others) {
    const std::set known(others.begin(), others.end());
    std::string all;
    for (const std::string& name : names) all += known.contains(name) ? '1' : '0';
    return all;
  }
  static Names numbers(int first, int end) {
    Names names;
    while (first < end) names.push_back("n" + std::to_string(first++));
    return names;
  }
};

/// Identifiers come from so few that many leave and return.
TEST_F(PsiChanges, BothSidesAreRightWeekAfterWeek) {
  struct Side {
    const PrivateKey& key;
    Names names{};
    Files masked{}, remasked{};
  };
  Random random;
  std::array<Side, 2> sides{{{a}, {b}}};
  for (int week = 0; week < 9; ++week) {
    for (const std::size_t i : {0, 1}) {
      Side& side = sides.at(i);
      const bool only_adds = week % 3 == 0;
      std::erase_if(side.names,
                    [&](const std::string& /*name*/) { return !only_adds && random.index(3) == 0; });
      Names added;
      while (added.size() < 12) added.push_back("n" + std::to_string(random.index(40)));
      side.names.insert(side.names.end(), added.begin(), added.end());
      side.masked.push_back(only_adds
                                ? masked(side.key, added, {.keep_order = week == 3})
                                : since(side.key, week % 2 == 0 ? side.masked : side.remasked, side.names));
      side.remasked.push_back(remasked(sides.at(1 - i).key, side.masked.back()));
    }
    for (const std::size_t i : {0, 1}) {
      const Side& own = sides.at(i);
      const Side& other = sides.at(1 - i);
      Files mixed = other.remasked;
      mixed.back() = other.masked.back();
      for (const Files& others : {other.masked, other.remasked, mixed, {indexed(other.key, other.names)}})
        ASSERT_EQ(verdicts(own.key, own.names, own.remasked, others), expected(own.names, other.names))
            << week;
      const std::set distinct(own.names.begin(), own.names.end());
      EXPECT_EQ(psi::count(own.key, sources_of(own.remasked), sources_of(other.remasked)),
                std::ranges::count(expected({distinct.begin(), distinct.end()}, other.names), '1'));
    }
  }
}

TEST_F(PsiChanges, TheirsMayMixEveryKindOfFile) {
  const Names names = numbers(0, 6);
  const Files own{remasked(b, masked(a, numbers(0, 4))), remasked(b, masked(a, numbers(2, 6)))};
  EXPECT_EQ(verdicts(a, names, own,
                     {indexed(b, {"n0"}), masked(b, {"n2"}), remasked(a, masked(b, {"n3", "n0"})),
                      indexed(b, {"n5"})}),
            "101101");
}

TEST_F(PsiChanges, AnUpdateHasOnlyTheChange) {
  const Bytes first = masked(a, numbers(0, 50));
  Bytes update;
  const psi::Tally tally = psi::mask_since(a, {source_of(first)}, each_of(numbers(3, 52)), sink_into(update));
  EXPECT_EQ(std::pair(tally.added, tally.removed), (std::pair<std::size_t, std::size_t>(2, 3)));
  const psi::FileInfo info = psi::inspect(source_of(remasked(b, update)));
  EXPECT_EQ(info.rows, 2);
  EXPECT_EQ(info.removed, 3);
  EXPECT_EQ(info.masked_by, psi::inspect(source_of(first)).masked_by);
  EXPECT_EQ(info.remasked_by, psi::inspect(source_of(masked(b, {}))).masked_by);
  EXPECT_NE(info.masked_by, info.remasked_by);
}

TEST_F(PsiChanges, FilesThatDoNotFollowEachOtherAreRefused) {
  const Bytes one = masked(b, numbers(0, 4));
  const Bytes two = since(b, {one}, numbers(1, 5));
  const Bytes three = since(b, {one, two}, numbers(2, 6));
  const Files own{remasked(b, masked(a, {"n1"}))};
  for (const Files& others : {Files{two}, {one, three}, {two, one}, {one, three, two}, {one, two, two}}) {
    EXPECT_ERROR(verdicts(a, {"n1"}, own, others), "does not follow the files");
    EXPECT_ERROR(since(b, others, numbers(2, 6)), "does not follow the files");
  }
  EXPECT_ERROR(verdicts(a, {"n1"}, own, {one, two, remasked(a, one)}),
               "same identifiers as a file before it");
  EXPECT_ERROR(since(b, {one, remasked(a, one)}, numbers(0, 4)), "same identifiers as a file before it");
  EXPECT_EQ(verdicts(a, {"n1"}, own, {one, one}), "1");
  EXPECT_ERROR(verdicts(a, {"n1"}, own, {indexed(b, {"n0"}), one, two}), "cannot remove rows from an index");
  EXPECT_ERROR(verdicts(a, {"n1", "n2"}, own, {one}), "`since=`");
  EXPECT_ERROR(verdicts(a, {"n1"}, own, own), "my own identifiers");
  EXPECT_ERROR(verdicts(a, {"n1"}, own, {}), "there is no file");
  const PrivateKey stranger = PrivateKey::generate(curve, weak);
  EXPECT_ERROR(verdicts(a, {"n1"}, own, {remasked(stranger, one)}), "remasked with another key");
  EXPECT_ERROR(verdicts(a, {"n1"}, own, {one, masked(stranger, {})}), "theirs, file 2 of 2");
  EXPECT_ERROR(since(a, {one}, numbers(0, 4)), "another key");
  EXPECT_ERROR(since(b, {one}, numbers(0, 4), {.exact = true}), "with the default settings");
  EXPECT_ERROR(since(b, {one}, numbers(0, 4), {.keep_order = true}), "cannot go with");
  EXPECT_ERROR(since(b, {one}, numbers(4, 8)), "takes the whole list");
  EXPECT_ERROR(psi::remask_shuffled(a, source_of(two), [](ByteView /*bytes*/) {}),
               "for a count, mask the whole list");
  EXPECT_ERROR(changed(psi::add_to_index, a, indexed(b, {}), {}), "another key");
}

TEST_F(PsiChanges, AnIndexGrowsAndShrinks) {
  const Names query = numbers(0, 1500);
  const Files own{remasked(b, masked(a, query))};
  for (const int start : {0, 300}) {
    Bytes index = changed(psi::add_to_index, b, indexed(b, numbers(0, start)), numbers(0, 600));
    index = changed(psi::add_to_index, b, index, numbers(500, 1400));
    EXPECT_EQ(verdicts(a, query, own, {index}), expected(query, numbers(0, 1400)));
    index = changed(psi::remove_from_index, b, index, numbers(-9, 1200));
    EXPECT_EQ(verdicts(a, query, own, {index}), expected(query, numbers(1200, 1400)));
    EXPECT_EQ(psi::inspect(source_of(index)).rows, 200);
  }
}

TEST_F(PsiChanges, NoDamageGoesUnseen) {
  const Names names = numbers(0, 3);
  const Files own{remasked(b, masked(a, names))};
  const Bytes first = masked(b, numbers(0, 2));
  for (Files others : {Files{remasked(a, first), remasked(a, since(b, {first}, numbers(1, 3)))},
                       Files{changed(psi::add_to_index, b, indexed(b, {"n1"}), {"n2"})}}) {
    ASSERT_EQ(verdicts(a, names, own, others), "011");
    const Bytes whole = others.back();
    Random random;
    for (std::size_t at = 0; at < whole.size(); ++at) {
      (others.back() = whole)[at] ^= 1 << random.index(8);
      EXPECT_THROW(verdicts(a, names, own, others), std::invalid_argument) << at;
      (others.back() = whole).resize(at);
      EXPECT_THROW(verdicts(a, names, own, others), std::invalid_argument) << at;
    }
  }
}

TEST(SortedSet, AgreesWithTheStandardSet) {
  using Key = std::array<std::uint8_t, 16>;
  Random random;
  Dispatcher alone;
  // The keys start with so many zeros, as crafted ones might.
  for (const auto& [count, zeros] : {std::pair{0, 0}, {1, 0}, {900, 0}, {6000, 0}, {6000, 9}, {900, 15}}) {
    const auto draw = [&, zeros = zeros] {
      Key key{};
      std::ranges::copy(random.bytes(16 - zeros), key.begin() + zeros);
      return key;
    };
    std::set<Key> model;
    detail::SortedSet<Key> set;
    for (int i = 0; i < count; ++i) set.add(*model.insert(draw()).first);
    set.seal(alone);
    for (const Key& key : model) {
      const Key other = draw();
      ASSERT_TRUE(set.find(key) != nullptr && *set.find(key) == key);
      ASSERT_EQ(set.find(other) != nullptr, model.contains(other));
    }
    std::vector<Key> all;
    set.drain([&](const Key& key) { all.push_back(key); });
    EXPECT_TRUE(std::ranges::equal(all, model));
  }
}

}  // namespace
}  // namespace parcurve::test
