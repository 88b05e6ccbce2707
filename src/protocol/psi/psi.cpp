#include "protocol/psi/psi.hpp"

#include <deque>

#include "engine/pipeline.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/hashing/curve_hasher.hpp"
#include "protocol/psi/identifier_digests.hpp"

namespace parcurve {
namespace detail {
namespace {

using Digest = IdentifierDigests::Digest;

constexpr std::string_view domain = "parcurve-PSI-V01";

/// Random words from libcrypto, for std::shuffle.
class SystemRandom {
 public:
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }

  result_type operator()() {
    if (pool_.empty()) pool_ = random_bytes(4096);
    result_type value = 0;
    std::memcpy(&value, &pool_[pool_.size() - sizeof value], sizeof value);
    pool_.resize(pool_.size() - sizeof value);
    return value;
  }

 private:
  Bytes pool_;
};

std::vector<ByteView> records(ByteView bytes, std::size_t size) {
  std::vector<ByteView> each(bytes.size() / size);
  for (std::size_t i = 0; i < each.size(); ++i) each[i] = bytes.subspan(i * size, size);
  return each;
}

/// Calls take(answers) for each batch of the file's points. The work answers an invalid point with zeros.
template <class Take>
void map_points(const SharedWork& shared, PsiReader& file, Take take) {
  const std::size_t size = file.point_size;
  std::size_t number = 0;
  for (ByteView points; !(points = file.read(shared.cluster.batch_size(shared.threads))).empty();) {
    const auto share = [&](std::size_t first, std::size_t count) {
      return concatenated({points.subspan(first * size, count * size)});
    };
    const Bytes answers = shared.cluster.map(points.size() / size, share, shared.work);
    for (std::size_t at = 0; at < answers.size(); at += size) {
      ++number;
      if (std::ranges::all_of(ByteView(answers).subspan(at, size), std::logical_not()))
        file.refuse("the file is damaged: point " + std::to_string(number) + " is not valid");
    }
    take(answers);
    shared.progress(points.size() / size);
  }
}

/// Compressed, with zeros for a request that failed. Masked points are public.
Bytes answers_to(const Curve& curve, const BatchJob& job, const Options& options) {
  Bytes points = CurveAccess::records(
      run_batch(curve, job, {PointFormat::compressed, options.threads, options.backend}));
  declassify(points);
  return points;
}

/// Validates points and, with a key, multiplies them by it.
Cluster::Work point_work(const Curve& curve, const PrivateKey* key, const Options& options) {
  return [=](ByteView points) {
    const std::size_t size = psi_point_size(curve);
    BatchJob job{.size = points.size() / size, .points = {{records_of(points, size), Accept::peers}}};
    if (key != nullptr) {
      job.scalars = {always(key->scalar()), true};
      job.compute = &Chunk::multiply;
    }
    return answers_to(curve, job, options);
  };
}

/// A queue that grows without copying, and is wiped.
template <class T>
using SecretQueue = std::deque<T, WipingAllocator<T>>;

/// 128 bits of a point: among a billion rows on each side, a false match has a chance of about 2^-68.
using Fingerprint = std::array<Word, 2>;

Fingerprint fingerprint(ByteView point) {
  Fingerprint value{};
  read_big_endian(point.last(std::min(point.size(), sizeof value)), value);
  return value;
}

void require_a_pair(const PrivateKey& key, const PsiReader& mine, const PsiReader& theirs) {
  if (mine.head.owner != key_tag(key.public_key()))
    mine.refuse("it was first masked with another key than this one");
  if ((mine.head.flags & PsiHead::shuffled) != 0)
    mine.refuse("it was shuffled, so its points cannot be traced to rows");
  if (theirs.head.owner != mine.head.remasker)
    theirs.refuse("it was masked with another key than the one that remasked mine");
  if ((theirs.head.flags & ~PsiHead::shuffled) != mine.head.flags)
    theirs.refuse("it was not trimmed and lower-cased as mine was");
}

void mask_rows(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
               const Sink& masked, const psi::MaskOptions& how) {
  const auto flags =
      static_cast<std::uint8_t>((how.shuffle ? PsiHead::shuffled : 0) | (how.trim ? PsiHead::trimmed : 0) |
                                (how.lower_case ? PsiHead::lower_cased : 0));
  PsiWriter file(masked, Format::masked, key.curve(),
                 {flags, key_tag(key.public_key()), Bytes(key_tag_size)});
  IdentifierDigests digest_of(key, flags);
  const std::size_t batch = shared.cluster.batch_size(shared.threads);
  SecretQueue<Digest> waiting;
  const auto share = [&](std::size_t first, std::size_t count) {
    Bytes digests(count * sizeof(Digest));
    for (std::size_t i = 0; i < count; ++i)
      std::memcpy(&digests[i * sizeof(Digest)], waiting[first + i].data(), sizeof(Digest));
    return digests;
  };
  const auto mask_batch = [&] {
    const std::size_t count = std::min(batch, waiting.size());
    file.write(shared.cluster.map(count, share, shared.work));
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(count));
    shared.progress(count);
  };
  while (const auto identifier = identifiers()) {
    if (const auto digest = digest_of(*identifier)) waiting.push_back(*digest);
    if (!how.shuffle && waiting.size() == batch) mask_batch();
  }
  if (how.shuffle) std::shuffle(waiting.begin(), waiting.end(), SystemRandom());
  while (!waiting.empty()) mask_batch();
  file.finish(digest_of.input_tag());
}

std::size_t match_rows(const PrivateKey& key, const psi::Identifiers& identifiers, const Source& mine,
                       const Source& theirs, const std::function<void(bool)>& verdict,
                       const Options& options) {
  PsiReader my_file(mine, Format::remasked, key.curve(), "mine");
  PsiReader their_file(theirs, Format::masked, key.curve(), "theirs");
  require_a_pair(key, my_file, their_file);

  Cluster alone;
  SecretQueue<Fingerprint> their_set;
  map_points({alone, remasking_work(key, options), options.threads}, their_file, [&](ByteView points) {
    for (const ByteView point : records(points, their_file.point_size))
      their_set.push_back(fingerprint(point));
  });
  std::sort(their_set.begin(), their_set.end());
  SecretVector<bool> shared;
  map_points({alone, point_work(key.curve().weierstrass(), nullptr, options), options.threads}, my_file,
             [&](ByteView points) {
               for (const ByteView point : records(points, my_file.point_size)) {
                 shared.push_back(std::binary_search(their_set.begin(), their_set.end(), fingerprint(point)));
               }
             });

  IdentifierDigests digest_of(key, my_file.head.flags);
  std::size_t row = 0;
  while (const auto identifier = identifiers())
    verdict(digest_of(*identifier) && ++row <= shared.size() && shared[row - 1]);
  if (digest_of.input_tag() != my_file.input_tag)
    my_file.refuse(
        "it was made from other identifiers than these; give the same input and input options as for "
        "masking");
  return row;
}

}  // namespace

