// The steps that hide identifiers: mask and index, from nothing or from earlier files.

#include <utility>

#include "parcurve/backend/wiped_stack.hpp"

#include "protocol/hashing/curve_hasher.hpp"
#include "protocol/psi/index_file.hpp"
#include "protocol/psi/labeller.hpp"
#include "protocol/psi/psi_pair.hpp"

namespace parcurve::detail {
namespace {

using Digest = IdentifierDigests::Digest;

/// Throws, before anything is read, if nothing can be hashed to the key's curve.
PsiHead head_for(Format stage, const PrivateKey& key, const psi::MaskOptions& how) {
  CurveHasher::map_of(key.curve().weierstrass());
  if (how.keep_order && (how.shuffle || stage == Format::index))
    throw OptionError("`keep_order` cannot go with `shuffle`, or with an index");
  return PsiHead::of(stage, how, psi_tag(key));
}

/// Gathers digests, and calls take(records) for each batch of them once it is masked.
class Masker {
 public:
  Masker(const PsiWork& work, std::size_t label_size, Sink take)
      : work_(work),
        task_{PsiOperation::mask, static_cast<std::uint8_t>(label_size)},
        take_(std::move(take)),
        batch_(work.batch_size()) {}

  /// The parts make a label, if there are labels, and a digest.
  void add(std::initializer_list<ByteView> parts) {
    for (const ByteView part : parts) items_.insert(items_.end(), part.begin(), part.end());
    if (++count_ >= batch_) flush();
  }

  void flush() {
    if (count_ == 0) return;
    take_(work_.apply(task_, items_, task_.label_size + sizeof(Digest)));
    work_.dispatcher.advance(std::exchange(count_, 0));
    items_.clear();
    batch_ = work_.batch_size();
  }

