#include "backend/gpu/source.hpp"

#include "backend/gpu/graph_source.hpp"
#include "engine/encoding/codec.hpp"
#include "engine/model/prime_model.hpp"
#include "engine/multiply/endomorphism.hpp"
#include "parcurve/coordinates/x_only.hpp"
#include "parcurve/group/group.hpp"

namespace parcurve::detail::gpu {
namespace {

std::string definitions(const CurveParameters& curve, bool has_endomorphism) {
  const bool incomplete =
      curve.form == EdwardsForm::name && !form_of<EdwardsForm>(curve).is_complete(curve.modulus);
  std::string text;
  for (const auto& [name, value] : std::initializer_list<std::pair<std::string, std::size_t>>{
           {"LIMBS", limb_count(curve.modulus)},
           {"STORED_LIMBS", 2 * divide_up(curve.field_bits(), 64)},
           {"X_ONLY", is_x_only(curve)},
           {"INCOMPLETE", incomplete},
           {"PIECES", has_endomorphism ? 2 : 1},
           {"WINDOW_BITS", window_bits},
           {"REFUSED", refused},
           {"WRITTEN", written},
           {"FROM_USERS", from_users},
           {"TO_USERS", to_users},
           {"SUBTRACTING", subtracting},
           {"COLUMN_ADD", column_add},
           {"COLUMN_SUBTRACT", column_subtract},
           {"COLUMN_MULTIPLY", column_multiply},
           {"COLUMN_SQUARE", column_square},
           {"COLUMN_IMPORT", column_import},
           {"COLUMN_EXPORT", column_export},
           {"COLUMN_POWER", column_power},
           {"COLUMN_ROOT", column_root},
           {"COLUMN_INVERSE", column_inverse},
           {"COLUMN_IS_ZERO", column_is_zero},
           {"COLUMN_SELECT", column_select}})
    text += "#define " + name + ' ' + std::to_string(value) + "u\n";
  return text;
}

std::string arithmetic(const mpz_class& p, Dialect dialect) {
  const auto function = [&](const std::string& signature, const Chain& chain) {
    return (dialect.inlined ? "INLINE fe " : "APART fe ") + signature + " {\n  fe r;\n" +
           spelled(chain, dialect.spelling) + "  return r;\n}\n";
  };
  return function("fe_add(fe a, fe b)", sum_chain(p)) + function("fe_sub(fe a, fe b)", difference_chain(p)) +
         function("fe_mul(fe a, fe b)", product_chain(p)) + function("fe_sqr(fe a)", square_chain(p));
}

std::string field_functions(GraphSource& source) {
  const Tracer& f = source.field();
  const mpz_class& p = f.modulus();
  const mpz_class radix = power_of_two(32 * limb_count(p));
  const std::size_t a = source.element("a");
  return source.seldom("INLINE fe imported(fe a)", {f.mul(a, f.from_integer(radix))}) +
         source.seldom("INLINE fe exported(fe a)", {f.mul(a, f.from_integer(inverse_vartime(radix, p)))}) +
         source.seldom("INLINE fe fe_one(void)", {f.one()}) +
         source.seldom("APART fe fe_inverse(fe a)", {power(f, a, p - 2)});
}

std::string ladder_functions(GraphSource& source, const CurveParameters& curve) {
  const Tracer& f = source.field();
  XPoint<Tracer> p{source.element("s.px"), source.element("s.pz")};
  XPoint<Tracer> q{source.element("s.qx"), source.element("s.qz")};
  const std::size_t x = source.element("x");
  LadderStep<Tracer, MontgomeryForm>(f, form_of<MontgomeryForm>(curve))(f, x, p, q, source.choice("swap"));
  return source.often("INLINE rungs climbed(rungs s, fe x, u32 swap)", {p.x, p.z, q.x, q.z});
}

std::string point_functions(GraphSource& source, const CurveParameters& curve, const mpz_class& beta) {
  const Tracer& f = source.field();
  const PrimeModel<Tracer> model(f, curve);
  const Group<Tracer, WeierstrassForm, Jacobian> group(f, model.form());
  const Triple<Tracer> p{source.element("p.x"), source.element("p.y"), source.element("p.z")};
  const Triple<Tracer> q{source.element("q.x"), source.element("q.y"), source.element("q.z")};
  const auto outputs = [](const Triple<Tracer>& r) { return std::vector(r.begin(), r.end()); };
  const auto after = [&](void (PrimeModel<Tracer>::*change)(std::span<Triple<Tracer>>) const) {
    Triple<Tracer> r = p;
    (model.*change)({&r, 1});
    return outputs(r);
  };
  Triple<Tracer> negated = p;
  group.negate_if(source.choice("negative"), negated);
  const AffinePoint<Tracer> affine = group.to_affine(p);

  return source.often("INLINE point twice(point p)", outputs(group.twice(p))) +
         source.often("INLINE point ordinary_sum(point p, point q)",
                      outputs(group.add(p, q, Inputs::ordinary))) +
         source.seldom("APART point any_sum(point p, point q)", outputs(group.add(p, q))) +
         source.seldom("INLINE point negated_if(point p, u32 negative)", outputs(negated)) +
         source.seldom("INLINE point mapped(point p)", {f.mul(p[0], f.from_integer(beta)), p[1], p[2]}) +
         source.seldom("INLINE point affine(point p)", {affine.x, affine.y, p[2]}) +
         source.seldom("INLINE point entered(point p)", after(&PrimeModel<Tracer>::enter)) +
         source.seldom("INLINE point left(point p)", after(&PrimeModel<Tracer>::leave)) +
         source.seldom("APART point solved(point p)", after(&PrimeModel<Tracer>::solve)) +
         source.seldom("INLINE fe zero_if_on_curve(point p)", {model.contains(p).node(f)}) +
         source.seldom("INLINE fe zero_if_neutral(point p)", {model.is_neutral(p).node(f)}) +
         source.seldom("INLINE point generator(void)",
                       {f.from_integer(curve.gx), f.from_integer(curve.gy), f.one()}) +
         source.seldom("APART fe fe_root(fe a)", {model.root()(f, source.element("a"))});
}

}  // namespace

std::string kernel_source(const CurveParameters& curve, Dialect dialect) {
  const std::optional<Endomorphism> endomorphism = Endomorphism::of(curve);
  GraphSource source(curve.modulus);
  const std::string formulas = is_x_only(curve)
                                   ? ladder_functions(source, curve)
                                   : point_functions(source, curve, endomorphism ? endomorphism->beta : 1);
  std::string text(handwritten_kernels());
  for (const auto& [mark, generated] : {std::pair<std::string_view, std::string>{
                                            "// @definitions", definitions(curve, endomorphism.has_value())},
                                        {"// @arithmetic", arithmetic(curve.modulus, dialect)},
                                        {"// @formulas", field_functions(source) + formulas}})
    text.replace(text.find(mark), mark.size(), generated);
  return text;
}

}  // namespace parcurve::detail::gpu
