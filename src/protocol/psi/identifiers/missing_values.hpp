#pragma once

#include <bitset>
#include <map>
#include <optional>

#include "parcurve/support/text.hpp"

namespace parcurve::detail {

/// For a word that is both a name and what some program writes for no value: true for a spelling such as Nat,
/// and false for NaT.
std::optional<bool> spelled_as_a_name(std::string_view word);

/// What databases, spreadsheets, R, pandas and people write where there is no value, and the hashes of those.
/// They count even where fields are compared exactly: tokens need that, and their columns have NULL as often
/// as any.
class MissingValues {
 public:
  enum class Verdict {
    ordinary,
    /// It can be nothing else, such as \N or the SHA-256 of a blank.
    missing,
    /// It can also be a name, such as Nan.
    doubtful,
  };

  /// Building the list takes as long as masking several identifiers, so it is made once.
  static const MissingValues& known();

  /// The text is trimmed, and may be in any letter case.
  Verdict operator()(std::string_view text) const;

 private:
  static constexpr std::size_t longest = 130;

  MissingValues();
  void add(std::string_view word, Verdict verdict);
  void add_hashes(std::string_view word, Verdict verdict);

  std::map<std::string, Verdict, LessIgnoringCase> words_;
  /// Most fields are told apart by their length and first character alone.
  std::bitset<longest + 1> lengths_;
  std::bitset<256> initials_;
};

}  // namespace parcurve::detail
