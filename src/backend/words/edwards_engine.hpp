#pragma once

#include "backend/words/edwards_points.hpp"
#include "backend/words/whole_formulas.hpp"
#include "engine/prime_engine.hpp"

namespace parcurve::detail {

/// The word engine of edwards25519 and ristretto255. It multiplies on EdwardsPoints, and leaves the rest to
/// the Weierstrass form.
class EdwardsEngine final : public FieldEngine<EdwardsPoints::F, PrimeModel<EdwardsPoints::F>>, StepSums {
  using F = EdwardsPoints::F;
  using Point = EdwardsPoints::Point;
  using Points = EdwardsPoints::Points;
  using Addends = std::vector<std::array<F::Element, 3>>;

 public:
  static bool suits(const F& f, const CurveParameters& curve) {
    return EdwardsPoints::has_routines(f) && curve.form == EdwardsForm::name && curve.edwards_scale == 1 &&
           residue(curve.a + 1, curve.modulus) == 0 && form_of<EdwardsForm>(curve).is_complete(curve.modulus);
  }
  [[gnu::cold]] EdwardsEngine(const F& f, const CurveParameters& curve, std::size_t affine_from)
      : FieldEngine(f, curve, affine_from), group_(f, curve.b) {}

  EngineFacts facts() const override {
    EngineFacts facts = FieldEngine::facts();
    facts.coordinates = "extended";
    facts.multiplies_in_affine = false;
    facts.speed = 150;
    return facts;
  }

  void multiply(PointBlock& block, const Scalars& scalars) const override {
    const DigitTable digits = odd_digits(scalars, scalars.width(), window_width);
    Points products(block.size);
    for (std::size_t i = 0; i < block.size; ++i)
      products[i] = group_.multiply(loaded(block, i), scalars, digits, i);
    store(products, block);
  }
  std::unique_ptr<const FixedTables> prepare(const PointBlock& point) const override {
    return std::make_unique<EdwardsTables>(group_, loaded(point, 0),
                                           [this](const EdwardsPoints& /*group*/, const Points& products,
                                                  PointBlock& block) { store(products, block); });
  }
  const StepSums* step_sums() const override { return this; }

 private:
  Point loaded(const PointBlock& block, std::size_t i) const {
    const F& f = group_.field;
    F::Element x = f.from_words(block.x(i));
    F::Element y = f.from_words(block.y(i));
    const auto infinite = ~Choice<>::from_bit(nonzero_bit(block.tags[i]));
    f.assign_if(infinite, x, F::zero());
    f.assign_if(infinite, y, f.one());
    return group_.point(x, y);
  }

  void store(const Points& points, PointBlock& block) const {
    const F& f = group_.field;
    SecretVector<F::Element> inverses(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) inverses[i] = points[i][2];
    invert_all(f, inverses, f.one());
    SecretVector<Triple<F>> affine(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      affine[i] = {f.mul(points[i][0], inverses[i]), f.mul(points[i][1], inverses[i]), f.one()};
      f.assign_if(is_neutral(points[i]), affine[i][2], F::zero());
    }
    products().curve().store_users(affine, block);
  }
  Choice<> is_neutral(const Point& p) const { return equal(group_.field, p[1], p[2]); }

  bool has_generator_table(std::size_t requests, const std::function<PointBlock()>& build) const override {
    return of_generator_.after(requests, generator_table_from, [&] {
      const PointBlock block = build();
      const F::Element half = group_.field.half(group_.field.one());
      auto table = std::make_unique<Addends>(block.size);
      for (std::size_t i = 0; i < block.size; ++i)
        (*table)[i] = group_.affine_addend(group_.addend(loaded(block, i)), half);
      return table;
    }) != nullptr;
  }

  void sum(std::span<PointBlock* const> blocks, const Plan& plan, PointBlock& sums) const override {
    std::vector<Point> tables(blocks.size() * entries);
    Points totals(sums.size, group_.neutral());

    for (std::size_t i = 0; i < sums.size; ++i) {
      const std::span<const Step> steps = plan(i);
      prefetch(steps, of_generator_);
      for (std::size_t j = 0; j < blocks.size(); ++j)
        group_.odd_multiples(loaded(*blocks[j], i), std::span(tables).subspan(j * entries, entries));
      for (std::size_t j = 0; j < steps.size(); ++j) {
        const Step& step = steps[j];
        const std::size_t doublings = doublings_after(steps, j);
        const auto subtract = Choice<>::from_bit(step.negative ? 1 : 0);
        if (step.table == 0) {
          group_.add_affine(totals[i], (*of_generator_.built())[step.index][0], subtract);
        } else {
          group_.add(totals[i], tables[step.table / 2 * entries + step.index][0], subtract, doublings == 0);
        }
        group_.twice(totals[i], doublings);
      }
    }
    // A valid signature's sum is infinity, which needs no inversion.
    if (!std::ranges::all_of(totals, [&](const Point& p) { return is_neutral(p).any_vartime(); }))
      return store(totals, sums);
    for (std::size_t i = 0; i < sums.size; ++i) {
      products().curve().write_stand_in(sums, i);
      sums.tags[i] = tag_infinity;
    }
  }

  EdwardsPoints group_;
  WhenRepaid<Addends> of_generator_;
};

/// An XEngine's tables, for a Montgomery curve with B = 1 on a field that has the routines. The Edwards curve
/// with a = -1 has the same group, and u = (1 + y) / (1 - y).
[[gnu::cold]] inline std::unique_ptr<const FixedTables> edwards_tables_for_x(const EdwardsPoints::F& f,
                                                                             const CurveParameters& curve,
                                                                             std::size_t /*affine_from*/) {
  using F = EdwardsPoints::F;
  const mpz_class& p = curve.modulus;
  const EdwardsPoints edwards(f, (2 - curve.a) * inverse_vartime(curve.a + 2, p));
  const F::Element x = f.mul(SquareRoot<F>(f)(f, f.from_integer(-curve.a - 2)),
                             f.from_integer(curve.gx * inverse_vartime(curve.gy, p)));
  const F::Element y = f.from_integer((curve.gx - 1) * inverse_vartime(curve.gx + 1, p));
  return std::make_unique<EdwardsTables>(
      edwards, edwards.point(x, y),
      [](const EdwardsPoints& group, const EdwardsPoints::Points& points, PointBlock& block) {
        const F& field = group.field;
        SecretVector<F::Element> inverses(points.size());
        for (std::size_t i = 0; i < points.size(); ++i) inverses[i] = field.sub(points[i][2], points[i][1]);
        invert_all(field, inverses, field.one());
        for (std::size_t i = 0; i < points.size(); ++i)
          field.to_words(field.mul(field.add(points[i][2], points[i][1]), inverses[i]), block.x(i));
      });
}

}  // namespace parcurve::detail
