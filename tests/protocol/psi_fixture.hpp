#pragma once

#include "parcurve/protocol/psi.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {

using Names = std::vector<std::string>;

class Psi : public ::testing::Test {
 protected:
  static psi::Identifiers each_of(const Names& names) {
    return [names, next = std::size_t{0}]() mutable {
      return next < names.size() ? std::optional<std::string_view>(names[next++]) : std::nullopt;
    };
  }
  static Bytes masked(const PrivateKey& key, const Names& names, const psi::MaskOptions& how = {}) {
    Bytes file;
    psi::mask(key, each_of(names), sink_into(file), how);
    return file;
  }
  static Bytes remasked(const PrivateKey& key, const Bytes& file) {
    Bytes again;
    psi::remask(key, source_of(file), sink_into(again));
    return again;
  }
  static Bytes indexed(const PrivateKey& key, const Names& names, const psi::MaskOptions& how = {}) {
    Bytes file;
    psi::index(key, each_of(names), sink_into(file), how);
    return file;
  }
  /// One digit for each name.
  static std::string matches(const PrivateKey& key, const Names& names, const Bytes& mine,
                             const Bytes& theirs, const psi::MaskOptions& how = {}) {
    std::string verdicts;
    psi::match(
        key, each_of(names), source_of(mine), source_of(theirs),
        [&](bool shared) { verdicts += shared ? '1' : '0'; }, {}, how);
    return verdicts;
  }

  /// The verdicts, which must be the same against a masked file and an index.
  std::string intersect(const Names& ours, const Names& others, const psi::MaskOptions& how = {}) const {
    const Bytes query = remasked(b, masked(a, ours, how));
    std::string verdicts = matches(a, ours, query, masked(b, others, how), how);
    EXPECT_EQ(matches(a, ours, query, indexed(b, others, how), how), verdicts);
    return verdicts;
  }

  Curve curve = Curve::named("brainpoolP160r1");
  PrivateKey a = PrivateKey::generate(curve, weak);
  PrivateKey b = PrivateKey::generate(curve, weak);
  Names mine{"Émile", "x", "", "y", "x", " z"};
  Names theirs{"x", "émile", "", "z", "x"};
};

}  // namespace parcurve::test