 private:
  const PsiWork& work_;
  PsiTask task_;
  Sink take_;
  std::size_t batch_;
  std::size_t count_ = 0;
  Bytes items_;
};

/// Fills `known` with the labels of the earlier files, and starts an update to them.
PsiUpdate read_earlier(const PsiWork& work, const PsiList& earlier, SortedSet<PsiRow>& known) {
  const auto no_arithmetic = [](const PsiHead& /*head*/) { return std::nullopt; };
  const auto take = [&](const Label& label, ByteView /*point*/, ByteView /*answer*/) { known.add({label}); };
  const PsiList::Summary summary = earlier.read(work, no_arithmetic, false, take);
  summary.refuse_repeats();
  known.seal(work.dispatcher);
  return {summary.sum};
}

/// The known labels that the input lacks.
Bytes unseen_labels(SortedSet<PsiRow>& known) {
  Bytes labels;
  known.drain([&](const PsiRow& row) {
    if (!row.seen) labels.insert(labels.end(), row.label.begin(), row.label.end());
  });
  // A list of only the new rows would take all the others out of the other party's answer, unseen.
  if (const std::size_t gone = labels.size() / sizeof(Label); 10 * gone > 9 * known.size()) {
    throw OptionError(
        std::to_string(gone) + " of the " + std::to_string(known.size()) +
        " earlier identifiers are not in the input, and `since=` takes the whole list. Leave it "
        "out to mask only new rows. If so many are really gone, start again: mask the list without it, and "
        "have both sides drop your earlier files");
  }
  return labels;
}

/// With earlier files, it writes an update.
psi::Tally write_masked(const PrivateKey& key, const psi::Sources* earlier,
                        const psi::Identifiers& identifiers, const Sink& masked, const psi::MaskOptions& how,
                        const Options& options) {
  const PsiWork work(key.curve(), &key, options);
  IdentifierDigests digests(identifiers, how, NormalForm::Use::masking);
  PsiHead head = head_for(Format::masked, key, how);
  SortedSet<PsiRow> known;
  if (earlier != nullptr) {
    if (how.keep_order) throw OptionError("`keep_order` cannot go with `since=`");
    const PsiList list(*earlier, {Format::masked, Format::remasked}, key.curve(), "`since=`");
    for (const PsiFile& file : list.files) require_changeable(file, head);
    head.version = PsiUpdate::version;
    head.update = read_earlier(work, list, known);
  }
  BlockCipher labelling = label_cipher(key, BlockCipher::encrypting);
  BlockCipher restoring = label_cipher(key, BlockCipher::decrypting);
  // In the order of their labels, identifiers lie at random, and repeats lie together.
  SortedSet<Labelled> waiting;
  const auto each_new = [&](const auto& take) {
    label_each(digests, labelling, known, psi::max_read_ahead,
               [&](std::size_t /*index*/, const Labelled* one, PsiRow* row) {
                 if (one == nullptr) return;
                 if (row == nullptr) return take(*one);
                 row->seen = true;
               });
  };
  if (!how.keep_order) each_new([&](const Labelled& one) { waiting.add(one); });
  waiting.seal(work.dispatcher);
  if (head.update) head.update->removed = unseen_labels(known);

  head.date_column = digests.date_column();
  PsiWriter writer(masked, key.curve(), head);
  Masker masker(work, sizeof(Label), [&](ByteView records) { writer.write(records); });
  Label last{};
  const auto add = [&](const Labelled& one) {
    masker.add({last = one.label, restoring(one.label), one.second_half});
  };
  how.keep_order ? each_new(add) : waiting.drain(add);
  masker.flush();
  writer.finish(owners_note(labelling, last, digests.differs_from_old_rules()));
  psi::Tally tally = digests.tally();
  if (head.update) {
    tally.added = waiting.size();
    tally.removed = head.update->removed.size() / sizeof(Label);
  }
  return tally;
}

Fingerprints fingerprints_of(const PsiWork& work, const Curve& curve, IdentifierDigests& digests) {
  const std::size_t size = curve.point_size();
  Hasher sha256(Hash::sha256);
  Fingerprints all;
  Masker masker(work, 0, [&](ByteView points) {
    for (; !points.empty(); points = points.subspan(size))
      all.push_back(index_fingerprint(sha256, points.first(size)));
  });
  while (digests.next()) {
    if (digests.digest()) masker.add({*digests.digest()});
  }
  masker.flush();
  return all;
}

psi::Tally change_index(const PrivateKey& key, const Source& source, bool removing,
                        const psi::Identifiers& identifiers, const Sink& indexed, const psi::MaskOptions& how,
                        const Options& options) {
  const PsiWork work(key.curve(), &key, options);
  IdentifierDigests digests(identifiers, how, NormalForm::Use::masking);
  PsiHead head = head_for(Format::index, key, how);
  const PsiFile file(source, {Format::index}, &key.curve(), "the old index");
  require_changeable(file, head);
  IndexReader old(file, work.dispatcher);
  Fingerprints all;
  old.read_all(&all);
  Fingerprints given = fingerprints_of(work, key.curve(), digests);
  for (Fingerprint& fingerprint : given) fingerprint = old.layout().as_stored(fingerprint);
  sort_distinct(work.dispatcher, given);

  const std::size_t before = all.size();
  if (removing) {
    std::erase_if(all, [&](const Fingerprint& one) {
      return std::binary_search(given.begin(), given.end(), one, by_rank);
    });
  } else {
    all.insert(all.end(), given.begin(), given.end());
  }
  psi::Tally tally = digests.tally();
  tally.removed = removing ? before - all.size() : 0;
  sort_distinct(work.dispatcher, all);
  tally.added = removing ? 0 : all.size() - std::min(before, all.size());

  const auto dates = digests.date_column();
  if (dates && file.head.date_column && dates != file.head.date_column)
    file.refuse("its dates are in another column than the input's; name the columns in the same order");
  head.date_column = file.head.date_column ? file.head.date_column : dates;
  head.version = IndexLayout::changed_version;
  write_index(indexed, key.curve(), head, all, old.layout().groups);
  return tally;
}

}  // namespace
}  // namespace parcurve::detail

namespace parcurve::psi {

using namespace detail;

Tally mask(const PrivateKey& key, const Identifiers& identifiers, const Sink& masked, const MaskOptions& how,
           const Options& options) {
  return wiping_stack([&] { return write_masked(key, nullptr, identifiers, masked, how, options); });
}

Tally mask_since(const PrivateKey& key, const Sources& earlier, const Identifiers& identifiers,
                 const Sink& update, const MaskOptions& how, const Options& options) {
  return wiping_stack([&] { return write_masked(key, &earlier, identifiers, update, how, options); });
}

Tally index(const PrivateKey& key, const Identifiers& identifiers, const Sink& indexed,
            const MaskOptions& how, const Options& options) {
  const PsiWork work(key.curve(), &key, options);
  return wiping_stack([&] {
    IdentifierDigests digests(identifiers, how, NormalForm::Use::masking);
    PsiHead head = head_for(Format::index, key, how);
    Fingerprints all = fingerprints_of(work, key.curve(), digests);
    sort_distinct(work.dispatcher, all);
    head.date_column = digests.date_column();
    write_index(indexed, key.curve(), head, all);
    return digests.tally();
  });
}

Tally add_to_index(const PrivateKey& key, const Source& old, const Identifiers& identifiers,
                   const Sink& indexed, const MaskOptions& how, const Options& options) {
  return wiping_stack([&] { return change_index(key, old, false, identifiers, indexed, how, options); });
}

Tally remove_from_index(const PrivateKey& key, const Source& old, const Identifiers& identifiers,
                        const Sink& indexed, const MaskOptions& how, const Options& options) {
  return wiping_stack([&] { return change_index(key, old, true, identifiers, indexed, how, options); });
}

}  // namespace parcurve::psi
