#pragma once

#include "parcurve/curve/point.hpp"
#include "parcurve/scalar/window.hpp"

namespace parcurve::detail {

/// A BlockMultiplier's projective group, for sums whose second term is affine. An ordinary one then takes the
/// mixed formula, with a third fewer products.
template <class Owner>
struct MixedGroup {
  using FieldType = typename Owner::Projective::FieldType;
  using Point = Triple<FieldType>;
  using Choices = ChoiceOf<FieldType>;
  const Owner& owner;

  Point add(const Point& p, const Point& affine, Inputs inputs = Inputs::any) const {
    // Lanes meet few such sums, too few to pay for the code.
    if constexpr (FieldType::lanes == 1) {
      if (inputs == Inputs::ordinary)
        return owner.projective().add(p, AffinePoint<FieldType>{affine[0], affine[1]}, inputs);
    }
    return owner.projective().add(p, affine, inputs);
  }

  const FieldType& field() const { return owner.projective().field(); }
  Point twice(const Point& p, Inputs inputs) const { return owner.projective().twice(p, inputs); }
  Point negate(const Point& p) const { return owner.projective().negate(p); }
  void negate_if(const Choices& choice, Point& p) const { owner.projective().negate_if(choice, p); }
  Choices choose(const auto& bit) const { return owner.projective().choose(bit); }
  void assign_if(const Choices& choice, Point& target, const Point& source) const {
    owner.projective().assign_if(choice, target, source);
  }
};

/// The table of P, 3 P, 5 P and so on that a window reads. The entries are made affine, at the cost of one
/// inversion.
template <class Owner>
PointTable<MixedGroup<Owner>> odd_multiples(const MixedGroup<Owner>& group,
                                            const typename MixedGroup<Owner>::Point& p, std::size_t entries,
                                            Inputs inputs) {
  const auto& projective = group.owner.projective();
  SecretVector<typename MixedGroup<Owner>::Point> multiples(entries, p);
  const auto step = projective.twice(p, inputs);
  for (std::size_t i = 1; i < entries; ++i) multiples[i] = projective.add(multiples[i - 1], step, inputs);
  group.owner.normalise(multiples);
  PointTable<MixedGroup<Owner>> table(group, entries, inputs);
  for (std::size_t i = 0; i < entries; ++i) table.store(i, multiples[i]);
  return table;
}

}  // namespace parcurve::detail
