#include "suite.hpp"

#include "parcurve/curve/edwards.hpp"
#include "parcurve/support/numbers.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::bench {

Suite::Suite(const Settings& settings) : settings_(settings) {
  for (const std::string& name : settings.curves) chosen_.push_back(Curve::load(name));
}

std::vector<Curve> Suite::curves(Names defaults) const {
  if (custom()) return chosen_;
  if (defaults.empty()) {
    defaults = Curve::names();
    std::erase_if(defaults, [](const std::string& name) { return name.starts_with("bench"); });
  }
  std::vector<Curve> named;
  for (const std::string& name : defaults) named.push_back(Curve::named(name));
  return named;
}

void Suite::add(const Names& name, std::function<Loop()> prepare) {
  // A slash in a curve's name would read as the end of that part.
  Names parts = name;
  for (std::string& part : parts) std::replace(part.begin(), part.end(), '/', '_');
  const std::string full_name = support::joined(parts, "/");
  if (!registered_.insert(full_name).second) return;
  const auto run = [this, prepare = std::move(prepare),
                    loop = std::make_shared<Loop>()](benchmark::State& state) {
    try {
      if (!*loop) *loop = prepare();
      (*loop)(state);
      state.counters["other_load"] = load_.cores();
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
    }
  };
  auto* added =
      benchmark::RegisterBenchmark(full_name.c_str(), run)->UseRealTime()->Unit(benchmark::kMicrosecond);
  if (name.back() == "counted") added->Iterations(1);
}

std::string labelled(const char* label, std::size_t value) {
  return std::string(label) + ":" + std::to_string(value);
}

void check(bool right) {
  if (!right) throw std::logic_error("wrong answer");
}

std::shared_ptr<const Workload> Workload::make(const Curve& curve, std::size_t count, PointFormat format) {
  gmp_randclass random(gmp_randinit_lc_2exp_size, 128);
  random.seed(count);
  auto work = std::make_shared<Workload>();
  for (std::size_t i = 0; i <= count; ++i) {
    work->scalars.push_back(
        detail::bytes_of(1 + random.get_z_range(curve.parameters().order - 1), curve.scalar_size()));
    if (!curve.has_coordinates()) std::ranges::reverse(work->scalars.back());
  }
  for (std::size_t i = 0; i < count; ++i) work->requests.push_back({work->scalars[i + 1], curve.generator()});
  work->products = curve.multiply(work->requests, {.format = format});
  for (std::size_t i = 0; i < count; ++i) {
    work->points.push_back(work->products[i].point);
    work->requests[i] = {work->scalars[i], work->points[i]};
  }
  return work;
}

Bytes reference_product(const Curve& curve, const Request& request) {
  const CurveParameters& c = curve.parameters();
  if (!has_parts(curve)) return curve.multiply(request.scalar, request.point, {.backend = Backend::portable});
  const Method plain{
      .field = c.is_binary() ? "comb-left" : "gmp", .coordinates = "affine", .algorithm = "left-to-right"};
  return curve.multiply(request.scalar, request.point,
                        {.threads = 1, .public_scalars = true, .method = plain});
}

bool has_parts([[maybe_unused]] const Curve& curve) {
#ifdef PARCURVE_TUNED_PATH_ONLY
  return false;
#else
  const CurveParameters& c = curve.parameters();
  return curve.has_addition() &&
         (c.form != EdwardsForm::name || EdwardsForm{c.a, c.b}.is_complete(c.modulus));
#endif
}

}  // namespace parcurve::bench
