// The steps that write a file: mask, index and remask.
#include "parcurve/backend/wiped_stack.hpp"
#include "protocol/hashing/curve_hasher.hpp"
#include "protocol/psi/identifier_digests.hpp"
#include "protocol/psi/index_file.hpp"
#include "protocol/psi/psi.hpp"

namespace parcurve::detail {
namespace {

using Digest = IdentifierDigests::Digest;

/// Random words from libcrypto, for std::shuffle.
class SystemRandom {
 public:
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }

  explicit SystemRandom(Cluster& cluster) : cluster_(cluster) {}

  result_type operator()() {
    if (pool_.empty()) {
      cluster_.pulse();
      pool_ = random_bytes(4096);
    }
    result_type value = 0;
    std::memcpy(&value, &pool_[pool_.size() - sizeof value], sizeof value);
    pool_.resize(pool_.size() - sizeof value);
    return value;
  }

 private:
  Cluster& cluster_;
  Bytes pool_;
};

/// Throws, before anything is written, if nothing can be hashed to the key's curve.
PsiHead head_for(Format stage, const PrivateKey& key, const psi::MaskOptions& how) {
  CurveHasher::map_of(key.curve().weierstrass());
  return {stage, how, key_tag(key.public_key())};
}

/// Calls take(points) for each batch of the identifiers that are not empty, and counts those.
std::size_t mask_all(const SharedWork& shared, IdentifierDigests& identifiers, bool shuffle,
                     const Sink& take) {
  std::size_t total = 0;
  std::size_t batch = shared.batch_size();
  SecretQueue<Digest> waiting;
  const auto mask_batch = [&] {
    const std::size_t count = std::min(batch, waiting.size());
    Bytes digests(count * sizeof(Digest));
    for (std::size_t i = 0; i < count; ++i, waiting.pop_front())
      std::memcpy(&digests[i * sizeof(Digest)], waiting.front().data(), sizeof(Digest));
    take(shared.apply(PsiOperation::mask, digests, sizeof(Digest)));
    shared.progress(count);
    total += count;
    batch = shared.batch_size();
  };
  while (identifiers.next()) {
    if (identifiers.digest()) waiting.push_back(*identifiers.digest());
    if (!shuffle && waiting.size() == batch) mask_batch();
  }
  if (shuffle) std::shuffle(waiting.begin(), waiting.end(), SystemRandom(shared.cluster));
  while (!waiting.empty()) mask_batch();
  return total;
}

/// A row's count of copies would give it away, so each point is written once.
void remask_shuffling(const SharedWork& shared, PsiReader& reader, PsiWriter& writer) {
  const std::size_t size = reader.point_size;
  std::deque<Bytes> batches;
  SecretQueue<const std::uint8_t*> points;
  map_points(shared, PsiOperation::remask, reader, [&](ByteView answers) {
    const Bytes& kept = batches.emplace_back(answers.begin(), answers.end());
    for (std::size_t at = 0; at < kept.size(); at += size) points.push_back(&kept[at]);
  });
  sort_distinct(shared.cluster, points,
                [&](const std::uint8_t* a, const std::uint8_t* b) { return std::memcmp(a, b, size) < 0; });
  std::shuffle(points.begin(), points.end(), SystemRandom(shared.cluster));
  Bytes piece;
  for (const std::uint8_t* point : points) {
    piece.insert(piece.end(), point, point + size);
    if (piece.size() < 65536) continue;
    writer.write(piece);
    piece.clear();
  }
  writer.write(piece);
}

}  // namespace

std::size_t mask_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
                    const Sink& masked, const psi::MaskOptions& how) {
  return wiping_stack([&] {
    IdentifierDigests digests(key, identifiers, how);
    PsiWriter writer(masked, key.curve(), head_for(Format::masked, key, how));
    const std::size_t count =
        mask_all(shared, digests, how.shuffle, [&](ByteView points) { writer.write(points); });
    writer.finish(digests.input_tag());
    return count;
  });
}

std::size_t index_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
                     const Sink& indexed, const psi::MaskOptions& how) {
  return wiping_stack([&] {
    IdentifierDigests digests(key, identifiers, how);
    PsiHead head = head_for(Format::index, key, how);
    head.how.shuffle = false;
    Fingerprints all;
    const std::size_t count = mask_all(shared, digests, false, [&](ByteView points) {
      add_index_fingerprints(points, psi_point_size(key.curve()), all);
    });
    sort_distinct(shared.cluster, all);
    write_index(indexed, key.curve(), head, all);
    return count;
  });
}

void remask_on(const SharedWork& shared, const PrivateKey& key, const Source& masked, const Sink& remasked,
               bool shuffle) {
  wiping_stack([&] {
    const PsiFile theirs(masked, {Format::masked}, &key.curve(), "the input");
    PsiReader reader(theirs, psi_point_size(key.curve()));
    const Bytes own = key_tag(key.public_key());
    if (theirs.head.owner == own) theirs.refuse("it was masked with this same key; each party needs its own");
    PsiWriter writer(remasked, key.curve(),
                     {Format::remasked, theirs.head.how, theirs.head.owner, own, shuffle});
    if (shuffle) {
      remask_shuffling(shared, reader, writer);
    } else {
      map_points(shared, PsiOperation::remask, reader, [&](ByteView points) { writer.write(points); });
    }
    writer.finish(reader.input_tag);
  });
}

}  // namespace parcurve::detail
