#pragma once

#include "engine/column/field_columns.hpp"
#include "engine/model/validation.hpp"
#include "engine/multiply/when_repaid.hpp"
#include "engine/sum/block_sums.hpp"

namespace parcurve::detail {

/// The Engine of a curve whose points have both coordinates.
template <class F, class Model>
class FieldEngine : public Engine {
  using Form = typename Model::Form;
  using AffineBatch = BatchGroup<F, Form>;
  using Points = SecretVector<Triple<F>>;
  static constexpr std::size_t lanes = F::lanes;
  static constexpr bool is_binary = std::is_same_v<Form, BinaryForm>;

 public:
  /// Blocks of `affine_from` requests or more go the affine way.
  [[gnu::cold]] FieldEngine(const F& f, const CurveParameters& curve, std::size_t affine_from)
      : curve_(f, curve),
        products_(curve_, curve, affine_from),
        sums_(curve_, products_),
        tables_from_(tables_repaid(curve)) {
    if constexpr (!is_binary)
      columns_ = std::make_unique<FieldColumns<F>>(curve_.field(), &curve_.model.root());
  }

  EngineFacts facts() const override {
    return {.lanes = lanes,
            .element_bytes = sizeof(ElementOf<F>),
            .affine_from = products_.affine_from(),
            .coordinates = Model::Coordinates::name,
            .algorithm = products_.algorithm(),
            .speed = is_binary ? 45 : EngineFacts().speed,
            .tables_from = tables_from_};
  }

  void validate(PointBlock& block) const override { validate_block(curve_, block); }

  void multiply(PointBlock& block, const Scalars& scalars) const override {
    store(products_.products(block, scalars), block);
  }
  void multiply_generator(PointBlock& block, const Scalars& scalars) const override {
    const FixedTables* const tables = generator_tables_.after(block.size, tables_from_ / generator_head_start,
                                                              [&] { return prepare(block); });
    tables != nullptr ? tables->multiply(block, scalars) : multiply(block, scalars);
  }

  void require_subgroup(PointBlock& block) const override {
    const mpz_class cofactor = products_.proven_cofactor();
    if (cofactor == 1) return;
    const auto require = [&](std::size_t i, std::uint32_t inside) {
      if (declassified(nonzero_bit(block.tags[i]) & ~inside) != 0) block.fail(i, Status::not_in_subgroup);
    };
    if constexpr (is_binary) {
      if (const auto small = cofactor <= 4 ? cofactor.get_ui() : 0; small == 2 || small == 4) {
        const Points points = curve_.load(block);
        for (std::size_t i = 0; i < points.size(); ++i) {
          const auto inside = curve_.model.is_multiple_of(small, points[i]);
          for (std::size_t lane = 0; lane < lanes; ++lane) require(i * lanes + lane, inside.mask(lane) & 1);
        }
        return;
      }
    }
    const PointBlock products =
        curve_.subtotals_of(products_.products(block, Scalar(products_.order())), block.size);
    for (std::size_t i = 0; i < block.size; ++i) require(i, nonzero_bit(products.tags[i]) ^ 1);
  }

  void find_signs(PointBlock& block) const override {
    // Over GF(p) the sign is y's lowest bit, which the block holds already.
    const Bytes bits = is_binary ? curve_.signs(curve_.load(block)) : Bytes();
    for (std::size_t i = 0; i < block.size; ++i) {
      const Word sign = bits.empty() ? block.y(i)[0] & 1 : bits[i];
      block.tags[i] = (tag_even | sign) & (0 - nonzero_bit(block.tags[i]));
    }
  }

  void add(PointBlock& block, PointBlock& others) const override {
    store(curve_.batch_for(block).add(curve_.entered(block), curve_.entered(others)).members, block);
  }
  void subtract(PointBlock& block, PointBlock& others) const override {
    const AffineBatch batch = curve_.batch_for(block);
    store(batch.add(curve_.entered(block), batch.negate(curve_.entered(others))).members, block);
  }
  void negate(PointBlock& block) const override {
    store(curve_.batch_for(block).negate(curve_.entered(block)).members, block);
  }
  void twice(PointBlock& block) const override {
    store(curve_.batch_for(block).twice(curve_.entered(block)).members, block);
  }
  std::unique_ptr<const FixedTables> prepare(const PointBlock& point) const override {
    return products_.prepare(point);
  }

  void multiply_add(PointBlock& p, const Scalars& a, PointBlock& q, const Scalars& b,
                    const PointBlock* blind) const override {
    store(sums_.multiply_add(p, a, q, b, blind), p);
  }

  std::unique_ptr<Walk> start_walk(std::size_t requests, const PointBlock& blind,
                                   const std::function<PointBlock()>& generator_table) const override {
    return sums_.start_walk(requests, blind, generator_table);
  }

  PointBlock sum_products(PointBlock& block, const Scalars& scalars, const PointBlock* blind) const override {
    return sums_.sum(block, scalars, blind);
  }
  PointBlock sum_products_vartime(PointBlock& block, const Scalars& scalars) const override {
    return sums_.sum_vartime(block, scalars);
  }
  std::uint32_t is_subtotal(PointBlock& block) const override {
    const Points points = curve_.load(block);
    const auto on_curve = curve_.model.working().contains(points[0][0], points[0][1]);
    return (on_curve.mask(0) & 1) | (nonzero_bit(block.tags[0]) ^ 1);
  }
  void add_into_subtotals(PointBlock& block, PointBlock& others) const override {
    block = curve_.subtotals_of(
        curve_.batch_for(block).add(curve_.entered(block), curve_.entered(others)).members, block.size);
  }
  void add_subtotals(PointBlock& subtotals, PointBlock& others) const override {
    subtotals = curve_.subtotals_of(curve_.batch_for(subtotals)
                                        .add(curve_.load_subtotals(subtotals), curve_.load_subtotals(others))
                                        .members,
                                    subtotals.size);
  }
  void finish_subtotals(PointBlock& subtotals) const override {
    store(curve_.load_subtotals(subtotals).members, subtotals);
  }

  const ColumnField& columns() const override { return columns_ ? *columns_ : Engine::columns(); }

 protected:
  const BlockMultiplier<F, Model>& products() const { return products_; }

 private:
  /// Measured. Tables are built in projective coordinates, which binary lanes are slow at, and they save a
  /// Koblitz curve only squarings. On wide fields they would take tens of megabytes.
  std::size_t tables_repaid(const CurveParameters& curve) const {
    if (curve.field_bits() > 640) return SIZE_MAX;
    if (!is_binary || lanes == 1) return usual_tables_from;
    return products_.multiplier().shares_doublings() ? 128 : 512;
  }

  void store(Points points, PointBlock& block) const { curve_.store(points, block); }

  WorkingCurve<F, Model> curve_;
  BlockMultiplier<F, Model> products_;
  BlockSums<F, Model> sums_;
  std::size_t tables_from_;
  std::unique_ptr<const ColumnField> columns_;
  WhenRepaid<FixedTables> generator_tables_;
};

}  // namespace parcurve::detail
