// The steps that compare the parties' files: match and count.
#include "parcurve/backend/wiped_stack.hpp"
#include "protocol/psi/index_file.hpp"
#include "protocol/psi/labeller.hpp"
#include "protocol/psi/psi_pair.hpp"

namespace parcurve::detail {
namespace {

constexpr std::string_view other_input =
    "other identifiers than these; give the same input and input options as for masking";
constexpr const char* since_advice =
    ". If the list has changed, mask the change with `since=`, and give that file too";

/// One of my points. Its label is zeros if the file has none.
struct Record {
  Label label;
  Fingerprint point;
};

/// Told, for each of my points in order, whether the other party has it.
using Finding = std::function<void(const Record& record, bool shared)>;

/// A point's last 128 bits: among a billion rows on each side, a false match has a chance of about 2^-68.
Fingerprint last_bits(ByteView point) {
  Fingerprint last{};
  std::ranges::copy(point.last(std::min(point.size(), last.size())), last.begin());
  return last;
}

bool is_masked(const PsiHead& head) { return head.stage == Format::masked; }

/// Their points under both scalars. A masked file's get mine here.
SortedSet<Fingerprint> their_points(const PsiWork& work, const PsiPair& files) {
  SortedSet<Fingerprint> points;
  files.theirs.read(
      work,
      [](const PsiHead& head) {
        return is_masked(head) ? std::optional(PsiOperation::remask) : std::nullopt;
      },
      files.raw_key,
      [&](const Label& /*label*/, ByteView /*point*/, ByteView answer) { points.add(last_bits(answer)); });
  points.seal(work.dispatcher);
  return points;
}

/// My points lose my scalar, and meet those of an index under their scalar alone. So there is no work for
/// each of its rows.
PsiList::Summary find_with_indexes(const PsiWork& work, const PsiPair& files,
                                   std::deque<IndexReader>& indexes, SortedSet<Fingerprint>& theirs,
                                   const Finding& tell) {
  Hasher sha256(Hash::sha256);
  SecretQueue<Record> records;
  Fingerprints wanted;
  SortedSet<Fingerprint> found;
  const auto take = [&](const Label& label, ByteView point, ByteView unmasked) {
    const Fingerprint fingerprint =
        records.emplace_back(Record{label, index_fingerprint(sha256, unmasked)}).point;
    theirs.find(last_bits(point)) != nullptr ? found.add(fingerprint) : wanted.push_back(fingerprint);
  };
  auto summary = files.mine.read(
      work, [](const PsiHead& /*head*/) { return PsiOperation::unmask; }, files.raw_key, take);
  for (IndexReader& index : indexes)
    index.find(wanted, [&](const Fingerprint& present) { found.add(present); });
  wanted.clear();
  found.seal(work.dispatcher);
  for (; !records.empty(); records.pop_front()) {
    work.dispatcher.advance(0);
    tell(records.front(), found.find(records.front().point) != nullptr);
  }
  return summary;
}

/// Gives the last bytes of my first file, which I wrote.
Bytes find(const PsiWork& work, const PrivateKey& key, const PsiPair& files, const Finding& tell) {
  // Points that are only compared as bytes need no check, and with no arithmetic a second reading saves
  // nothing.
  const bool computes = files.theirs.any([](const PsiHead& head) { return head.stage != Format::remasked; });
  if (computes) {
    files.mine.check_ahead(work.dispatcher);
    files.theirs.check_ahead(work.dispatcher);
  }
  std::deque<IndexReader> indexes;
  for (const PsiFile& file : files.theirs.files) {
    if (file.head.stage == Format::index) indexes.emplace_back(file, work.dispatcher);
  }
  SortedSet<Fingerprint> theirs = their_points(work, files);
  SecretVector<Record> waiting;
  const auto compare_waiting = [&] {
    for (const Record& record : waiting) theirs.prefetch(record.point);
    for (const Record& record : waiting) tell(record, theirs.find(record.point) != nullptr);
    waiting.clear();
  };
  const auto compare = [&](const Label& label, ByteView point, ByteView /*answer*/) {
    waiting.push_back({label, last_bits(point)});
    if (waiting.size() == 64) compare_waiting();
  };
  const auto operation = [&](const PsiHead& /*head*/) {
    return computes ? std::optional(PsiOperation::validate) : std::nullopt;
  };
  const PsiList::Summary mine = indexes.empty() ? files.mine.read(work, operation, false, compare)
                                                : find_with_indexes(work, files, indexes, theirs, tell);
  compare_waiting();
  for (const Bytes& note : mine.owners_notes) files.require_same_rules(key, note);
  return mine.owners_notes[0];
}

/// Each identifier finds its point by its label, and each label must be found.
void match_by_labels(const PsiWork& work, const PrivateKey& key, const PsiPair& files,
                     IdentifierDigests& digests, const std::function<void(bool)>& verdict,
                     std::size_t ahead) {
  SortedSet<PsiRow> rows;
  find(work, key, files, [&](const Record& record, bool is_shared) { rows.add({record.label, is_shared}); });
  rows.seal(work.dispatcher);
  std::size_t seen = 0;
  BlockCipher labelling = label_cipher(key, BlockCipher::encrypting);
  label_each(digests, labelling, rows, ahead, [&](std::size_t index, const Labelled* one, PsiRow* row) {
    if (one == nullptr) return verdict(false);
    if (row == nullptr)
      throw psi::IdentifierError(index, "mine was made from " + std::string(other_input) + since_advice);
    seen += row->seen ? 0 : 1;
    row->seen = true;
    verdict(row->shared);
  });
  if (seen != rows.size())
    throw OptionError("mine: it was made from " + std::string(other_input) + since_advice);
}

/// Release 0.1.0 wrote a point for each identifier in order, and then an HMAC of their digests.
void match_by_order(const PsiWork& work, const PrivateKey& key, const PsiPair& files,
                    IdentifierDigests& digests, const std::function<void(bool)>& verdict) {
  SecretVector<bool> found;
  const Bytes input_tag =
      find(work, key, files, [&](const Record& /*record*/, bool is_shared) { found.push_back(is_shared); });
  Hasher all(Hash::sha256);
  while (digests.next()) {
    const std::size_t row = digests.tally().used;
    if (digests.digest()) all.add(*digests.digest());
    verdict(digests.digest() && row <= found.size() && found[row - 1]);
  }
  const Bytes tag = hmac(Hash::sha256, key.scalar(), all.finish());
  if (!same_bytes(ByteView(tag).first(psi_digest_size), input_tag) || digests.tally().used != found.size())
    files.mine.files[0].refuse("it was made from " + std::string(other_input));
}

}  // namespace
}  // namespace parcurve::detail

