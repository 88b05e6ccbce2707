#include "parcurve/curve.hpp"

#include "curve_state.hpp"
#include "declassify.hpp"
#include "menu/plan.hpp"
#include "parcurve/scheduler/chunks.hpp"
#include "text.hpp"

namespace parcurve {
namespace {

using detail::CurveAccess;
using detail::CurveState;
using detail::PointBlock;

constexpr std::size_t chunk_grain = 8;

void require_full_points(const Curve& curve) {
  if (curve.parameters().rfc7748) throw std::invalid_argument("the points of " + curve.name() + " have no y");
}

/// Overwrites the stack that the arithmetic has just used.
[[gnu::noinline]] void wipe_stack() {
  std::array<std::uint8_t, std::size_t{48} * 1024> used;
  detail::wipe(used.data(), used.size());
}

/// `request(i)` gives a Request. With `shared`, all have the same scalar.
template <class RequestAt>
Results multiply_all(const CurveState& curve, std::size_t count, bool shared, const Options& options,
                     RequestAt request) {
  const Backend backend = resolve(options.backend);
  const auto plan = detail::Plan::unless_tuned(curve.parameters, options);
  Results results = CurveAccess::make_results(count, curve.codec->encoded_size(options.format));
  const auto run = [&](std::size_t first, std::size_t size) {
    PointBlock block(size, curve.codec->words);
    std::vector<Scalar> scalars(shared ? 1 : size);
    Status status = Status::ok;
    for (std::size_t i = 0; i < size; ++i) {
      curve.codec->read(request(first + i).point, block, i);
      if (i < scalars.size()) status = curve.codec->read_scalar(request(first + i).scalar, scalars[i]);
      if (status != Status::ok) block.fail(i, status);
    }
    const detail::Engine& engine = curve.engine(size, backend);
    engine.validate(block);
    if (plan) {
      plan->multiply(block, scalars);
    } else {
      engine.multiply(block, Scalars(scalars));
    }
    if (options.format == PointFormat::compressed) engine.find_signs(block);
    CurveAccess::write(*curve.codec, block, options.format, results, first);
    wipe_stack();
  };
  // A plan's strategy has the threads to itself.
  const bool one_thread = plan || detail::equal_ignoring_case(options.method.strategy, "sequential");
  detail::for_each_chunk(count, one_thread ? 1 : detail::thread_count(options.threads), curve.chunk_limit(),
                         chunk_grain, [&](std::size_t first, std::size_t size) {
                           const std::size_t stragglers = plan ? 0 : CurveState::stragglers(size);
                           run(first, size - stragglers);
                           if (stragglers != 0) run(first + size - stragglers, stragglers);
                         });
  return results;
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
  }
  return "unknown status";
}

const std::string& Curve::name() const { return state_->parameters.name; }
const CurveParameters& Curve::parameters() const { return state_->parameters; }
std::size_t Curve::field_size() const { return state_->codec->field_size; }
std::size_t Curve::scalar_size() const { return state_->codec->scalar_size; }
ByteView Curve::generator() const { return state_->generator; }

Results Curve::multiply(std::span<const Request> requests, const Options& options) const {
  return multiply_all(*state_, requests.size(), false, options, [&](std::size_t i) { return requests[i]; });
}

Results Curve::multiply(ByteView scalar, std::span<const ByteView> points, const Options& options) const {
  return multiply_all(*state_, points.size(), true, options, [&](std::size_t i) {
    return Request{scalar, points[i]};
  });
}

Bytes Curve::multiply(ByteView scalar, ByteView point, const Options& options) const {
  const Results results = multiply(scalar, std::span(&point, 1), options);
  const Result result = results[0];
  if (!result.ok()) throw RequestError(result.status);
  return {result.point.data(), result.point.data() + detail::declassified(result.point.size())};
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
