#include "parcurve/curve.hpp"

#include "engine/pipeline.hpp"

namespace parcurve {
namespace {

using detail::PointBlock;

void require_full_points(const Curve& curve) {
  if (curve.parameters().rfc7748) throw std::invalid_argument("the points of " + curve.name() + " have no y");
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
      return "the scalar is malformed: it must have exactly the curve's length";
    case Status::no_coordinates:
      return "the result is a point that this incomplete Edwards curve has no coordinates for";
    case Status::point_at_infinity:
      return "the point is infinity";
    case Status::not_in_subgroup:
      return "the point is not in the generator's subgroup";
  }
  return "unknown status";
}

const std::string& Curve::name() const { return state_->parameters.name; }
const CurveParameters& Curve::parameters() const { return state_->parameters; }
std::size_t Curve::field_size() const { return state_->codec->field_size; }
std::size_t Curve::scalar_size() const { return state_->codec->scalar_size; }
ByteView Curve::generator() const { return state_->generator; }

Curve Curve::weierstrass() const { return state_->weierstrass().value_or(*this); }

Results Curve::multiply(std::span<const Request> requests, const Options& options) const {
  return detail::run_batch(*this, {requests.size(), [&](std::size_t i) { return requests[i]; }}, options);
}

Results Curve::multiply(ByteView scalar, std::span<const ByteView> points, const Options& options) const {
  return detail::run_batch(*this,
                           {points.size(),
                            [&](std::size_t i) {
                              return Request{scalar, points[i]};
                            },
                            true},
                           options);
}

Bytes Curve::multiply(ByteView scalar, ByteView point, const Options& options) const {
  return detail::only_point(multiply(scalar, std::span(&point, 1), options));
}

Bytes Curve::add(ByteView p, ByteView q, PointFormat format) const {
  PointBlock sum = state_->read(p);
  PointBlock other = state_->read(q);
  state_->engine().add(sum, other);
  return state_->write(sum, format);
}

Bytes Curve::negate(ByteView point, PointFormat format) const {
  PointBlock block = state_->read(point);
  state_->engine().negate(block);
  return state_->write(block, format);
}

PointCoordinates Curve::decode(ByteView point) const {
  require_full_points(*this);
  PointBlock block = state_->read(point);
  const Bytes full = state_->write(block, PointFormat::uncompressed);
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
  PointBlock block = state_->read(full);
  return state_->write(block, format);
}

}  // namespace parcurve
