#include "suite.hpp"

#include "parcurve/coordinates/affine.hpp"
#include "parcurve/curve/weierstrass.hpp"
#include "parcurve/field/gmp_field.hpp"
#include "parcurve/group/group.hpp"
#include "parcurve/scalar/window.hpp"
#include "text.hpp"

namespace parcurve::bench {
namespace {

Bytes to_bytes(const mpz_class& n, std::size_t size) {
  Bytes bytes(size);
  detail::write_big_endian(detail::words_of(n, detail::divide_up(size, 8)), bytes);
  return bytes;
}

}  // namespace

std::vector<Curve> Settings::curves(std::vector<std::string> defaults) const {
  if (defaults.empty()) defaults = Curve::names();
  std::vector<Curve> loaded;
  for (const std::string& name : curve_names.empty() ? defaults : curve_names)
    loaded.push_back(Curve::named(name));
  return loaded;
}

void add(const std::vector<std::string>& name, std::function<void(benchmark::State&)> body) {
  const auto guarded = [body = std::move(body)](benchmark::State& state) {
    try {
      body(state);
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
    }
  };
  benchmark::RegisterBenchmark(detail::joined(name, "/").c_str(), guarded)
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

std::string labelled(const char* label, std::size_t value) {
  return std::string(label) + ":" + std::to_string(value);
}

void check(bool right) {
  if (!right) throw std::logic_error("wrong answer");
}

Workload::Workload(const Curve& curve, std::size_t count, PointFormat format) {
  gmp_randclass random(gmp_randinit_lc_2exp_size, 128);
  random.seed(count);
  for (std::size_t i = 0; i <= count; ++i) {
    scalars.push_back(to_bytes(1 + random.get_z_range(curve.parameters().order - 1), curve.scalar_size()));
  }
  for (std::size_t i = 0; i < count; ++i) requests.push_back({scalars[i + 1], curve.generator()});
  products = curve.multiply(requests, {.format = format});
  for (std::size_t i = 0; i < count; ++i) {
    points.push_back(products[i].point);
    requests[i] = {scalars[i], points[i]};
  }
}

mpz_class to_integer(ByteView bytes) { return Scalar(bytes).to_integer_vartime(); }

Bytes reference_product(const Curve& curve, const Request& request) {
  const CurveParameters& c = curve.parameters();
  const Group<GmpField, WeierstrassForm, Affine> group(GmpField(c.modulus), {c.a, c.b});
  const PointCoordinates p = curve.decode(request.point);
  const auto q =
      group.to_affine(window(group, Scalar(request.scalar), group.point(to_integer(p.x), to_integer(p.y))));
  return curve.encode({to_bytes(q.x, curve.field_size()), to_bytes(q.y, curve.field_size())});
}

}  // namespace parcurve::bench
