#include "protocol/psi/work.hpp"

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/common/order_field.hpp"
#include "protocol/hashing/curve_hasher.hpp"
#include "protocol/psi/identifiers/identifier_digests.hpp"
#include "protocol/psi/psi_key.hpp"

namespace parcurve::detail {
namespace {

constexpr std::string_view domain = "parcurve-PSI-V01";
constexpr std::size_t digest_size = sizeof(IdentifierDigests::Digest);

/// Compressed, with zeros for a request that failed. Masked points are public.
Bytes answers_to(const BatchJob& job, const Target& target) {
  Bytes points = CurveAccess::records(run_batch(target, job));
  declassify(points);
  return points;
}

Bytes masked(const Curve& curve, ByteView scalar, std::size_t count, const BytesAt& digest,
             const Target& target) {
  const CurveHasher hasher(curve, as_bytes(domain));
  const auto compute = [&](Chunk& chunk) { hasher.hash(chunk, digest); };
  return answers_to({.size = count, .scalars = {always(scalar), true}, .compute = compute}, target);
}

/// Validates the points and, if there is a scalar, multiplies them by it.
Bytes multiplied(ByteView scalar, std::size_t count, const BytesAt& point, const Target& target) {
  BatchJob job{.size = count, .points = {{point, Accept::peers}}};
  if (!scalar.empty()) {
    job.scalars = {always(scalar), true};
    job.compute = &Chunk::multiply;
  }
  return answers_to(job, target);
}

Bytes inverse_of(const Curve& curve, ByteView scalar) {
  const OrderField field(curve);
  const ByteOrder order = codec_of(curve).scalar_order;
  Bytes answer(scalar.size());
  wiping_stack(
      [&] {
        field.columns().write(inverse(field.columns().read(1, always(scalar), order)), answer, answer.size(),
                              order);
      },
      field.stack_bytes());
  return answer;
}

Bytes answer(const Curve& curve, const PsiTask& task, ByteView scalar, ByteView items, const Target& target) {
  const std::size_t point_size = curve.point_size();
  const std::size_t item_size =
      task.label_size + (task.operation == PsiOperation::mask ? digest_size : point_size);
  const std::size_t count = items.size() / item_size;
  const BytesAt content = [&](std::size_t i) {
    return items.subspan(i * item_size, item_size).subspan(task.label_size);
  };
  const Bytes points =
      task.operation == PsiOperation::mask
          ? masked(curve, scalar, count, content, target)
          : multiplied(task.operation == PsiOperation::unmask ? inverse_of(curve, scalar) : scalar, count,
                       content, target);
  Bytes records(count * (task.label_size + point_size));
  std::uint8_t* next = records.data();
  for (std::size_t i = 0; i < count; ++i) {
    next = std::copy_n(&items[i * item_size], task.label_size, next);
    next = std::copy_n(&points[i * point_size], point_size, next);
  }
  return records;
}

Dispatcher::Work work_on(const Curve& curve, const PrivateKey* key, const Options& options) {
  if (key != nullptr) refuse_signing_keys(key->curve());
  return [curve, target = Target(curve, options).writing(PointFormat::compressed), key](ByteView share) {
    if (share.size() < sizeof(PsiTask) || share[0] > static_cast<std::uint8_t>(PsiOperation::unmask))
      throw std::invalid_argument("this is not a share of set intersection");
    const PsiTask task{static_cast<PsiOperation>(share[0]), share[1], share[2] != 0};
    const bool has_scalar = task.operation != PsiOperation::validate;
    const Bytes derived = has_scalar && !task.raw_key ? psi_scalar(*key) : Bytes();
    return answer(curve, task, has_scalar && task.raw_key ? key->scalar() : derived,
                  share.subspan(sizeof task), target);
  };
}

}  // namespace

PsiWork::PsiWork(const Curve& curve, const PrivateKey* key, const Options& options)
    : dispatcher(options.dispatcher != nullptr ? *options.dispatcher : in_this_process_),
      work(work_on(curve.weierstrass(), key, options)),
      options_(options),
      point_size_(curve.point_size()) {}

Bytes PsiWork::apply(const PsiTask& task, ByteView items, std::size_t item_size) const {
  const auto share = [&](std::size_t first, std::size_t count) {
    return concatenated({task.bytes(), items.subspan(first * item_size, count * item_size)});
  };
  const std::size_t count = items.size() / item_size;
  Bytes answers = dispatcher.run(count, share, work);
  if (answers.size() != count * (task.label_size + point_size_))
    throw std::runtime_error("the dispatcher lost some answers, or gave too many");
  return answers;
}

void map_points(const PsiWork& work, PsiOperation operation, bool raw_key, PsiReader& reader,
                const TakeAnswers& take) {
  const std::size_t size = reader.record_size;
  const PsiTask task{operation, static_cast<std::uint8_t>(reader.file.head.label_size()), raw_key};
  std::size_t number = 0;
  for (ByteView records; !(records = reader.read(work.batch_size())).empty();) {
    const Bytes answers = work.apply(task, records, size);
    for (std::size_t at = 0; at < answers.size(); at += size) {
      ++number;
      if (std::ranges::all_of(ByteView(answers).subspan(at, size).subspan(task.label_size),
                              std::logical_not()))
        reader.file.refuse("the file is damaged: point " + std::to_string(number) + " is not valid");
    }
    take(records, answers);
    work.dispatcher.advance(records.size() / size);
  }
}

}  // namespace parcurve::detail

parcurve::Dispatcher::Work parcurve::psi::work(const PrivateKey& key, const Options& options) {
  return detail::PsiWork(key.curve(), &key, options).work;
}
