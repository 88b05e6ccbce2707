// The steps that compare two files: match and count.
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/psi/index_file.hpp"
#include "protocol/psi/psi_pair.hpp"

namespace parcurve::detail {
namespace {

constexpr std::string_view other_input =
    "other identifiers than these; give the same input and input options as for masking";

/// One of my points. Its label is zeros if the file has none.
struct Record {
  Label label;
  Fingerprint point;
};

/// Told, for each of my points in order, whether the other party has it.
using Finding = std::function<void(const Record& record, bool shared)>;

/// Calls take(label, point) for each of a file's records.
template <class Take>
Sink each_record(const PsiReader& reader, Take take) {
  return [take, size = reader.record_size, label_size = reader.file.head.label_size()](ByteView records) {
    for (; !records.empty(); records = records.subspan(size)) {
      Label label{};
      std::copy_n(records.begin(), label_size, label.begin());
      take(label, records.subspan(label_size, size - label_size));
    }
  };
}

/// A point's last 128 bits: among a billion rows on each side, a false match has a chance of about 2^-68.
Fingerprint last_bits(ByteView point) {
  Fingerprint last{};
  std::ranges::copy(point.last(std::min(point.size(), last.size())), last.begin());
  return last;
}

/// The item with this key, or null. The keys are sorted and spread evenly, so a key's value says about where
/// it lies. A plain binary search would wait on memory at each step, and take longer than all the rest of
/// matching a row.
template <class Items, class KeyOf = std::identity>
auto* find_sorted(Items& items, const Fingerprint& key, KeyOf key_of = {}) {
  const auto rank = [&](const auto& item) { return rank_of(std::invoke(key_of, item)); };
  const DoubleWord wanted = rank_of(key);
  const auto share_of = [&](DoubleWord distance) {
    return static_cast<std::size_t>((distance >> 64) * items.size() >> 64);
  };
  std::size_t first = 0;
  std::size_t end = items.size();
  for (std::size_t guess = share_of(wanted), tries = 0; tries < 8 && first < end; ++tries) {
    guess = std::clamp(guess, first, end - 1);
    const DoubleWord there = rank(items[guess]);
    if (there == wanted) return &items[guess];
    if (there < wanted) {
      first = guess + 1;
      guess = first + share_of(wanted - there);
    } else {
      end = guess;
      guess -= std::min(guess, 1 + share_of(there - wanted));
    }
  }
  const auto last = items.begin() + end;
  const auto found = std::partition_point(items.begin() + first, last,
                                          [&](const auto& item) { return rank(item) < wanted; });
  return found != last && rank(*found) == wanted ? &*found : nullptr;
}

/// Their points get my scalar too, and meet mine under both.
void find_in_masked(const PsiWork& work, const Curve& curve, const PsiPair& files, PsiReader& mine,
                    const Finding& tell) {
  PsiReader theirs(files.theirs, files.theirs.head.record_size(curve), work.dispatcher);
  Fingerprints their_set;
  map_points(work, PsiOperation::remask, files.raw_key, theirs,
             each_record(theirs, [&](const Label& /*label*/, ByteView point) {
               their_set.push_back(last_bits(point));
             }));
  sort_distinct(work.dispatcher, their_set);
  map_points(work, PsiOperation::validate, false, mine,
             each_record(mine, [&](const Label& label, ByteView point) {
               const Record record{label, last_bits(point)};
               tell(record, find_sorted(their_set, record.point) != nullptr);
             }));
}

/// My points lose my scalar, and meet theirs under their scalar alone. So there is no work for each of their
/// rows.
void find_in_index(const PsiWork& work, const PsiPair& files, PsiReader& mine, const Finding& tell) {
  IndexReader index(files.theirs, work.dispatcher);
  Hasher sha256(Hash::sha256);
  SecretQueue<Record> records;
  Fingerprints wanted;
  map_points(work, PsiOperation::unmask, files.raw_key, mine,
             each_record(mine, [&](const Label& label, ByteView point) {
               records.push_back({label, wanted.emplace_back(index_fingerprint(sha256, point))});
             }));
  sort_distinct(work.dispatcher, wanted);
  const Fingerprints found = index.present(wanted);
  for (; !records.empty(); records.pop_front()) {
    work.dispatcher.advance(0);
    tell(records.front(), find_sorted(found, records.front().point) != nullptr);
  }
}

/// Gives my file's last bytes, which I wrote.
Bytes find(const PsiWork& work, const PrivateKey& key, const PsiPair& files, const Finding& tell) {
  PsiReader mine(files.mine, files.mine.head.record_size(key.curve()), work.dispatcher);
  files.theirs.head.stage == Format::index ? find_in_index(work, files, mine, tell)
                                           : find_in_masked(work, key.curve(), files, mine, tell);
  files.require_same_rules(key, mine.owners_note);
  return mine.owners_note;
}

/// Each identifier finds its point by its label, and each label must be found.
void match_by_labels(const PsiWork& work, const PrivateKey& key, const PsiPair& files,
                     IdentifierDigests& digests, const std::function<void(bool)>& verdict) {
  struct Row {
    Label label;
    bool shared : 1;
    bool seen : 1;
  };
  SecretQueue<Row> rows;
  find(work, key, files,
       [&](const Record& record, bool is_shared) { rows.push_back({record.label, is_shared, false}); });
  const auto in_order = [](const Row& a, const Row& b) { return by_rank(a.label, b.label); };
  if (files.mine.head.how.keep_order) sort_distinct(work.dispatcher, rows, in_order);
  BlockCipher labelling = label_cipher(key, BlockCipher::encrypting);
  while (digests.next()) {
    if (!digests.digest()) {
      verdict(false);
      continue;
    }
    Label half{};
    std::copy_n(digests.digest()->begin(), half.size(), half.begin());
    Row* row = find_sorted(rows, declassified(labelling(half)), &Row::label);
    if (row == nullptr) digests.refuse("mine was made from " + std::string(other_input));
    row->seen = true;
    verdict(row->shared);
  }
  if (!std::ranges::all_of(rows, [](const Row& row) { return row.seen; }))
    files.mine.refuse("it was made from " + std::string(other_input));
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
    files.mine.refuse("it was made from " + std::string(other_input));
}

}  // namespace
}  // namespace parcurve::detail

