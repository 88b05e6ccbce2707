#include "protocol/psi/work.hpp"

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/common/order_field.hpp"
#include "protocol/hashing/curve_hasher.hpp"
#include "protocol/psi/identifier_digests.hpp"

namespace parcurve::detail {
namespace {

constexpr std::string_view domain = "parcurve-PSI-V01";
constexpr std::size_t digest_size = sizeof(IdentifierDigests::Digest);

/// Compressed, with zeros for a request that failed. Masked points are public.
Bytes answers_to(const Curve& curve, const BatchJob& job, const Options& options) {
  Bytes points = CurveAccess::records(run_batch(curve, job, with_format(options, PointFormat::compressed)));
  declassify(points);
  return points;
}

Bytes masked(const Curve& curve, ByteView scalar, ByteView digests, const Options& options) {
  const CurveHasher hasher(curve, as_bytes(domain));
  const auto compute = [&](Chunk& chunk) {
    hasher.hash(chunk, records_of(digests, digest_size));
    chunk.multiply();
  };
  return answers_to(
      curve, {.size = digests.size() / digest_size, .scalars = {always(scalar), true}, .compute = compute},
      options);
}

/// Validates the points and, if there is a scalar, multiplies them by it.
Bytes multiplied(const Curve& curve, ByteView scalar, ByteView points, const Options& options) {
  const std::size_t size = psi_point_size(curve);
  BatchJob job{.size = points.size() / size, .points = {{records_of(points, size), Accept::peers}}};
  if (!scalar.empty()) {
    job.scalars = {always(scalar), true};
    job.compute = &Chunk::multiply;
  }
  return answers_to(curve, job, options);
}

Bytes inverse_of(const Curve& curve, ByteView scalar) {
  const OrderField field(curve);
  const ByteOrder order = CurveAccess::state(curve).codec->scalar_order;
  Bytes answer(scalar.size());
  wiping_stack(
      [&] {
        field.columns().write(inverse(field.columns().read(1, always(scalar), order)), answer, answer.size(),
                              order);
      },
      field.stack_bytes());
  return answer;
}

}  // namespace

Cluster::Work psi_work(const Curve& curve, const PrivateKey* key, const Options& options) {
  // Even an empty file learns whether the device works.
  if (options.backend == Backend::gpu) run_batch(curve.weierstrass(), {.size = 0}, options);
  return [on = curve.weierstrass(), key, options](ByteView share) {
    const auto operation = static_cast<PsiOperation>(share[0]);
    const ByteView items = share.subspan(1);
    if (operation == PsiOperation::validate) return multiplied(on, {}, items, options);
    if (operation == PsiOperation::mask) return masked(on, key->scalar(), items, options);
    if (operation == PsiOperation::remask) return multiplied(on, key->scalar(), items, options);
    return multiplied(on, inverse_of(on, key->scalar()), items, options);
  };
}

Bytes SharedWork::apply(PsiOperation operation, ByteView items, std::size_t item_size) const {
  const auto share = [&](std::size_t first, std::size_t count) {
    return concatenated(
        {Bytes{static_cast<std::uint8_t>(operation)}, items.subspan(first * item_size, count * item_size)});
  };
  return cluster.map(items.size() / item_size, share, work);
}

void map_points(const SharedWork& shared, PsiOperation operation, PsiReader& reader, const Sink& take) {
  const std::size_t size = reader.point_size;
  std::size_t number = 0;
  for (ByteView points; !(points = reader.read(shared.batch_size())).empty();) {
    const Bytes answers = shared.apply(operation, points, size);
    for (std::size_t at = 0; at < answers.size(); at += size) {
      ++number;
      if (std::ranges::all_of(ByteView(answers).subspan(at, size), std::logical_not()))
        reader.file.refuse("the file is damaged: point " + std::to_string(number) + " is not valid");
    }
    take(answers);
    shared.progress(points.size() / size);
  }
}

}  // namespace parcurve::detail
