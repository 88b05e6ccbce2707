#pragma once

#include "parcurve/protocol/psi.hpp"
#include "parcurve/support/option_names.hpp"

namespace parcurve::detail {

[[noreturn]] void refuse_encoding();

/// Throws OptionError unless the text is UTF-8 that can be normalised in time that follows its length.
void require_normalisable(std::string_view text);

/// The steps of the normal form that treat a field as text. What they give is valid until the next call of
/// the same step, and lies in storage that is wiped. A field that they cannot take throws OptionError.
class TextCleaner {
 public:
  /// Its `trim`, `lower_case` and `nfc` say which steps to take.
  explicit TextCleaner(const psi::MaskOptions& form)
      : exact_(form.exact), trim_(form.trim), fold_(form.lower_case), nfc_(form.nfc) {}

  /// Drops white space and invisible marks at the ends, and makes each run of white space inside one space.
  /// Unless the form is exact, it also makes typographic quotes, dashes and full-width letters plain, and
  /// 1001.0 into 1001. Word processors and keyboards put those in, and each would be a silent miss.
  std::string_view tidied(std::string_view text);
  /// Folds case, and composes.
  std::string_view folded(std::string_view text);

 private:
  void decompose(std::string_view text, int steps);
  void compose();
  std::string_view encoded();

  bool exact_;
  bool trim_;
  bool fold_;
  bool nfc_;
  SecretVector<char> tidy_;
  SecretVector<char> folded_;
  SecretVector<std::int32_t> characters_;
};

}  // namespace parcurve::detail
