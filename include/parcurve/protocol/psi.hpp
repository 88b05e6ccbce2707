#pragma once

#include <optional>

#include "parcurve/dispatcher.hpp"
#include "parcurve/protocol/keys.hpp"

namespace parcurve::detail {
struct PsiPair;
}

/// Private set intersection by ECDH, for parties who follow the protocol, each with a key made for the
/// purpose. docs/psi.md gives the steps and what each side learns. A wrong or damaged file throws
/// std::invalid_argument. Of the Options, only the threads, the back end and the dispatcher count.
namespace parcurve::psi {

/// Gives the next identifier, valid until the next call, or nothing at the end. An identifier of several
/// columns takes one call for each of its fields.
using Identifiers = std::function<std::optional<std::string_view>()>;

/// One party's files, in the order in which they were made. They stand for the union of their identifiers,
/// less those that a later update among them removes.
using Sources = std::vector<Source>;

/// How identifiers are read. By default a field is UTF-8 text, which is trimmed, case-folded and put in NFC,
/// and a field that is ambiguous throws IdentifierError. docs/psi.md has the rules.
struct MaskOptions {
  /// The name of what `mask` does by default: its file shows neither the identifiers' order nor their
  /// repeats.
  bool shuffle = false;
  /// With `exact`, each of these three adds its step back. `lower_case` also says that case does not matter
  /// in tokens.
  bool trim = false;
  bool lower_case = false;
  bool nfc = false;
  /// The fields in an identifier, from 1 to 255.
  std::size_t columns = 1;
  /// Compares a field's bytes.
  bool exact = false;
  /// Formats of strptime. A field that one of them reads becomes a date such as 1990-01-02.
  std::vector<std::string> date_format{};
  /// A telephone number becomes + and its digits. It needs its country code.
  bool phone = false;
  /// Words for a missing value, which leave an identifier out. The empty word stands for an empty field.
  std::vector<std::string> null{};
  /// Words that are ordinary values, though they look missing or ambiguous.
  std::vector<std::string> keep{};
  /// The columns' names, if they have any. A name such as "dob" shows that a bare number there is a date in
  /// disguise.
  std::vector<std::string> names{};
  /// Masks in constant memory. The file then shows the identifiers' order, and which are repeated.
  bool keep_order = false;
  /// As `exact`, but trims and lower-cases as release 0.1.0 did. It is for querying a file from that release.
  bool old_rules = false;
};

/// An identifier cannot be used as it is. The message names the member of MaskOptions that settles that, and
/// repeats no identifier other than a word for a missing value.
class PARCURVE_API IdentifierError : public std::invalid_argument {
 public:
  IdentifierError(std::size_t index, const std::string& cause)
      : std::invalid_argument("index " + std::to_string(index) + ": " + cause), index_(index) {}

  /// Its place among the identifiers, from 0.
  std::size_t index() const { return index_; }

