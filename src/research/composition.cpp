#include "parcurve/research/composition.hpp"

#include "engine/encoding/codec.hpp"
#include "engine/model/curve_facts.hpp"
#include "parcurve/support/text.hpp"
#include "parcurve/threads.hpp"
#include "research/catalogue.hpp"
#include "research/seam.hpp"
#include "research/strategies.hpp"

namespace parcurve::research {

using namespace detail;

namespace {

using Names = std::vector<std::string>;

struct FieldChoice {
  std::string_view name;
  FieldKind kind;
  bool constant_time;
  std::size_t max_bits;
  bool takes_backend;
  std::unique_ptr<const AnyGroup> (*make)(const GroupRecipe&);

  bool suits(const CurveParameters& curve, bool lanes_executor) const {
    return (kind == FieldKind::binary) == curve.is_binary() &&
           (kind == FieldKind::lanes_executor) == lanes_executor && curve.field_bits() <= max_bits;
  }
};

constexpr auto fields = []<std::size_t... I>(std::index_sequence<I...>) {
  const auto choice = []<class F>(FieldEntry<F> entry, auto make) {
    return FieldChoice{
        entry.name, entry.kind, F::constant_time, F::max_bits, std::is_constructible_v<F, mpz_class, Backend>,
        make};
  };
  return std::array{choice(std::get<I>(field_catalogue), make_group<I>)...};
}(std::make_index_sequence<field_count>());

Backend owner_of_kernels(const FieldChoice& field, const CurveParameters& curve, Backend backend) {
  const auto product = [&](Backend of) {
    return word_kernels<max_words>(words_of(curve.modulus, divide_up(curve.field_bits(), 64)), of).multiply;
  };
  if (!field.takes_backend ||
      (field.kind == FieldKind::prime && product(backend) == product(Backend::portable)))
    return Backend::portable;
  if (field.kind == FieldKind::lanes_executor) return backend;
  return visit_backend(backend, [](auto which) { return KernelsOf<which()>::owner; });
}

/// What Automatic comes to, which depends on the count of requests.
std::string automatic_rule(bool public_scalars, std::size_t threads) {
  if (threads < 2) return "per-request";
  return public_scalars ? "per-request (pipeline if each request can have two threads)"
                        : "per-request (split for a lone request)";
}

bool contains(const Names& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

void add_once(Names& names, std::string_view name) {
  if (!contains(names, name)) names.emplace_back(name);
}

template <class Catalogue>
Names names_in(const Catalogue& catalogue) {
  Names names;
  for (const auto& entry : catalogue) add_once(names, entry.name);
  return names;
}

template <class Catalogue>
auto entry_named(const Catalogue& catalogue, std::string_view name) {
  return *std::find_if(catalogue.begin(), catalogue.end(),
                       [&](const auto& entry) { return entry.name == name; });
}

/// Why a field is not among field_names. Like the next, it is empty for a name that is no part at all.
std::string field_objection(const CurveParameters& curve, std::string_view name) {
  std::size_t max_bits = 0;
  for (const FieldChoice& field : fields) {
    if (field.name != name) continue;
    if ((field.kind == FieldKind::binary) != curve.is_binary())
      return curve.is_binary() ? "it is a prime field" : "it is a binary field";
    max_bits = std::max(max_bits, field.max_bits);
  }
  if (max_bits == 0) return {};
  return curve.field_bits() > max_bits ? "it takes at most " + std::to_string(max_bits) + " bits"
                                       : "it has no lanes";
}

std::string coordinates_objection(const CurveParameters& curve, const std::string& name) {
  if (contains(coordinate_names(curve), name)) return "its inversions have no lanes";
  bool has_formulas = false;
  each_law([&]<class Form, class C>(std::type_identity<Form>, std::type_identity<C>) {
    has_formulas = has_formulas || (curve.form == Form::name && name == C::name);
  });
  if (has_formulas) return "it needs a curve with an odd number of points";
  return contains(part_names().coordinates, name) ? "it has no formulas for the " + curve.form + " form" : "";
}

/// The name given, or else the first preferred one that is possible. `objection` says why one is not.
std::string pick(const char* what, const std::string& given, const Names& possible, const Names& preferred,
                 const std::string& where, const std::function<std::string()>& objection = {}) {
  if (given.empty()) {
    const auto best =
        std::find_first_of(preferred.begin(), preferred.end(), possible.begin(), possible.end());
    return best != preferred.end() ? *best : possible.front();
  }
  if (contains(possible, lower_case(given))) return lower_case(given);
  const std::string reason = objection ? objection() : "";
  throw std::invalid_argument(std::string(what) + " '" + printable(given) + "' cannot be used " + where +
                              (reason.empty() ? "" : ", since " + reason) +
                              "; use one of: " + joined(possible));
}

Names windowed_algorithms() {
  Names names;
  for (const AnyAlgorithm& algorithm : algorithm_catalogue()) {
    if (algorithm.windowed) names.emplace_back(algorithm.name);
  }
  return names;
}

std::size_t window_for(const AnyAlgorithm& algorithm, std::size_t given) {
  static_assert(max_window == max_window_width);
  if (given == 0) return window_width;
  if (!algorithm.windowed) {
    throw std::invalid_argument("the algorithm '" + std::string(algorithm.name) +
                                "' has no window; a width is for one of: " + joined(windowed_algorithms()));
  }
  if (given < min_window || given > max_window)
    throw std::invalid_argument("the width of a window must be 2 to 8");
  return given;
}

void require_constant_time(bool constant_time, const char* what, std::string_view name,
                           const Options& options) {
  if (constant_time || options.public_scalars) return;
  throw std::invalid_argument(std::string(what) + " '" + std::string(name) +
                              "' is not constant-time; if the scalars are public, say so with "
                              "--public-scalars (Options::public_scalars)");
}

void multiply_block(const Composition& parts, PointBlock& block, std::span<const Scalar> scalars,
                    const PointBlock* addends) {
  std::vector<std::size_t> places;
  std::vector<Scalar> factors;
  std::vector<AnyGroup::Affine> points;
  for (std::size_t i = 0; i < block.size; ++i) {
    if (block.tags[i] == tag_infinity) continue;
    places.push_back(i);
    factors.push_back(scalars[std::min(i, scalars.size() - 1)]);
    points.push_back(parts.group->load(block.x(i), block.y(i)));
  }
  const AnyJob job{*parts.group, factors, points, parts.algorithm, parts.threads};
  const auto products = parts.strategy.run(job);
  job.in_parallel(places.size(), [&](std::size_t j) {
    const std::size_t i = places[j];
    const AnyGroup& group = *parts.group;
    AnyGroup::Point answer = products[j];
    if (addends != nullptr && addends->tags[i] != tag_infinity)
      answer = group.add(answer, group.from_affine(group.load(addends->x(i), addends->y(i))));
    block.tags[i] = tag_uncompressed & ~group.store(answer, block.x(i), block.y(i));
  });
}

}  // namespace

PartNames part_names() {
  PartNames names{{},
                  names_in(fields),
                  {},
                  names_in(algorithm_catalogue()),
                  {"serial", "tasks", "lanes"},
                  names_in(strategy_catalogue()),
                  windowed_algorithms()};
  Forms::each([&]<class Form>(std::type_identity<Form>) { names.forms.emplace_back(Form::name); });
  CoordinateSystems::each([&]<class C>(std::type_identity<C>) { names.coordinates.emplace_back(C::name); });
  return names;
}

Names field_names(const CurveParameters& curve, bool lanes_executor) {
  Names names;
  for (const FieldChoice& field : fields) {
    if (field.suits(curve, lanes_executor)) add_once(names, field.name);
  }
  return names;
}

Names coordinate_names(const CurveParameters& curve, bool lanes_executor) {
  Names names;
  each_law([&]<class Form, class C>(std::type_identity<Form>, std::type_identity<C>) {
    if constexpr (Formulas<C, Form>::traits.odd_order_only) {
      if (!has_odd_order(curve)) return;
    }
    if (curve.form == Form::name && !(lanes_executor && std::is_same_v<C, Affine>))
      names.emplace_back(C::name);
  });
  return names;
}

Composition::Composition(const CurveParameters& curve, const Options& options)
    : threads(available_threads(options.threads)) {
  if (is_x_only(curve)) {
    throw std::invalid_argument(curve.name +
                                " works only on the tuned path; for other parts use its full group, " +
                                Codec::of(curve)->full_curve);
  }
  const Method& m = options.method;
  std::string where = "with " + curve.name;
  Names executors{"serial", "tasks"};
  if (!field_names(curve, true).empty()) executors.emplace_back("lanes");
  const std::string executor = pick("the executor", m.executor, executors, {}, where, [&] {
    return lower_case(m.executor) == "lanes" ? "it takes only prime fields of up to 575 bits" : "";
  });
  const bool lanes = executor == "lanes";
  if (lanes) where += " and the lanes executor";

  const std::string field_name = pick("the field", m.field, field_names(curve, lanes), {}, where,
                                      [&] { return field_objection(curve, lower_case(m.field)); });
  const FieldChoice field = *std::find_if(fields.begin(), fields.end(), [&](const FieldChoice& f) {
    return f.name == field_name && f.suits(curve, lanes);
  });
  // Parallel executors want short chains of products more than few of them.
  const Names preferred{"extended", curve.is_binary()      ? "lopez-dahab"
                                    : executor == "serial" ? "jacobian"
                                                           : "homogeneous"};
  const std::string coordinates =
      pick("the coordinate system", m.coordinates, coordinate_names(curve, lanes), preferred, where,
           [&] { return coordinates_objection(curve, lower_case(m.coordinates)); });

  const bool pipeline = lower_case(m.strategy) == "pipeline";
  const Names algorithms =
      pipeline ? Names{"right-to-left", "parallel-right-to-left"} : names_in(algorithm_catalogue());
  algorithm = entry_named(
      algorithm_catalogue(),
      pick("the algorithm", m.algorithm, algorithms, {options.public_scalars ? "wnaf" : "window"},
           pipeline ? "with the pipeline strategy, which reads single bits from right to left" : where));
  algorithm.settings = {curve.cofactor == 1 ? proven_order_bits(curve) : 0, threads,
                        window_for(algorithm, m.window)};

  // Threads that work inside a multiplication are not also spread over requests, unless that is asked for.
  const bool threads_inside = executor == "tasks" || algorithm.name.starts_with("parallel");
  if (m.strategy.empty() && m.algorithm.empty() && !threads_inside) {
    strategy = automatic_strategy(options.public_scalars);
  } else {
    strategy =
        entry_named(strategy_catalogue(), pick("the strategy", m.strategy, names_in(strategy_catalogue()),
                                               {threads_inside ? "sequential" : "per-request"}, where));
  }

  require_constant_time(strategy.constant_time, "the strategy", strategy.name, options);
  require_constant_time(field.constant_time, "the field", field.name, options);
  require_constant_time(algorithm.constant_time, "the algorithm", algorithm.name, options);
  group = field.make({curve, coordinates, executor == "tasks" ? threads : 0, resolve(options.backend)});
  const std::size_t words = divide_up(curve.field_bits(), 64);
  generator = group->load(words_of(curve.gx, words), words_of(curve.gy, words));
  resolved = {field_name, coordinates, std::string(algorithm.name), executor, std::string(strategy.name),
              m.window};
  if (strategy.name == "automatic") resolved.strategy = automatic_rule(options.public_scalars, threads);
  kernels = owner_of_kernels(field, curve, resolve(options.backend));
  if (threads_inside || strategy.name != "sequential") busy_threads = threads;
}

}  // namespace parcurve::research

namespace parcurve::detail {

ChosenParts choose_parts(const CurveParameters& curve, const Options& options) {
  const auto parts = std::make_shared<const research::Composition>(curve, options);
  return {parts->resolved, parts->busy_threads, parts->kernels,
          [parts](PointBlock& block, std::span<const Scalar> scalars, const PointBlock* addends) {
            wiping_stack([&] { research::multiply_block(*parts, block, scalars, addends); },
                         parts->group->stack_bytes);
          }};
}

PartNames names_of_parts() { return research::part_names(); }

}  // namespace parcurve::detail
