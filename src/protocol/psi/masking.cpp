// The steps that write a file: mask, index and remask.
#include <bit>
#include <utility>

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/hashing/curve_hasher.hpp"
#include "protocol/psi/index_file.hpp"
#include "protocol/psi/psi_pair.hpp"

namespace parcurve::detail {
namespace {

using Digest = IdentifierDigests::Digest;

/// Random words from libcrypto, for std::shuffle.
class SystemRandom {
 public:
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }

  explicit SystemRandom(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  result_type operator()() {
    if (pool_.empty()) {
      dispatcher_.advance(0);
      pool_ = random_bytes(4096);
    }
    result_type value = 0;
    std::memcpy(&value, &pool_[pool_.size() - sizeof value], sizeof value);
    pool_.resize(pool_.size() - sizeof value);
    return value;
  }

 private:
  Dispatcher& dispatcher_;
  Bytes pool_;
};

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

/// An identifier while it waits to be sorted. The label stands in for its digest's first half, which it
/// decrypts to.
struct Labelled {
  Label label;
  Label second_half;
};

Labelled labelled(BlockCipher& labelling, const Digest& digest) {
  const auto halves = std::bit_cast<Labelled>(digest);
  return {declassified(labelling(halves.label)), halves.second_half};
}

/// A row's count of copies would give it away, so each point is written once.
void remask_shuffling(const PsiWork& work, bool raw_key, PsiReader& reader, PsiWriter& writer) {
  const std::size_t label_size = reader.file.head.label_size();
  const std::size_t size = reader.record_size - label_size;
  std::deque<Bytes> batches;
  SecretQueue<const std::uint8_t*> points;
  map_points(work, PsiOperation::remask, raw_key, reader, [&](ByteView records) {
    std::uint8_t* next = batches.emplace_back(records.size() / reader.record_size * size).data();
    for (; !records.empty(); records = records.subspan(reader.record_size)) {
      points.push_back(next);
      next = std::copy_n(&records[label_size], size, next);
    }
  });
  sort_distinct(work.dispatcher, points,
                [&](const std::uint8_t* a, const std::uint8_t* b) { return std::memcmp(a, b, size) < 0; });
  std::shuffle(points.begin(), points.end(), SystemRandom(work.dispatcher));
  Bytes piece;
  for (const std::uint8_t* point : points) {
    piece.insert(piece.end(), point, point + size);
    if (piece.size() < 65536) continue;
    writer.write(piece);
    piece.clear();
  }
  writer.write(piece);
}

void remask_file(const PsiWork& work, const PrivateKey& key, const Source& masked, const Sink& remasked,
                 bool shuffle, const psi::RemaskOptions& how) {
  wiping_stack([&] {
    const PsiFile theirs(masked, {Format::masked}, &key.curve(), "the input");
    if (theirs.head.owner == psi_tag(key, theirs.head.is_old()))
      theirs.refuse("it was masked with this same key; each party needs its own");
    PsiReader reader(theirs, theirs.head.record_size(key.curve()), work.dispatcher);
    PsiWriter writer(remasked, key.curve(), theirs.head.remasked(psi_tag(key, how.raw_key), shuffle));
    if (shuffle) {
      remask_shuffling(work, how.raw_key, reader, writer);
    } else {
      map_points(work, PsiOperation::remask, how.raw_key, reader,
                 [&](ByteView records) { writer.write(records); });
    }
    writer.finish(reader.owners_note);
  });
}

}  // namespace
}  // namespace parcurve::detail

namespace parcurve::psi {

using namespace detail;

Tally mask(const PrivateKey& key, const Identifiers& identifiers, const Sink& masked, const MaskOptions& how,
           const Options& options) {
  const PsiWork work(key.curve(), &key, options);
  return wiping_stack([&] {
    IdentifierDigests digests(identifiers, how, NormalForm::Use::masking);
    PsiHead head = head_for(Format::masked, key, how);
    BlockCipher labelling = label_cipher(key, BlockCipher::encrypting);
    BlockCipher restoring = label_cipher(key, BlockCipher::decrypting);
    // In the order of their labels, identifiers lie at random, and repeats lie together.
    SecretQueue<Labelled> waiting;
    while (!how.keep_order && digests.next()) {
      if (digests.digest()) waiting.push_back(labelled(labelling, *digests.digest()));
    }
    sort_distinct(work.dispatcher, waiting,
                  [](const Labelled& a, const Labelled& b) { return by_rank(a.label, b.label); });

    head.date_column = digests.date_column();
    PsiWriter writer(masked, key.curve(), head);
    Masker masker(work, sizeof(Label), [&](ByteView records) { writer.write(records); });
    Label last{};
    const auto add = [&](const Labelled& one) {
      masker.add({last = one.label, restoring(one.label), one.second_half});
    };
    for (; !waiting.empty(); waiting.pop_front()) add(waiting.front());
    while (how.keep_order && digests.next()) {
      if (digests.digest()) add(labelled(labelling, *digests.digest()));
    }
    masker.flush();
    writer.finish(owners_note(labelling, last, digests.differs_from_old_rules()));
    return digests.tally();
  });
}

Tally index(const PrivateKey& key, const Identifiers& identifiers, const Sink& indexed,
            const MaskOptions& how, const Options& options) {
  const PsiWork work(key.curve(), &key, options);
  return wiping_stack([&] {
    IdentifierDigests digests(identifiers, how, NormalForm::Use::masking);
    PsiHead head = head_for(Format::index, key, how);
    const std::size_t size = key.curve().point_size();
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
    sort_distinct(work.dispatcher, all);
    head.date_column = digests.date_column();
    write_index(indexed, key.curve(), head, all);
    return digests.tally();
  });
}

void remask(const PrivateKey& key, const Source& masked, const Sink& remasked, const Options& options,
            const RemaskOptions& how) {
  remask_file({key.curve(), &key, options}, key, masked, remasked, false, how);
}

void remask_shuffled(const PrivateKey& key, const Source& masked, const Sink& remasked,
                     const Options& options, const RemaskOptions& how) {
  remask_file({key.curve(), &key, options}, key, masked, remasked, true, how);
}

}  // namespace parcurve::psi
