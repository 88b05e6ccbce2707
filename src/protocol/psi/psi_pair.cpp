// The checks that two files, a key and the options belong together.
#include "protocol/psi/psi_pair.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {
namespace {

struct Setting {
  bool psi::MaskOptions::* member;
  const char* option;
  const char* done;
};

constexpr std::array<Setting, 5> settings{
    {{&psi::MaskOptions::exact, "`exact`", "compared exactly"},
     {&psi::MaskOptions::trim, "`trim`", "trimmed"},
     {&psi::MaskOptions::lower_case, "`lower_case`", "lower-cased"},
     {&psi::MaskOptions::nfc, "`nfc`", "normalised to NFC"},
     {&psi::MaskOptions::phone, "`phone`", "read as telephone numbers"}}};

bool has_steps(const psi::MaskOptions& form) { return form.trim || form.lower_case || form.nfc; }

/// The options that give a file this form.
std::string options_for(const psi::MaskOptions& form) {
  std::vector<std::string> options;
  for (const Setting& setting : settings) {
    const bool is_default = !form.exact && setting.member != &psi::MaskOptions::phone;
    if (form.*setting.member && !is_default) options.emplace_back(setting.option);
  }
  if (form.old_rules && has_steps(form)) options.emplace_back("`old_rules`");
  return options.empty() ? "the default settings" : joined(options, " ");
}

std::string how_to_agree(const PsiFile& mine, const PsiFile& theirs) {
  return "; both parties must choose alike, so mask mine again with " + options_for(theirs.head.how) +
         ", or theirs with " + options_for(mine.head.how);
}

void require_one_remasker(const PsiFile& mine, const PsiFile& theirs) {
  const PsiHead& head = theirs.head;
  if (head.stage == Format::remasked && head.owner == mine.head.owner)
    theirs.refuse("this is a remasked PSI file of my own identifiers, and the other party's file is needed");
  if (head.stage == Format::remasked && head.remasker != mine.head.owner) {
    theirs.refuse(flipped(head.remasker) != mine.head.owner ? "it was remasked with another key than this one"
                  : mine.head.is_old()
                      ? "release 0.1.0 masked mine with the key itself, so remask this with `raw_key`"
                      : "it was remasked with the key itself; remask it without `raw_key`");
  }
  if (head.owner == mine.head.remasker) return;
  if (flipped(head.owner) != mine.head.remasker)
    theirs.refuse("it was masked with another key than the one that remasked mine");
  theirs.refuse(
      head.is_old()
          ? "release 0.1.0 made it with the key itself, so its owner must remask mine with `raw_key`"
          : "mine was remasked with the key itself, and this was not; remask mine without `raw_key`");
}

void require_dates_alike(const PsiFile& mine, const PsiFile& theirs) {
  const auto ours = mine.head.date_column;
  const auto others = theirs.head.date_column;
  if (!ours || !others || ours == others) return;
  const bool is_ours = *others == 0 || (*ours != 0 && *ours < *others);
  (is_ours ? theirs : mine)
      .refuse("its column " + std::to_string(is_ours ? *ours : *others) +
              " holds no dates, and the other file's does. Name the columns in one order, "
              "and export dates as such and not as counts of days, or give `date_format=`");
}

void require_one_form(const PsiFile& mine, const PsiFile& theirs) {
  const psi::MaskOptions& ours = mine.head.how;
  const psi::MaskOptions& others = theirs.head.how;
  for (const Setting& setting : settings) {
    const bool they_did = others.*setting.member;
    if (they_did == ours.*setting.member) continue;
    theirs.refuse(std::string(they_did ? "it was " : "it was not ") + setting.done +
                  (they_did ? ", and mine was not" : ", and mine was") + how_to_agree(mine, theirs));
  }
  if (ours.old_rules && !others.old_rules && has_steps(ours))
    mine.refuse("it was cleaned by the rules of release 0.1.0, and theirs was not" +
                how_to_agree(mine, theirs));
  if (others.columns != ours.columns) {
    theirs.refuse("its identifiers have " + counted(others.columns, "column") + ", and mine have " +
                  std::to_string(ours.columns) + "; both parties must choose alike");
  }
  require_dates_alike(mine, theirs);
}

}  // namespace

PsiPair::PsiPair(const PrivateKey& key, std::span<const Source> my_sources,
                 std::span<const Source> their_sources)
    : mine(my_sources, {Format::remasked}, key.curve(), "mine"),
      theirs(their_sources, {Format::masked, Format::remasked, Format::index}, key.curve(), "theirs"),
      raw_key(mine.files[0].head.is_old()) {
  const Bytes tag = psi_tag(key, raw_key);
  for (const PsiFile& own : mine.files) {
    if (own.head.is_old() != raw_key)
      own.refuse("files of release 0.1.0 cannot be joined with later ones; mask the whole list again");
    if (own.head.owner != tag) own.refuse("it was first masked with another key than this one");
    for (const PsiFile& other : theirs.files) {
      require_one_remasker(own, other);
      require_one_form(own, other);
    }
  }
}

psi::MaskOptions PsiPair::following_mine(psi::MaskOptions given) const {
  const psi::MaskOptions& recorded = mine.files[0].head.how;
  for (const Setting& setting : settings) {
    if (given.*setting.member && !(recorded.*setting.member))
      mine.files[0].refuse("it was masked without " + std::string(setting.option) +
                           "; give the same input options as for masking");
    given.*setting.member = recorded.*setting.member;
  }
  const bool has_formats = !given.date_format.empty();
  for (const PsiFile& file : mine.files) {
    for (const std::string& format : file.head.how.date_format) {
      if (!has_formats && std::ranges::count(given.date_format, format) == 0)
        given.date_format.push_back(format);
    }
  }
  given.columns = recorded.columns;
  given.old_rules = recorded.old_rules;
  return given;
}

void require_changeable(const PsiFile& earlier, const PsiHead& head) {
  const psi::MaskOptions& before = earlier.head.how;
  if (earlier.head.is_old())
    earlier.refuse("release 0.1.0 made it, so it cannot be changed; start again from the whole list");
  if (earlier.head.owner != head.owner) earlier.refuse("it was masked with another key than this one");
  if (earlier.head.shuffled_by_remasker)
    earlier.refuse("it was shuffled, so it has no labels; give the masked file that it was made from");
  if (options_for(before) != options_for(head.how))
    earlier.refuse("it was masked with " + options_for(before) + "; give the same again");
  if (before.columns != head.how.columns)
    earlier.refuse("its identifiers have " + counted(before.columns, "column") + "; give the same again");
}

Label owners_note(BlockCipher& labelling, Label last_label, bool differs_from_old_rules) {
  last_label[0] = differs_from_old_rules ? 1 : 0;
  return declassified(labelling(last_label));
}

void PsiPair::require_same_rules(const PrivateKey& key, ByteView owners_note) const {
  const auto old =
      std::ranges::find_if(theirs.files, [](const PsiFile& file) { return file.head.how.old_rules; });
  if (mine.files[0].head.how.old_rules || old == theirs.files.end()) return;
  Label note{};
  std::ranges::copy(owners_note, note.begin());
  if (declassified(label_cipher(key, BlockCipher::decrypting)(note)[0]) == 0) return;
  old->refuse(
      "it was cleaned by the rules of release 0.1.0, which give some of my identifiers another form; mask "
      "mine again with " +
      options_for(old->head.how));
}

}  // namespace parcurve::detail
