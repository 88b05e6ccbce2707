#pragma once

#include "engine/model/forms.hpp"
#include "parcurve/parts.hpp"
#include "parcurve/research/any_group.hpp"
#include "research/slow_fields.hpp"

/// The fields and coordinate systems that can be chosen at run time. A new one needs only its line here.
namespace parcurve::detail {

enum class FieldKind { prime, binary, lanes_executor };

template <class F>
struct FieldEntry {
  using Type = F;
  std::string_view name;
  FieldKind kind = FieldKind::prime;
};

/// The first that suits a curve is the default, and of those with one name, the one used.
inline constexpr std::tuple field_catalogue{
    FieldEntry<FixedField<256>>{"fixed"},
    FieldEntry<FixedField<576>>{"fixed"},
    FieldEntry<FixedField<2048>>{"fixed"},
    FieldEntry<GmpField>{"gmp"},
    FieldEntry<SchoolbookField>{"digits"},
    FieldEntry<SchoolbookField>{"bits"},
    FieldEntry<ClmulField<2048>>{"clmul", FieldKind::binary},
    FieldEntry<WordArrayField>{"comb-left", FieldKind::binary},
    FieldEntry<WordArrayField>{"comb-right", FieldKind::binary},
    FieldEntry<WordArrayField>{"shift-add", FieldKind::binary},
    FieldEntry<LimbField<256>>{"fixed", FieldKind::lanes_executor},
    FieldEntry<LimbField<575>>{"fixed", FieldKind::lanes_executor},
};
inline constexpr std::size_t field_count = std::tuple_size_v<decltype(field_catalogue)>;

using CoordinateSystems =
    TypeList<Affine, Homogeneous, Jacobian, LopezDahab, Extended, CompleteHomogeneous, ExtendedJacobian>;

/// Calls visit(form, coordinates), with type identities, for each pair that has formulas.
template <class Visit>
void each_law(Visit visit) {
  Forms::each([&]<class Form>(std::type_identity<Form> form) {
    CoordinateSystems::each([&]<class Coordinates>(std::type_identity<Coordinates> coordinates) {
      if constexpr (requires { Formulas<Coordinates, Form>::size; }) visit(form, coordinates);
    });
  });
}

template <class F>
F make_field(const mpz_class& modulus, Backend backend, std::string_view name) {
  if constexpr (std::is_constructible_v<F, mpz_class, Backend>) {
    return F(modulus, backend);
  } else if constexpr (std::is_constructible_v<F, mpz_class, std::string_view>) {
    return F(modulus, name);
  } else {
    return F(modulus);
  }
}

struct GroupRecipe {
  const CurveParameters& curve;
  std::string_view coordinates;
  /// 0 for no tasks.
  std::size_t task_threads;
  Backend backend;
};

/// The group on the catalogue's field number Index. The build spreads the instantiations over several units.
template <std::size_t Index>
std::unique_ptr<const AnyGroup> make_group(const GroupRecipe& recipe);

}  // namespace parcurve::detail
