#pragma once

#include "backend/words/whole_formulas.hpp"
#include "engine/prime_engine.hpp"

namespace parcurve::detail {

/// The engine of a ShapedField. Beside what any field's has, it sums single requests by public digits.
template <class F>
class JacobianEngine final : public FieldEngine<F, PrimeModel<F>>, StepSums {
  using Point = Triple<F>;
  using Points = SecretVector<Point>;
  using FieldEngine<F, PrimeModel<F>>::products;

 public:
  using FieldEngine<F, PrimeModel<F>>::FieldEngine;

  EngineFacts facts() const override {
    EngineFacts facts = FieldEngine<F, PrimeModel<F>>::facts();
    const F& f = products().curve().field();
    if (f.arithmetic().is_special() && f.words() <= 6) facts.speed = 100;
    return facts;
  }
  const StepSums* step_sums() const override { return this; }

 private:
  const Endomorphism* endomorphism() const override { return products().multiplier().endomorphism(); }

  bool has_generator_table(std::size_t requests, const std::function<PointBlock()>& build) const override {
    // On a toy curve some entries would be infinity.
    return products().order_bits() >= 64 && of_generator_.after(requests, generator_table_from, [&] {
      PointBlock block = build();
      auto table = std::make_unique<std::vector<AffinePoint<F>>>();
      table->reserve(block.size);
      for (const Point& p : products().finite_points(block)) table->push_back({p[0], p[1]});
      return table;
    });
  }

  void sum(std::span<PointBlock* const> blocks, const Plan& plan, PointBlock& sums) const override {
    const auto& group = products().projective();
    std::vector<Points> points;
    for (PointBlock* block : blocks) points.push_back(products().finite_points(*block));
    std::vector<Point> tables(2 * points.size() * entries);
    Points totals(sums.size, group.infinity());
    for (std::size_t i = 0; i < sums.size; ++i) {
      const std::span<const Step> steps = plan(i);
      prefetch(steps, of_generator_);
      for (std::size_t j = 0; j < points.size(); ++j)
        fill(std::span(tables).subspan(2 * j * entries), points[j][i]);
      for (std::size_t j = 0; j < steps.size(); ++j) {
        const Step& step = steps[j];
        if (step.table == 0) {
          take(totals[i], step, (*of_generator_.built())[step.index], j == 0);
        } else {
          take(totals[i], step, tables[(step.table - 1) * entries + step.index], j == 0);
        }
        const std::size_t doublings = doublings_after(steps, j);
        if (doublings != 0)
          totals[i] =
              doubled(group, std::move(totals[i]), doublings, [](std::size_t /*i*/) { return Inputs::any; });
      }
    }
    products().normalise(totals);
    products().curve().store(totals, sums);
  }

  /// The odd multiples, and then their images.
  void fill(std::span<Point> table, const Point& p) const {
    const Point step = products().projective().twice(p);
    for (std::size_t e = 0; e < entries; ++e) {
      table[e] = e == 0 ? p : plus(table[e - 1], step);
      if (endomorphism() != nullptr) products().multiplier().to_image(table[entries + e] = table[e]);
    }
  }

  template <class Entry>
  void take(Point& total, const Step& step, Entry entry, bool is_first) const {
    const auto& group = products().projective();
    if (step.negative) y_of(entry) = negated(group.field(), y_of(entry));
    total = is_first ? group.from_affine(entry) : plus(total, entry);
  }
  static ElementOf<F>& y_of(Point& p) { return p[1]; }
  static ElementOf<F>& y_of(AffinePoint<F>& p) { return p.y; }

  /// Every exceptional case leaves the formula's Z zero.
  Point plus(const Point& p, const auto& q) const {
    const auto& group = products().projective();
    Point total = group.add(p, q, Inputs::ordinary);
    if (group.is_infinity(total).any_vartime()) [[unlikely]]
      total = group.add(p, Point(group.from_affine(q)));
    return total;
  }

  WhenRepaid<std::vector<AffinePoint<F>>> of_generator_;
};

}  // namespace parcurve::detail
