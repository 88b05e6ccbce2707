#include "backend/gpu/source/functions.hpp"

#include "backend/gpu/source/traced_columns.hpp"
#include "engine/model/prime_model.hpp"
#include "parcurve/coordinates/x_only.hpp"
#include "parcurve/group/group.hpp"

namespace parcurve::detail::gpu {
namespace {

using Style = GraphSource::Style;
using TracedPoint = Triple<KernelTracer>;
using TracedModel = PrimeModel<KernelTracer>;

TracedPoint point_named(GraphSource& source, const std::string& name) {
  return {source.element(name + ".x"), source.element(name + ".y"), source.element(name + ".z")};
}
std::vector<std::size_t> nodes_of(const TracedPoint& p) { return {p.begin(), p.end()}; }
std::vector<std::size_t> nodes_after(const TracedModel& model,
                                     void (TracedModel::*change)(TracedModel::Points) const, TracedPoint p) {
  (model.*change)({&p, 1});
  return nodes_of(p);
}

std::string ladder_step(GraphSource& source, const CurveParameters& curve) {
  const KernelTracer& f = source.field();
  XPoint<KernelTracer> p{source.element("s.px"), source.element("s.pz")};
  XPoint<KernelTracer> q{source.element("s.qx"), source.element("s.qz")};
  const std::size_t x = source.element("x");
  LadderStep<KernelTracer, MontgomeryForm>(f, form_of<MontgomeryForm>(curve))(f, x, p, q,
                                                                              source.choice("swap"));
  return source.function("INLINE rungs climbed(rungs s, fe x, u32 swap)", {p.x, p.z, q.x, q.z}, Style::often);
}

/// On users' points.
std::string model_functions(GraphSource& source, const TracedModel& model, const CurveParameters& curve) {
  const KernelTracer& f = source.field();
  const TracedPoint p = point_named(source, "p");
  TracedPoint negated = p;
  assign_if(f, source.choice("negative"), negated[1], model.other_y(p));
  std::string text = source.function("INLINE point negated_if(point p, u32 negative)", nodes_of(negated));
  text += source.function("INLINE fe zero_if_on_curve(point p)", {model.contains(p).node(f)});
  text += source.function("INLINE fe zero_if_neutral(point p)", {model.is_neutral(p).node(f)});
  return text + source.function("INLINE point generator(void)",
                                {f.from_integer(curve.gx), f.from_integer(curve.gy), f.one()});
}

/// Multiplies by the cofactor.
std::string clearing_function(const mpz_class& cofactor) {
  std::string text = "INLINE point cleared(point p) {\n  point r = p;\n";
  for (std::size_t bit = bit_length(cofactor); bit-- > 1;)
    text += test_bit(cofactor, bit - 1) ? "  r = any_sum(twice_apart(r), p);\n" : "  r = twice_apart(r);\n";
  return text + "  return r;\n}\n";
}

/// On the working curve, and between that and the users'.
std::string group_functions(GraphSource& source, const TracedModel& model, const mpz_class& beta) {
  const KernelTracer& f = source.field();
  const Group<KernelTracer, WeierstrassForm, Jacobian> group(f, model.form());
  const TracedPoint p = point_named(source, "p");
  const TracedPoint q = point_named(source, "q");
  const AffinePoint<KernelTracer> affine = group.to_affine(p, source.element("inverse"));
  std::string text;
  const auto add = [&](const char* signature, const std::vector<std::size_t>& outputs,
                       Style style = Style::seldom) { text += source.function(signature, outputs, style); };
  add("INLINE point twice(point p)", nodes_of(group.twice(p)), Style::often);
  add("APART point twice_apart(point p)", nodes_of(group.twice(p)));
  // Its second point is affine, and the two are finite and neither equal nor opposite.
  add("INLINE point mixed_sum(point p, point q)",
      nodes_of(group.add(p, AffinePoint<KernelTracer>{q[0], q[1]}, Inputs::ordinary)), Style::often);
  add("INLINE point ordinary_sum(point p, point q)", nodes_of(group.add(p, q, Inputs::ordinary)));
  add("APART point any_sum(point p, point q)", nodes_of(group.add(p, q)));
  add("INLINE point mapped(point p)", {f.mul(p[0], f.from_integer(beta)), p[1], p[2]});
  add("INLINE point normalised(point p, fe inverse)", {affine.x, affine.y, p[2]});
  add("INLINE point entered(point p, GROUP_MEMORY)", nodes_after(model, &TracedModel::enter, p));
  add("INLINE point left(point p, GROUP_MEMORY)", nodes_after(model, &TracedModel::leave, p));
  return text;
}

/// Only if the other functions call it, since P-224's is long.
std::string with_root(GraphSource& source, const TracedModel& model, const std::string& callers) {
  if (callers.find("fe_root(") == std::string::npos) return callers;
  return source.function("APART fe fe_root(fe a)", {model.root()(source.field(), source.element("a"))}) +
         callers;
}

std::string map_functions(GraphSource& source, const CurveParameters& curve, const UniformMap& map) {
  const KernelTracer& f = source.field();
  const TracedColumns columns(source);
  const std::size_t u = source.element("u");
  const std::size_t raised = f.mul(u, f.from_integer(power_of_two(8 * piece_size(curve))));
  const std::string reader =
      source.function("INLINE fe with_piece(fe u, fe piece)", {f.add(raised, source.element("piece"))});
  const auto [point, infinite] = map.image(columns.column(u));
  const std::size_t finite = f.one();
  return reader + source.function("INLINE point image(fe u, GROUP_MEMORY)",
                                  {TracedColumns::node(point.x), TracedColumns::node(point.y),
                                   f.sub(finite, columns.node(infinite))});
}

std::string conversion_function(GraphSource& source, const Conversion& conversion) {
  const TracedColumns columns(source);
  const TracedPoint p = point_named(source, "p");
  const auto [point, invalid] =
      conversion.formula({columns.column(p[0]), columns.column(p[1])}, {{}, columns.column(p[2])});
  const auto changed = [&](const Column& a, std::size_t before) {
    return a.elements ? TracedColumns::node(a) : before;
  };
  return std::string("#define MAY_REFUSE ") + (invalid.recorded.elements ? "1\n" : "0\n") +
         source.function("INLINE point converted(point p, GROUP_MEMORY)",
                         {changed(point.x, p[0]), changed(point.y, p[1]), columns.node(invalid)});
}

}  // namespace

std::string field_constants(const mpz_class& p) {
  GraphSource source(p);
  const KernelTracer& f = source.field();
  const std::size_t a = source.element("a");
  std::string text =
      "INLINE fe fe_prime(void) {\n  const fe p = " + literal(p, limb_count(p)) + ";\n  return p;\n}\n";
  text += source.function("INLINE fe imported(fe a)", {f.mul(a, f.from_integer(radix_of(p)))});
  text += source.function("INLINE fe exported(fe a)",
                          {f.mul(a, f.from_integer(inverse_vartime(radix_of(p), p)))});
  return text + source.function("INLINE fe fe_one(void)", {f.one()});
}

std::string traced_formulas(const CurveParameters& curve, const Recipe& recipe, const mpz_class& beta) {
  GraphSource source(curve.modulus);
  if (recipe.entry == "ladder") return ladder_step(source, curve);
  const TracedModel model(source.field(), curve);
  if (recipe.conversion != nullptr)
    return with_root(source, model, conversion_function(source, *recipe.conversion));
  std::string text = model_functions(source, model, curve);
  if (recipe.entry == "validate")
    return text + source.function("APART point solved(point p)",
                                  nodes_after(model, &TracedModel::solve, point_named(source, "p")),
                                  Style::alone);
  // A suite may clear the cofactor with another number, which leaves no point of small order either.
  const bool map_clears = recipe.sum.map != nullptr && recipe.sum.map->cofactor != 1;
  text += group_functions(source, model, beta) +
          clearing_function(map_clears ? recipe.sum.map->cofactor : curve.cofactor);
  return recipe.sum.map == nullptr
             ? text
             : text + with_root(source, model, map_functions(source, curve, *recipe.sum.map));
}

}  // namespace parcurve::detail::gpu
