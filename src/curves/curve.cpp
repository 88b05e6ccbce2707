#include "parcurve/curve.hpp"

#include "engine/model/curve_facts.hpp"
#include "engine/pipeline/products.hpp"
#include "parcurve/support/choice.hpp"

namespace parcurve {
namespace {

using detail::always;
using detail::Chunk;

Results run_tuned(const Curve& curve, detail::BatchJob job) {
  job.compute = &Chunk::multiply;
  return run_batch(detail::Target(curve), job);
}

Bytes run_one(const Curve& curve, std::vector<detail::PointInput> points, PointFormat format,
              std::function<void(Chunk&)> compute = {}) {
  return detail::only_point(
      run_batch(detail::Target(curve).writing(format),
                {.size = 1, .points = std::move(points), .compute = std::move(compute)}));
}

void require_full_points(const Curve& curve) {
  if (!curve.has_coordinates())
    throw std::invalid_argument("the points of " + curve.name() +
                                (curve.has_addition() ? " have no coordinates" : " have no y"));
}

}  // namespace

std::string_view describe(Status status) {
  switch (status) {
    case Status::ok:
      return "ok";
    case Status::scalar_too_large:
      return "the scalar is out of range: it is longer than the curve's order";
    case Status::malformed_point:
      return "the point is malformed: its prefix or length is wrong for this curve";
    case Status::coordinate_out_of_range:
      return "a coordinate of the point is out of range for the field";
    case Status::not_on_curve:
      return "the point is not on the curve";
    case Status::malformed_scalar:
      return "the scalar is malformed: it is empty, or its format needs exactly the curve's length";
    case Status::no_coordinates:
      return "the result is a point that this incomplete Edwards curve has no coordinates for";
    case Status::point_at_infinity:
      return "the point is infinity";
    case Status::not_in_subgroup:
      return "the point is not in the generator's subgroup";
    case Status::scalar_not_reduced:
      return "the scalar is out of range: it is not below the curve's order";
    case Status::no_inverse:
      return "the scalar is zero, which has no inverse";
    case Status::number_too_long:
      return "the number to reduce is longer than the limit of 4096 bytes";
    case Status::small_order_key:
      return "the key is a point of small order, which these rules refuse";
    case Status::noncanonical_key:
      return "the key is not the canonical encoding of its point, which these rules require";
    case Status::no_small_log:
      return "the point is not a multiple of the generator by a number below the bound";
    case Status::not_uncompressed:
      return "the point is not in the uncompressed form, which is required";
    case Status::bad_signature:
      return "the signature does not match";
    case Status::malformed_signature:
      return "the signature is malformed: its length or its encoding is wrong";
    case Status::signature_out_of_range:
      return "the signature's r or s is out of range";
    case Status::high_s:
      return "the signature has a high s, and a low one is required";
    case Status::malformed_digest:
      return "the digest does not have the length of a hash";
    case Status::bad_recovery_number:
      return "the recovery number is not 0 to 3, 27 or 28";
    case Status::r_not_on_curve:
      return "the signature's r names no point of the group";
    case Status::small_order_r:
      return "the signature's R is a point of small order, which these rules refuse";
    case Status::noncanonical_r:
      return "the signature's R is not the canonical encoding of its point, which these rules require";
  }
  return "unknown status";
}

std::string_view describe(Status status, const Curve& curve, PointFormat format, std::size_t point_size) {
  return detail::CurveAccess::state(curve).codec_for(format).explain(status, point_size);
}

std::size_t chunk_size(const Curve& curve, const Options& options) {
  return detail::CurveAccess::state(curve).chunk_limit(detail::row_of(resolve(detail::cpu_backend(options))));
}

void RequestBatch::add(ByteView scalar, ByteView point) {
  Bytes& both = bytes_.emplace_back(scalar.size() + point.size());
  // A byte at a time, so that no register is left holding the scalar.
  for (std::size_t i = 0; i < scalar.size(); ++i) both[i] = detail::opaque(scalar[i]);
  std::copy(point.begin(), point.end(), both.data() + scalar.size());
  requests_.push_back({ByteView(both).first(scalar.size()), ByteView(both).subspan(scalar.size())});
}

const std::string& Curve::name() const { return state_->parameters.name; }
const CurveParameters& Curve::parameters() const { return state_->parameters; }
std::size_t Curve::field_size() const { return state_->codec->field_size; }
std::size_t Curve::scalar_size() const { return state_->codec->scalar_size; }
std::size_t Curve::point_size(PointFormat format) const {
  return state_->codec_for(format).encoded_size(format);
}
bool Curve::has_addition() const { return state_->codec->has_addition(); }
bool Curve::has_coordinates() const { return state_->codec->has_coordinates(); }
bool Curve::is_weak() const { return detail::is_weak(parameters()); }
void Curve::require_possible_cofactor() const { detail::require_possible_cofactor(parameters()); }
Curve Curve::uncached() const { return detail::CurveAccess::make(parameters()); }
ByteView Curve::generator() const { return state_->generator; }

Curve Curve::weierstrass() const { return state_->weierstrass().value_or(*this); }

// The overloads that take Options are in src/method.cpp, so that only their callers link the parts.

Results Curve::multiply(std::span<const Request> requests) const {
  return run_tuned(*this, detail::job_of(requests));
}

Results Curve::multiply(ByteView scalar, std::span<const ByteView> points) const {
  return run_tuned(*this, detail::job_of(EncodedRequests{scalar, points}));
}

Bytes Curve::multiply(ByteView scalar, ByteView point) const {
  return detail::only_point(multiply(scalar, std::span(&point, 1)));
}

Bytes Curve::add(ByteView p, ByteView q, PointFormat format) const {
  return run_one(*this, {{always(p)}, {always(q)}}, format,
                 [](Chunk& chunk) { chunk.engine.add(chunk.points[0], chunk.points[1]); });
}

Bytes Curve::negate(ByteView point, PointFormat format) const {
  return run_one(*this, {{always(point)}}, format,
                 [](Chunk& chunk) { chunk.engine.negate(chunk.points[0]); });
}

PointCoordinates Curve::decode(ByteView point) const {
  require_full_points(*this);
  const Bytes full = run_one(*this, {{always(point)}}, PointFormat::uncompressed);
  if (full.size() == 1) return {};
  const std::uint8_t* y = &full[1 + field_size()];
  return {Bytes(&full[1], y), Bytes(y, y + field_size())};
}

Bytes Curve::encode(const PointCoordinates& point, PointFormat format) const {
  require_full_points(*this);
  Bytes full{detail::tag_infinity};
  if (!point.x.empty() || !point.y.empty()) {
    full[0] = detail::tag_uncompressed;
    for (const Bytes* coordinate : {&point.x, &point.y}) {
      if (coordinate->size() > field_size()) throw RequestError(Status::coordinate_out_of_range);
      full.resize(full.size() + field_size() - coordinate->size());
      full.insert(full.end(), coordinate->begin(), coordinate->end());
    }
  }
  return run_one(*this, {{always(full)}}, format);
}

}  // namespace parcurve
