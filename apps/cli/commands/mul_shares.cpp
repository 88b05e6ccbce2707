#include "cli/commands/mul_shares.hpp"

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

/// The format in which `mul` reads points. It reads either of SEC 1's, whatever it writes.
PointFormat input_format(const Options& options) {
  return options.format == PointFormat::rfc8032 ? options.format : PointFormat::compressed;
}

/// The requests of a share, which has scalars and points in turn, and must outlive this.
struct SharedRequests {
  SharedRequests(const MulJob& job, ByteView share) {
    while (!share.empty()) {
      scalars.push_back(take_field(share));
      points.push_back(take_field(share));
    }
    if (job.key) scalars = {job.key->scalar()};
    format = input_format(job.options);
    has_key = job.key.has_value();
  }

  EncodedRequests encoded() const { return {scalars, points, format, has_key}; }

  std::vector<ByteView> scalars, points;
  PointFormat format;
  bool has_key;
};

/// Has the workers work on the requests among the batch's first entries.
Bytes run_requests(Workers& workers, const RequestLines& batch, std::size_t entries,
                   const Workers::Work& work) {
  const auto share = [&](std::size_t first, std::size_t count) {
    Bytes message;
    message.reserve((batch.bytes.size() / batch.entries.size() + 7) * count);
    for (const auto& entry : std::span(batch.entries).subspan(first, count)) {
      if (!entry.fault.empty()) continue;
      append_field(message, batch.request(entry).scalar);
      append_field(message, batch.request(entry).point);
    }
    return message;
  };
  return workers.run(entries, share, work);
}

std::string_view cause_of(Status status, const MulJob& job, std::size_t point_size) {
  return describe(status, job.curve, input_format(job.options), point_size);
}

}  // namespace

/// The answer has a status byte and a product for each request.
Workers::Work MulJob::product_work() const {
  return [this](ByteView message) {
    const Results results = multiply(curve, SharedRequests(*this, message).encoded(), options);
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
  const Bytes answers = run_requests(workers, batch, batch.entries.size(), product_work());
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
                         : lines.add_error(entry.line, cause_of(status, *this, entry.sizes[1]));
  }
  return lines;
}

/// The answer has the status of each request up to the first that fails, and then the sum.
Workers::Work MulJob::sum_work() const {
  return [this](ByteView message) {
    const SharedRequests share(*this, message);
    RunningSum sum(curve, options);
    const auto failure = sum.add(share.encoded());
    Bytes statuses(failure ? failure->request + 1 : share.points.size());
    if (failure) statuses.back() = static_cast<std::uint8_t>(failure->status);
    Bytes answer;
    append_field(answer, statuses);
    append_field(answer, sum.exported());
    return answer;
  };
}

AnswerLines MulJob::add_to(RunningSum& sum, const RequestLines& batch) const {
  const auto is_faulty = [](const RequestLines::Entry& entry) { return !entry.fault.empty(); };
  const auto faulty = std::ranges::find_if(batch.entries, is_faulty);
  const Bytes answers =
      run_requests(workers, batch, static_cast<std::size_t>(faulty - batch.entries.begin()), sum_work());
  AnswerLines error;
  std::size_t done = 0;
  for (ByteView rest = answers; !rest.empty();) {
    const ByteView statuses = take_field(rest);
    done += statuses.size();
    if (!statuses.empty() && statuses.back() != 0) {
      const RequestLines::Entry& entry = batch.entries[done - 1];
      error.add_error(entry.line, cause_of(static_cast<Status>(statuses.back()), *this, entry.sizes[1]));
      return error;
    }
    sum.merge(take_field(rest));
  }
  if (faulty != batch.entries.end()) error.add_error(faulty->line, faulty->fault);
  return error;
}

}  // namespace parcurve::cli
