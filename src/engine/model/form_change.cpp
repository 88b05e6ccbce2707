#include "engine/model/form_change.hpp"

#include "engine/model/forms.hpp"

namespace parcurve::detail {
namespace {

ColumnPoints cubic_to_image(const WeierstrassMap& map, const ColumnPoints& p) {
  const ColumnField& f = *p.x.field;
  return {p.x * f.constant(map.x_scale) + f.constant(map.x_shift), p.y * f.constant(map.y_scale)};
}

ColumnPoints image_to_cubic(const WeierstrassMap& map, const ColumnPoints& p) {
  const ColumnField& f = *p.x.field;
  return {(p.x - f.constant(map.x_shift)) * f.constant(inverse_vartime(map.x_scale, map.p)),
          p.y * f.constant(inverse_vartime(map.y_scale, map.p))};
}

/// These two are the maps of EdwardsModel. The point of order 2 is (0, -c) on one curve and (0, 0) on the
/// other. Its denominators are zero, whose inverse is taken as zero.
ColumnPoints edwards_to_cubic(const mpz_class& scale, const ColumnPoints& p) {
  const Column c = p.x.field->constant(scale);
  const Column ratio = (c + p.y) * inverse((c - p.y) * p.x);
  return {ratio * p.x, ratio * c};
}

ColumnPoints cubic_to_edwards(const mpz_class& scale, const ColumnPoints& p) {
  const Column c = p.x.field->constant(scale);
  const Column one = p.x.field->constant(1);
  const Column shared = c * inverse(p.y * (p.x + one));
  return {p.x * (p.x + one) * shared, select(is_zero(p.x), -c, p.y * (p.x - one) * shared)};
}

}  // namespace

FormChange::FormChange(const CurveParameters& curve) {
  const WeierstrassMap map(curve.modulus, cubic_of(curve));
  const bool edwards = curve.form == EdwardsForm::name;
  const mpz_class scale = curve.edwards_scale;
  const auto backward = [=](const ColumnPoints& given, const Flags& /*signs*/) {
    const ColumnPoints cubic = image_to_cubic(map, given);
    return FlaggedPoints{edwards ? cubic_to_edwards(scale, cubic) : cubic};
  };
  const auto forward = [=](const ColumnPoints& given, const Flags& /*signs*/) {
    return FlaggedPoints{cubic_to_image(map, edwards ? edwards_to_cubic(scale, given) : given)};
  };
  to_own_form = {.name = "to_own_form", .reads_x = true, .reads_y = true, .formula = backward};
  to_weierstrass = {.name = "to_weierstrass", .reads_x = true, .reads_y = true, .formula = forward};
}

}  // namespace parcurve::detail
