#pragma once

#include "protocol/psi/identifiers/dates.hpp"
#include "protocol/psi/identifiers/missing_values.hpp"
#include "protocol/psi/identifiers/old_text_cleaner.hpp"
#include "protocol/psi/identifiers/phone_numbers.hpp"
#include "protocol/psi/identifiers/text_cleaner.hpp"

namespace parcurve::detail {

/// The settings that a file records, with `trim`, `lower_case` and `nfc` saying which steps are taken.
psi::MaskOptions form_of(const psi::MaskOptions& how);

/// The one function that each field of an identifier goes through, in every interface. docs/psi.md has its
/// rules.
class NormalForm {
 public:
  enum class Use {
    /// A field that is ambiguous is refused.
    masking,
    /// The masking has refused those already.
    matching,
    /// Release 0.1.0 masked the fields, and took every word as a value unless `null` had it.
    matching_old_file,
  };

  struct Field {
    enum Kind { value, null_word, missing } kind;
    /// Valid until the next call. It is empty unless the kind is `value`.
    std::string_view text{};
  };

  NormalForm(const psi::MaskOptions& how, Use use);

  /// Throws OptionError, naming the cause and the option that settles it.
  Field operator()(std::string_view text, std::size_t place);

  /// Whether release 0.1.0 would have given some field so far another form, under the same steps.
  bool differs_from_old_rules() const { return differs_from_old_rules_; }

 private:
  enum class Word { unlisted, null, keep };
  using Words = std::map<std::string, Word, std::less<>>;

  struct Column {
    /// Its name says that it holds dates, or that of another does.
    bool has_dates = false;
    bool another_has_dates = false;
    bool has_phones = false;
    bool another_has_phones = false;
    /// Of its bare numbers so far, the date formats read some, or did not read some.
    bool had_dated_number = false;
    bool had_plain_number = false;
  };

  void add_words(const std::vector<std::string>& words, Word meaning);
  std::string_view cleaned(std::string_view text, std::string_view tidy);
  Word meaning_of(std::string_view bare, std::string_view clean) const;
  std::optional<std::string_view> date_in(std::string_view bare, Column& column);
  void require_one_spelling(std::string_view tidy, const Column& column) const;

  psi::MaskOptions form_;
  Use use_;
  bool case_is_settled_;
  std::vector<Column> columns_;
  TextCleaner cleaner_;
  /// Only an exact form can meet a file of release 0.1.0.
  std::optional<OldTextCleaner> old_cleaner_;
  DateReader dates_;
  PhoneReader phones_;
  const MissingValues& missing_values_ = MissingValues::known();
  /// The words of `null` and `keep`, as they were given and in their normal form.
  Words given_words_;
  Words normal_words_;
  bool differs_from_old_rules_ = false;
};

}  // namespace parcurve::detail