namespace parcurve::psi {

using namespace detail;

Comparison::Comparison(const PrivateKey& key, const Source& mine, const Source& theirs)
    : key_(key), files_(std::make_shared<const PsiPair>(key, std::span(&mine, 1), std::span(&theirs, 1))) {}
Comparison::Comparison(const PrivateKey& key, const Sources& mine, const Sources& theirs)
    : key_(key), files_(std::make_shared<const PsiPair>(key, mine, theirs)) {}

bool Comparison::mine_is_from_first_release() const { return files_->raw_key; }
bool Comparison::shows_their_order() const {
  return files_->theirs.any([](const PsiHead& head) { return head.how.keep_order; });
}

void Comparison::require_columns(std::size_t columns) const {
  const PsiFile& first = files_->mine.files[0];
  const std::size_t recorded = first.head.how.columns;
  if (columns == recorded) return;
  first.refuse("its identifiers have " + counted(recorded, "column") + ", and these have " +
               std::to_string(columns) + "; give the same columns as for masking");
}

Tally Comparison::match(const Identifiers& identifiers, const std::function<void(bool)>& verdict,
                        const Options& options, const MaskOptions& how, Verdicts when) const {
  const PsiPair& files = *files_;
  const PsiWork work(key_.curve(), &key_, options);
  const PsiHead& head = files.mine.files[0].head;
  for (const PsiFile& file : files.mine.files) {
    if (file.head.shuffled_by_remasker || (head.is_old() && head.how.shuffle))
      file.refuse("it was shuffled, so its points cannot be traced to rows; they can only be counted");
    if (head.is_old() && files.mine.files.size() > 1)
      file.refuse("release 0.1.0 finds rows by their order, so its files are matched one at a time");
  }
  return wiping_stack([&] {
    IdentifierDigests digests(identifiers, files.following_mine(how),
                              head.is_old() ? NormalForm::Use::matching_old_file : NormalForm::Use::matching);
    head.is_old() ? match_by_order(work, key_, files, digests, verdict)
                  : match_by_labels(work, key_, files, digests, verdict,
                                    when == Verdicts::at_once ? 1 : max_read_ahead);
    return digests.tally();
  });
}

std::uint64_t Comparison::count(const Options& options) const {
  const PsiWork work(key_.curve(), &key_, options);
  return wiping_stack([&] {
    SortedSet<Fingerprint> found;
    find(work, key_, *files_, [&](const Record& record, bool is_shared) {
      if (is_shared) found.add(record.point);
    });
    found.seal(work.dispatcher);
    return found.size();
  });
}

Tally match(const PrivateKey& key, const Identifiers& identifiers, const Source& mine, const Source& theirs,
            const std::function<void(bool)>& verdict, const Options& options, const MaskOptions& how) {
  return Comparison(key, mine, theirs).match(identifiers, verdict, options, how);
}

std::uint64_t count(const PrivateKey& key, const Source& mine, const Source& theirs, const Options& options) {
  return Comparison(key, mine, theirs).count(options);
}

Tally match(const PrivateKey& key, const Identifiers& identifiers, const Sources& mine, const Sources& theirs,
            const std::function<void(bool)>& verdict, const Options& options, const MaskOptions& how) {
  return Comparison(key, mine, theirs).match(identifiers, verdict, options, how);
}

std::uint64_t count(const PrivateKey& key, const Sources& mine, const Sources& theirs,
                    const Options& options) {
  return Comparison(key, mine, theirs).count(options);
}

}  // namespace parcurve::psi
