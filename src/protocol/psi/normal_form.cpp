#include "protocol/psi/normal_form.hpp"

#include "protocol/psi/spellings.hpp"

namespace parcurve::detail {
namespace {

/// E.164 allows 15 digits. Fewer than 7 make a postcode, sooner than a telephone number.
constexpr std::size_t least_phone_digits = 7;
constexpr std::size_t most_phone_digits = 15;

}  // namespace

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
      holds_dates_(how.columns),
      cleaner_(form_),
      dates_(how.date_format) {
  if (form_.exact) old_cleaner_.emplace(form_);
  for (std::size_t i = 0; i < std::min(how.columns, how.names.size()); ++i)
    holds_dates_[i] = names_a_date(how.names[i]);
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

NormalForm::Field NormalForm::operator()(std::string_view text, std::size_t column) {
  const auto look_up = [](const Words& words, std::string_view word) {
    const auto found = words.find(word);
    return found == words.end() ? Word::unlisted : found->second;
  };
  Word word = look_up(given_words_, without_spaces(text));
  if (word == Word::null) return {Field::null_word};
  if (use_ == Use::matching_old_file) return {Field::value, (*old_cleaner_)(text)};

  const std::string_view tidy = form_.old_rules ? without_spaces(text) : cleaner_.tidied(text);
  const std::string_view clean = cleaned(text, tidy);
  if (word == Word::unlisted) word = look_up(normal_words_, clean);
  if (word == Word::null) return {Field::null_word};
  const std::string_view bare = without_spaces(tidy);
  if (bare.empty()) return {Field::value};
  if (word == Word::keep) return {Field::value, clean};

  const MissingValues::Verdict verdict = missing_values_(bare);
  if (verdict == MissingValues::Verdict::missing) return {Field::missing};
  if (verdict == MissingValues::Verdict::doubtful && use_ == Use::masking) {
    const std::string quoted = "'" + std::string(bare) + "'";
    throw OptionError(quoted + " may stand for no value, and would match the other side's; `null=" + quoted +
                      "` leaves it out, and `keep=" + quoted + "` takes it as a value");
  }
  if (const auto date = dates_(bare)) return {Field::value, *date};
  if (const auto number =
          form_.phone && !is_iso_date(bare) && !looks_like_a_date(bare) ? phone_number(bare) : std::nullopt)
    return {Field::value, *number};
  if (use_ == Use::masking) require_one_spelling(bare, column);
  return {Field::value, clean};
}

/// Nothing if the text is some other kind of value.
std::optional<std::string_view> NormalForm::phone_number(std::string_view text) {
  if (equal_ignoring_case(text.substr(0, 4), "tel:")) text.remove_prefix(4);
  // A spreadsheet marks text with an apostrophe.
  text.remove_prefix(std::min(text.find_first_not_of(" '("), text.size()));
  const bool has_plus = text.starts_with('+');
  if (text.find('@') != text.npos || looks_rounded(text) || !(has_plus || is_all_digits(text.substr(0, 1))))
    return std::nullopt;
  const bool has_code = has_plus || text.starts_with("00");
  text.remove_prefix(has_plus ? 1 : has_code ? 2 : 0);
  number_.assign(1, '+');
  for (std::size_t i = 0; i < text.size(); ++i) {
    // The zero of +44 (0)20 is dialled only from within the country.
    if (is_digit(text[i]) && (i == 0 || text.substr(i - 1, 3) != "(0)")) number_.push_back(text[i]);
  }
  const std::size_t digits = number_.size() - 1;
  const bool is_bare = text.find_first_not_of("0123456789 -./()") == text.npos;
  if (has_code && is_bare && digits >= least_phone_digits && digits <= most_phone_digits && number_[1] != '0')
    return std::string_view(number_.data(), number_.size());
  // Among several columns, another may hold a postcode or a street.
  if (!has_plus && form_.columns > 1 && (digits < least_phone_digits || !is_bare)) return std::nullopt;
  throw OptionError(
      has_code ? "the identifier is not a whole telephone number, or has more than one, such as an "
                 "extension; mend it, or name it in `null=`"
               : "the number has no country code, which `phone` needs; write it with + or 00 and the code");
}

void NormalForm::require_one_spelling(std::string_view tidy, std::size_t column) const {
  const auto refuse = [](const std::string& cause) {
    throw OptionError(cause + ". `exact` compares it as written");
  };
  if (is_iso_date(tidy)) return;
  if (!form_.date_format.empty() && looks_like_a_date(tidy))
    throw OptionError(
        "the identifier looks like a date, but no `date_format=` reads it as a day that exists; give its "
        "format too");
  if (form_.exact) return;
  if (looks_misdecoded(tidy)) refuse_encoding();
  if (has_control_character(tidy))
    refuse(
        "the identifier has a control character, as where UTF-16 or a Ctrl-Z was added to a file; remove it");
  if (looks_rounded(tidy))
    refuse(
        "the number went through a float or a spreadsheet, so digits may be lost; export that column as "
        "text");
  if (looks_like_a_date(tidy))
    refuse(
        "the identifier looks like a date, which has many spellings; give `date_format=`, such as "
        "'%d/%m/%Y'");
  if (holds_dates_[column] && tidy.size() > 4 && is_all_digits(tidy))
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