namespace parcurve::psi {

using namespace detail;

Comparison::Comparison(const PrivateKey& key, const Source& mine, const Source& theirs)
    : key_(key), files_(std::make_shared<const PsiPair>(key, mine, theirs)) {}

bool Comparison::mine_is_from_first_release() const { return files_->mine.head.is_old(); }
bool Comparison::shows_their_order() const { return files_->theirs.head.how.keep_order; }

void Comparison::require_columns(std::size_t columns) const {
  const std::size_t recorded = files_->mine.head.how.columns;
  if (columns == recorded) return;
  files_->mine.refuse("its identifiers have " + counted(recorded, "column") + ", and these have " +
                      std::to_string(columns) + "; give the same columns as for masking");
}

Tally Comparison::match(const Identifiers& identifiers, const std::function<void(bool)>& verdict,
                        const Options& options, const MaskOptions& how) const {
  const PsiPair& files = *files_;
  const PsiWork work(key_.curve(), &key_, options);
  const PsiHead& head = files.mine.head;
  if (head.shuffled_by_remasker || (head.is_old() && head.how.shuffle))
    files.mine.refuse("it was shuffled, so its points cannot be traced to rows; they can only be counted");
  return wiping_stack([&] {
    IdentifierDigests digests(identifiers, files.following_mine(how),
                              head.is_old() ? NormalForm::Use::matching_old_file : NormalForm::Use::matching);
    (head.is_old() ? match_by_order : match_by_labels)(work, key_, files, digests, verdict);
    return digests.tally();
  });
}

std::uint64_t Comparison::count(const Options& options) const {
  const PsiWork work(key_.curve(), &key_, options);
  return wiping_stack([&] {
    Fingerprints found;
    find(work, key_, *files_, [&](const Record& record, bool is_shared) {
      if (is_shared) found.push_back(record.point);
    });
    sort_distinct(work.dispatcher, found);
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

}  // namespace parcurve::psi
