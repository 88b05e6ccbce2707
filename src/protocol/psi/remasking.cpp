// The step that hides the other party's file under a second key.
#include "parcurve/backend/wiped_stack.hpp"
#include "protocol/psi/psi_key.hpp"
#include "protocol/psi/work.hpp"

namespace parcurve::detail {
namespace {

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

/// A row's count of copies would give it away, so each point is written once.
void remask_shuffling(const PsiWork& work, bool raw_key, PsiReader& reader, PsiWriter& writer) {
  const std::size_t label_size = reader.file.head.label_size();
  const std::size_t size = reader.record_size - label_size;
  std::deque<Bytes> batches;
  SecretQueue<const std::uint8_t*> points;
  map_points(work, PsiOperation::remask, raw_key, reader, [&](ByteView /*given*/, ByteView records) {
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
    if (shuffle && theirs.head.update)
      theirs.refuse(
          "it is an update, which needs the labels that `shuffle` drops; for a count, mask the whole list");
    const std::size_t size = theirs.head.record_size(key.curve());
    PsiReader::check_ahead(theirs, size, work.dispatcher);
    PsiReader reader(theirs, size);
    PsiWriter writer(remasked, key.curve(), theirs.head.remasked(psi_tag(key, how.raw_key), shuffle));
    if (shuffle) {
      remask_shuffling(work, how.raw_key, reader, writer);
    } else {
      map_points(work, PsiOperation::remask, how.raw_key, reader,
                 [&](ByteView /*given*/, ByteView records) { writer.write(records); });
    }
    writer.finish(reader.owners_note);
  });
}

}  // namespace
}  // namespace parcurve::detail

namespace parcurve::psi {

using namespace detail;

void remask(const PrivateKey& key, const Source& masked, const Sink& remasked, const Options& options,
            const RemaskOptions& how) {
  remask_file({key.curve(), &key, options}, key, masked, remasked, false, how);
}

void remask_shuffled(const PrivateKey& key, const Source& masked, const Sink& remasked,
                     const Options& options, const RemaskOptions& how) {
  remask_file({key.curve(), &key, options}, key, masked, remasked, true, how);
}

}  // namespace parcurve::psi