Cluster::Work masking_work(const PrivateKey& key, const Options& options) {
  const Curve curve = key.curve().weierstrass();
  return [&key, curve, options, hasher = CurveHasher(curve, as_bytes(domain))](ByteView digests) {
    const auto compute = [&](Chunk& chunk) {
      hasher.hash(chunk, records_of(digests, sizeof(Digest)));
      chunk.multiply();
    };
    return answers_to(curve,
                      {.size = digests.size() / sizeof(Digest),
                       .scalars = {always(key.scalar()), true},
                       .compute = compute},
                      options);
  };
}

Cluster::Work remasking_work(const PrivateKey& key, const Options& options) {
  return point_work(key.curve().weierstrass(), &key, options);
}

void mask_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
             const Sink& masked, const psi::MaskOptions& how) {
  wiping_stack([&] { mask_rows(shared, key, identifiers, masked, how); });
}

std::size_t match_counting(const PrivateKey& key, const psi::Identifiers& identifiers, const Source& mine,
                           const Source& theirs, const std::function<void(bool)>& verdict,
                           const Options& options) {
  return wiping_stack([&] { return match_rows(key, identifiers, mine, theirs, verdict, options); });
}

void remask_on(const SharedWork& shared, const PrivateKey& key, const Source& masked, const Sink& remasked) {
  PsiReader theirs(masked, Format::masked, key.curve(), "the input");
  const Bytes own = key_tag(key.public_key());
  if (theirs.head.owner == own) theirs.refuse("it was masked with this same key; each party needs its own");
  PsiWriter file(remasked, Format::remasked, key.curve(), {theirs.head.flags, theirs.head.owner, own});
  map_points(shared, theirs, [&](ByteView points) { file.write(points); });
  file.finish(theirs.input_tag);
}

}  // namespace detail

void psi::mask(const PrivateKey& key, const Identifiers& identifiers, const Sink& masked,
               const MaskOptions& how, const Options& options) {
  detail::Cluster alone;
  detail::mask_on({alone, detail::masking_work(key, options), options.threads}, key, identifiers, masked,
                  how);
}

void psi::remask(const PrivateKey& key, const Source& masked, const Sink& remasked, const Options& options) {
  detail::Cluster alone;
  detail::remask_on({alone, detail::remasking_work(key, options), options.threads}, key, masked, remasked);
}

void psi::match(const PrivateKey& key, const Identifiers& identifiers, const Source& mine,
                const Source& theirs, const std::function<void(bool)>& verdict, const Options& options) {
  detail::match_counting(key, identifiers, mine, theirs, verdict, options);
}

}  // namespace parcurve
