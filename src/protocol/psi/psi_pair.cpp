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

std::string how_to_agree(const PsiPair& files) {
  return "; both parties must choose alike, so mask mine again with " + options_for(files.theirs.head.how) +
         ", or theirs with " + options_for(files.mine.head.how);
}

void require_one_remasker(const PsiPair& files) {
  const PsiHead& theirs = files.theirs.head;
  if (theirs.owner == files.mine.head.remasker) return;
  if (flipped(theirs.owner) != files.mine.head.remasker)
    files.theirs.refuse("it was masked with another key than the one that remasked mine");
  files.theirs.refuse(
      theirs.is_old()
          ? "release 0.1.0 made it with the key itself, so its owner must remask mine with `raw_key`"
          : "mine was remasked with the key itself, and this was not; remask mine without `raw_key`");
}

void require_dates_alike(const PsiPair& files) {
  const auto ours = files.mine.head.date_column;
  const auto others = files.theirs.head.date_column;
  if (!ours || !others || ours == others) return;
  const bool is_ours = *others == 0 || (*ours != 0 && *ours < *others);
  (is_ours ? files.theirs : files.mine)
      .refuse("its column " + std::to_string(is_ours ? *ours : *others) +
              " holds no dates, and the other file's does. Name the columns in one order, "
              "and export dates as such and not as counts of days, or give `date_format=`");
}

}  // namespace

PsiPair::PsiPair(const PrivateKey& key, const Source& my_source, const Source& their_source)
    : mine(my_source, {Format::remasked}, &key.curve(), "mine"),
      theirs(their_source, {Format::masked, Format::index}, &key.curve(), "theirs"),
      raw_key(mine.head.is_old()) {
  if (mine.head.owner != psi_tag(key, raw_key))
    mine.refuse("it was first masked with another key than this one");
  require_one_remasker(*this);
  const psi::MaskOptions& ours = mine.head.how;
  const psi::MaskOptions& others = theirs.head.how;
  for (const Setting& setting : settings) {
    const bool they_did = others.*setting.member;
    if (they_did == ours.*setting.member) continue;
    theirs.refuse(std::string(they_did ? "it was " : "it was not ") + setting.done +
                  (they_did ? ", and mine was not" : ", and mine was") + how_to_agree(*this));
  }
  if (ours.old_rules && !others.old_rules && has_steps(ours))
    mine.refuse("it was cleaned by the rules of release 0.1.0, and theirs was not" + how_to_agree(*this));
  if (others.columns != ours.columns) {
    theirs.refuse("its identifiers have " + counted(others.columns, "column") + ", and mine have " +
                  std::to_string(ours.columns) + "; both parties must choose alike");
  }
  require_dates_alike(*this);
}

psi::MaskOptions PsiPair::following_mine(psi::MaskOptions given) const {
  const psi::MaskOptions& recorded = mine.head.how;
  for (const Setting& setting : settings) {
    if (given.*setting.member && !(recorded.*setting.member))
      mine.refuse("it was masked without " + std::string(setting.option) +
                  "; give the same input options as for masking");
    given.*setting.member = recorded.*setting.member;
  }
  if (given.date_format.empty()) given.date_format = recorded.date_format;
  given.columns = recorded.columns;
  given.old_rules = recorded.old_rules;
  return given;
}

Label owners_note(BlockCipher& labelling, Label last_label, bool differs_from_old_rules) {
  last_label[0] = differs_from_old_rules ? 1 : 0;
  return declassified(labelling(last_label));
}

void PsiPair::require_same_rules(const PrivateKey& key, ByteView owners_note) const {
  if (mine.head.how.old_rules || !theirs.head.how.old_rules) return;
  Label note{};
  std::ranges::copy(owners_note, note.begin());
  if (declassified(label_cipher(key, BlockCipher::decrypting)(note)[0]) == 0) return;
  theirs.refuse(
      "it was cleaned by the rules of release 0.1.0, which give some of my identifiers another form; mask "
      "mine again with " +
      options_for(theirs.head.how));
}

}  // namespace parcurve::detail