 private:
  std::size_t index_;
};

/// What became of the identifiers that were read. The rest were empty.
struct Tally {
  std::size_t used = 0;
  /// Left out by a word of MaskOptions::null.
  std::size_t by_null = 0;
  /// Left out by a word that always means a missing value, such as `\N`.
  std::size_t missing = 0;
  /// For a step that changes earlier files: the distinct identifiers that came and went.
  std::size_t added = 0;
  std::size_t removed = 0;
};

/// Hides the identifiers under a scalar that is derived from the key for PSI alone. It keeps about 37 bytes
/// for each in memory, and writes nothing until it has read them all.
PARCURVE_API Tally mask(const PrivateKey& key, const Identifiers& identifiers, const Sink& masked,
                        const MaskOptions& how = {}, const Options& options = {});

/// Writes an *update*: a masked file of only the identifiers that the earlier files lack, which also names
/// those that are gone. `identifiers` is the whole list as it is now; if nine tenths of the earlier ones are
/// gone, this throws. The earlier files are this key's, masked or remasked, with the same normal form.
PARCURVE_API Tally mask_since(const PrivateKey& key, const Sources& earlier, const Identifiers& identifiers,
                              const Sink& update, const MaskOptions& how = {}, const Options& options = {});

struct RemaskOptions {
  /// Multiplies by the key itself, which a query of an index or masked file from release 0.1.0 needs. Whoever
  /// sends the query can then have any point multiplied, so such a key must serve nothing else.
  bool raw_key = false;
};

/// Masks the other party's file again.
PARCURVE_API void remask(const PrivateKey& key, const Source& masked, const Sink& remasked,
                         const Options& options = {}, const RemaskOptions& how = {});

/// The same, but shuffled and without labels or repeats, so that the other party can count and not match. It
/// keeps the points in memory, and refuses an update.
PARCURVE_API void remask_shuffled(const PrivateKey& key, const Source& masked, const Sink& remasked,
                                  const Options& options = {}, const RemaskOptions& how = {});

/// Takes the place of a masked file in any number of queries. It keeps 16 bytes for each identifier in
/// memory.
PARCURVE_API Tally index(const PrivateKey& key, const Identifiers& identifiers, const Sink& indexed,
                         const MaskOptions& how = {}, const Options& options = {});

/// A new index, of an old one's identifiers with or without these. The old one is this key's, with the same
/// normal form.
PARCURVE_API Tally add_to_index(const PrivateKey& key, const Source& old, const Identifiers& identifiers,
                                const Sink& indexed, const MaskOptions& how = {},
                                const Options& options = {});
PARCURVE_API Tally remove_from_index(const PrivateKey& key, const Source& old, const Identifiers& identifiers,
                                     const Sink& indexed, const MaskOptions& how = {},
                                     const Options& options = {});

/// `mine` is this party's file after the other has remasked it. `theirs` is the other's masked file or index,
/// or that file after this party has remasked it, which leaves no curve arithmetic to do. `identifiers` must
/// give again what was masked, in any order. After each, `verdict` is told whether the other party has it
/// too. That none is lacking is known only at the end, so discard the verdicts if this throws.
///
/// The normal form follows from `mine`, so `how` need only repeat `null` and `keep`.
///
/// A file that comes from source_of, as over a mapped file, is checked before any work is done on it. Of such
/// an index, only the blocks that the query needs are read.
PARCURVE_API Tally match(const PrivateKey& key, const Identifiers& identifiers, const Source& mine,
                         const Source& theirs, const std::function<void(bool shared)>& verdict,
                         const Options& options = {}, const MaskOptions& how = {});
PARCURVE_API Tally match(const PrivateKey& key, const Identifiers& identifiers, const Sources& mine,
                         const Sources& theirs, const std::function<void(bool shared)>& verdict,
                         const Options& options = {}, const MaskOptions& how = {});

/// How many distinct identifiers the two parties share. The files are as for `match`, but `mine` may come
/// from remask_shuffled.
PARCURVE_API std::uint64_t count(const PrivateKey& key, const Source& mine, const Source& theirs,
                                 const Options& options = {});
PARCURVE_API std::uint64_t count(const PrivateKey& key, const Sources& mine, const Sources& theirs,
                                 const Options& options = {});

/// When `verdict` is told. Verdicts that may lag come in the same order, but up to max_read_ahead identifiers
/// late, which is quicker.
enum class Verdicts { at_once, may_lag };
inline constexpr std::size_t max_read_ahead = 32;

/// `match` or `count` in two steps, for a caller that must know about the files before it reads its
/// identifiers. It serves one call of either. The key and the sources must outlive it.
class PARCURVE_API Comparison {
 public:
  /// Reads the start of each file, and throws unless they belong together and to this key.
  Comparison(const PrivateKey& key, const Source& mine, const Source& theirs);
  Comparison(const PrivateKey& key, const Sources& mine, const Sources& theirs);

  /// Release 0.1.0 checked its input less, so that input must be read as leniently again.
  bool mine_is_from_first_release() const;
  /// Whether this party can tell where in the other's list the shared identifiers are.
  bool shows_their_order() const;
  /// Throws unless the identifiers of `mine` had this many columns.
  void require_columns(std::size_t columns) const;

  Tally match(const Identifiers& identifiers, const std::function<void(bool shared)>& verdict,
              const Options& options = {}, const MaskOptions& how = {},
              Verdicts when = Verdicts::at_once) const;
  std::uint64_t count(const Options& options = {}) const;

 private:
  const PrivateKey& key_;
  std::shared_ptr<const detail::PsiPair> files_;
};

/// What another process does with each share that a Dispatcher sends it. It needs the same key, which must
/// outlive the work. Whoever sends a share can have any point multiplied by that key, so only the key's owner
/// may.
PARCURVE_API Dispatcher::Work work(const PrivateKey& key, const Options& options = {});

enum class Stage { masked, remasked, index };

struct FileInfo {
  unsigned version;
  Stage stage;
  /// These two are missing if the curve has no name and was not given, though an index always has its rows.
  /// The points have not been checked then, but the checksums have.
  std::optional<Curve> curve;
  std::optional<std::uint64_t> rows;
  /// As it was masked, with `trim`, `lower_case` and `nfc` saying which steps were taken.
  MaskOptions how;
  bool shuffled_by_remasker;
  /// The tags of the keys that masked and remasked it. Files that were made with one key have one tag. The
  /// second is empty unless the file is remasked.
  Bytes masked_by{};
  Bytes remasked_by{};
  /// Only for an update: how many identifiers it removes.
  std::optional<std::uint64_t> removed{};
};

/// Says what a file is, and checks all of it. It needs `curve` only for a curve from a file.
PARCURVE_API FileInfo inspect(const Source& file, const std::optional<Curve>& curve = {},
                              const Options& options = {});

}  // namespace parcurve::psi
