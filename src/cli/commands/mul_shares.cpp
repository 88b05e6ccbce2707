#include "cli/commands/mul_shares.hpp"

#include "engine/pipeline/products.hpp"
#include "research/method.hpp"

namespace parcurve::cli {
namespace {

// Requests and results pass between processes as fields, each after its length.

void append_field(Bytes& message, ByteView field) {
  const auto size = static_cast<std::uint32_t>(field.size());
  for (const int shift : {16, 8, 0}) message.push_back(static_cast<std::uint8_t>(size >> shift));
  message.resize(message.size() + size);
  if (size != 0) std::memcpy(&message[message.size() - size], field.data(), size);
}

ByteView take_field(ByteView& message) {
  const ByteView field = message.subspan(3, message[0] << 16 | message[1] << 8 | message[2]);
  message = message.subspan(3 + field.size());
  return field;
}

/// A share: scalars and points in turn.
struct Share {
  explicit Share(ByteView message) {
    std::size_t fields = 0;
    for (ByteView rest = message; !rest.empty(); ++fields) take_field(rest);
    requests.reserve(fields / 2);
    points.reserve(fields / 2);
    while (!message.empty()) {
      const ByteView scalar = take_field(message);
      requests.push_back({scalar, points.emplace_back(take_field(message))});
    }
  }

  std::vector<Request> requests;
  std::vector<ByteView> points;
};

/// The share must outlive it.
detail::BatchJob batch_of(const MulJob& job, const Share& share) {
  // The product of a point outside the subgroup would tell the key's low bits.
  detail::BatchJob batch = job.key ? detail::job_of(job.key->scalar(), share.points, detail::Accept::peers)
                                   : detail::job_of(share.requests);
  if (job.options.format == PointFormat::rfc8032) batch.points[0].format = PointFormat::rfc8032;
  return batch;
}

/// Has the cluster work on the requests among the batch's first entries.
Bytes run_shared(detail::Cluster& cluster, const RequestLines& batch, std::size_t entries,
                 const detail::Cluster::Work& work) {
  const auto share = [&](std::size_t first, std::size_t count) {
    Bytes message;
    message.reserve(batch.bytes.size() / cluster.size() + 6 * count);
    for (const auto& entry : std::span(batch.entries).subspan(first, count)) {
      if (!entry.fault.empty()) continue;
      append_field(message, batch.request(entry).scalar);
      append_field(message, batch.request(entry).point);
    }
    return message;
  };
  return cluster.map(entries, share, work);
}

/// Says what to change, for the shapes that other tools write.
std::string_view cause_of(Status status, const MulJob& job, std::size_t point_size) {
  const Curve& curve = job.curve;
  const CurveParameters& c = curve.parameters();
  if (c.rfc9496 && (status == Status::not_on_curve || status == Status::coordinate_out_of_range))
    return "the point is not the encoding of a ristretto255 element";
  if (status != Status::malformed_point || c.rfc7748 || c.rfc9496 ||
      job.options.format == PointFormat::rfc8032)
    return describe(status);
  if (point_size == 2 * curve.field_size())
    return "the point is malformed: it has the length of x and y with no prefix; put 04 before them";
  if (point_size == curve.field_size())
    return "the point is malformed: it has the length of x with no prefix; put 02 before it, or 03 for the "
           "other y";
  if (point_size == 1 + 2 * curve.field_size())
    return "the point is malformed: its prefix must be 04, or whichever of 06 and 07 fits its y";
  return describe(status);
}

}  // namespace

/// The answer has a status byte and a product for each request.
detail::Cluster::Work MulJob::product_work() const {
  return [this](ByteView message) {
    const Share share(message);
    const Results results = detail::run_products(curve, batch_of(*this, share), options);
    Bytes answers;
    answers.reserve(results.size() * (4 + curve.generator().size()));
    for (std::size_t i = 0; i < results.size(); ++i) {
      answers.push_back(static_cast<std::uint8_t>(results[i].status));
      append_field(answers, results[i].point);
    }
    return answers;
  };
}

AnswerLines MulJob::products(const RequestLines& batch) const {
  const Bytes answers = run_shared(cluster, batch, batch.entries.size(), product_work());
  ByteView rest = answers;
  AnswerLines lines;
  for (const auto& entry : batch.entries) {
    if (!entry.fault.empty()) {
      lines.add_error(entry.line, entry.fault);
      continue;
    }
    const auto status = static_cast<Status>(rest[0]);
    rest = rest.subspan(1);
    const ByteView product = take_field(rest);
    status == Status::ok ? lines.add(product)
                         : lines.add_error(entry.line, cause_of(status, *this, entry.point_size));
  }
  return lines;
}

/// The answer has the status of each request up to the first that fails, and then the sum.
detail::Cluster::Work MulJob::sum_work() const {
  return [this](ByteView message) {
    const Share share(message);
    detail::RunningSum sum(curve, options);
    const auto failure = sum.add(batch_of(*this, share));
    Bytes statuses(failure ? failure->request + 1 : share.points.size());
    if (failure) statuses.back() = static_cast<std::uint8_t>(failure->status);
    Bytes answer;
    append_field(answer, statuses);
    append_field(answer, sum.exported());
    return answer;
  };
}

AnswerLines MulJob::add_to(detail::RunningSum& sum, const RequestLines& batch) const {
  const auto is_faulty = [](const RequestLines::Entry& entry) { return !entry.fault.empty(); };
  const auto faulty = std::ranges::find_if(batch.entries, is_faulty);
  const Bytes answers =
      run_shared(cluster, batch, static_cast<std::size_t>(faulty - batch.entries.begin()), sum_work());
  AnswerLines error;
  std::size_t done = 0;
  for (ByteView rest = answers; !rest.empty();) {
    const ByteView statuses = take_field(rest);
    done += statuses.size();
    if (!statuses.empty() && statuses.back() != 0) {
      const RequestLines::Entry& entry = batch.entries[done - 1];
      error.add_error(entry.line, cause_of(static_cast<Status>(statuses.back()), *this, entry.point_size));
      return error;
    }
    sum.add_exported(take_field(rest));
  }
  if (faulty != batch.entries.end()) error.add_error(faulty->line, faulty->fault);
  return error;
}

}  // namespace parcurve::cli
