#include "protocol/psi/identifiers/normal_form.hpp"

#include "protocol/psi/identifiers/column_names.hpp"
#include "protocol/psi/identifiers/spellings.hpp"

namespace parcurve::detail {

psi::MaskOptions form_of(const psi::MaskOptions& how) {
  const bool exact = how.exact || how.old_rules;
  return {.trim = how.trim || !exact,
          .lower_case = how.lower_case || !exact,
          .nfc = how.nfc || !exact,
          .columns = how.columns,
          .exact = exact,
          .date_format = how.date_format,
          .phone = how.phone,
          .old_rules = how.old_rules};
}

NormalForm::NormalForm(const psi::MaskOptions& how, Use use)
    : form_(form_of(how)),
      use_(use),
      case_is_settled_(how.lower_case),
      columns_(how.columns),
      cleaner_(form_),
      dates_(how.date_format) {
  if (form_.exact) old_cleaner_.emplace(form_);
  const bool any_dates = std::ranges::any_of(how.names, names_a_date);
  const bool any_phones = std::ranges::any_of(how.names, names_a_phone);
  for (std::size_t i = 0; i < std::min(how.columns, how.names.size()); ++i) {
    const bool has_dates = names_a_date(how.names[i]);
    const bool has_phones = names_a_phone(how.names[i]);
    columns_[i] = {has_dates, any_dates && !has_dates, has_phones, any_phones && !has_phones};
  }
  add_words(how.null, Word::null);
  add_words(how.keep, Word::keep);
  differs_from_old_rules_ = false;
}

void NormalForm::add_words(const std::vector<std::string>& words, Word meaning) {
  for (const std::string& word : words) {
    if (given_words_.emplace(word, meaning).first->second != meaning)
      throw OptionError("one word is given to both `null=` and `keep=`");
    if (is_utf8(word)) normal_words_.emplace(cleaned(word, cleaner_.tidied(word)), meaning);
  }
}

std::string_view NormalForm::cleaned(std::string_view text, std::string_view tidy) {
  if (form_.old_rules) return (*old_cleaner_)(text);
  const std::string_view clean = cleaner_.folded(tidy);
  if (old_cleaner_ && use_ == Use::masking && (*old_cleaner_)(text) != clean) differs_from_old_rules_ = true;
  return clean;
}

NormalForm::Word NormalForm::meaning_of(std::string_view bare, std::string_view clean) const {
  if (const auto given = given_words_.find(bare); given != given_words_.end()) return given->second;
  const auto alike = normal_words_.find(clean);
  if (alike == normal_words_.end()) return Word::unlisted;
  // Leaving out NaT says nothing of Nat, and keeping Nan nothing of NaN.
  const std::optional<bool> is_a_name = spelled_as_a_name(bare);
  return is_a_name && *is_a_name == (alike->second == Word::null) ? Word::unlisted : alike->second;
}

NormalForm::Field NormalForm::operator()(std::string_view text, std::size_t place) {
  const auto given = given_words_.find(without_spaces(text));
  if (given != given_words_.end() && given->second == Word::null) return {Field::null_word};
  if (use_ == Use::matching_old_file) return {Field::value, (*old_cleaner_)(text)};

  const std::string_view tidy = form_.old_rules ? without_spaces(text) : cleaner_.tidied(text);
  const std::string_view clean = cleaned(text, tidy);
  const std::string_view bare = without_spaces(tidy);
  const Word word = given != given_words_.end() ? given->second : meaning_of(bare, clean);
  if (word == Word::null) return {Field::null_word};
  if (bare.empty()) return {Field::value};
  if (word == Word::keep) return {Field::value, clean};

  const MissingValues::Verdict verdict = missing_values_(bare);
  if (verdict == MissingValues::Verdict::missing) return {Field::missing};
  if (verdict == MissingValues::Verdict::doubtful && use_ == Use::masking) {
    const std::string quoted = "'" + std::string(bare) + "'";
    throw OptionError(quoted + " may stand for no value, and would match the other side's; `null=" + quoted +
                      "` leaves it out, and `keep=" + quoted + "` takes it as a value");
  }
  Column& column = columns_[place];
  if (const auto date = date_in(bare, column)) return {Field::value, *date};
  if (form_.phone && !(column.another_has_phones && is_all_digits(bare))) {
    if (const auto number = phones_(bare, column.has_phones || form_.columns == 1))
      return {Field::value, *number};
  }
  if (use_ == Use::masking) require_one_spelling(bare, column);
  return {Field::value, clean};
}

/// A format such as %Y%m%d must not turn some of a column's customer numbers into dates.
std::optional<std::string_view> NormalForm::date_in(std::string_view bare, Column& column) {
  if (form_.date_format.empty()) return std::nullopt;
  if (!is_all_digits(bare)) return dates_(bare);
  if (column.another_has_dates) return std::nullopt;
  const auto date = dates_(bare);
  (date ? column.had_dated_number : column.had_plain_number) = true;
  if (column.had_dated_number && column.had_plain_number && use_ == Use::masking)
    throw OptionError(
        "`date_format=` reads some of this column's numbers as dates, and not others. If they are dates, "
        "mend those or name them in `null=`; if not, call the column that has the dates 'date'");
  return date;
}

void NormalForm::require_one_spelling(std::string_view tidy, const Column& column) const {
  const auto refuse = [](const std::string& cause) {
    throw OptionError(
        cause +
        ". `exact` compares it as written, and `trim`, `lower_case` and `nfc` then add their steps back");
  };
  if (is_iso_date(tidy)) return;
  const bool is_a_date = looks_like_a_date(tidy) || (column.has_dates && !is_all_digits(tidy) &&
                                                     std::ranges::count_if(tidy, is_digit) >= 3);
  if (!form_.date_format.empty() && is_a_date)
    throw OptionError(
        "the identifier looks like a date, but no `date_format=` reads it as a day that exists; give its "
        "format too. Months' names must be English, and a fraction of a second is given as it stands, such "
        "as .000");
  if (form_.exact) return;
  if (looks_misdecoded(tidy))
    refuse(
        "the identifier shows text that was read in a wrong encoding, here or before it was saved; read or "
        "export it again");
  if (has_control_character(tidy))
    refuse(
        "the identifier has a control character, as where UTF-16 or a Ctrl-Z was added to a file; remove it");
  if (looks_rounded(tidy))
    refuse(
        "the number went through a float or a spreadsheet, so digits may be lost; export that column as "
        "text");
  if (is_a_date)
    refuse(
        "the identifier looks like a date, which has many spellings; give `date_format=`, such as "
        "'%d/%m/%Y'");
  if (column.has_dates && tidy.size() > 4 && is_all_digits(tidy))
    refuse(
        "the column is named as a date, and holds a bare number. If that is a spreadsheet's count of days, "
        "export it as a date; otherwise give `date_format=`, such as '%Y%m%d'");
  if (looks_punctuated(tidy))
    refuse(
        "the identifier is digits with punctuation, which has many spellings; give `phone` for a telephone "
        "number");
  if (!case_is_settled_ && looks_like_a_token(tidy))
    refuse("the identifier looks like a token in which case may matter; give `lower_case` if it does not");
}

}  // namespace parcurve::detail
