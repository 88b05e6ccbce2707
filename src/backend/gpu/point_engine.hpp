#pragma once

#include "backend/gpu/kernels.hpp"
#include "backend/gpu/rows.hpp"
#include "engine/multiply/endomorphism.hpp"
#include "engine/multiply/when_repaid.hpp"

namespace parcurve::detail::gpu {

EngineFacts facts_of(const Accelerator& device, std::string_view coordinates, std::string_view algorithm);

/// Any curve over GF(p) whose points have both coordinates. Its subtotals are on the same working curve as a
/// FieldEngine's.
class PointEngine final : public Engine {
 public:
  /// The device and the CPU's engine for the curve must outlive this.
  PointEngine(const Accelerator& device, const CurveParameters& curve, const Engine& trusted);
  /// Compiles and tests the two kernels that nearly every call needs.
  void warm_up() const;

  EngineFacts facts() const override;

  void validate(PointBlock& block) const override;
  void multiply(PointBlock& block, const Scalars& k) const override;
  void multiply_generator(PointBlock& block, const Scalars& k) const override;
  void require_subgroup(PointBlock& block) const override;
  void find_signs(PointBlock& block) const override;

  void add(PointBlock& block, PointBlock& others) const override;
  void subtract(PointBlock& block, PointBlock& others) const override;
  void negate(PointBlock& block) const override;
  void twice(PointBlock& block) const override { add(block, block); }
  std::unique_ptr<const FixedTables> prepare(const PointBlock& point) const override;

  void multiply_add(PointBlock& p, const Scalars& a, PointBlock& q, const Scalars& b,
                    const PointBlock* blind) const override;
  std::optional<PointBlock> sums_in_one_pass_vartime(const Scalars& a,
                                                     std::span<const Product> products) const override;

  PointBlock sum_products(PointBlock& block, const Scalars& k, const PointBlock* blind) const override;
  PointBlock sum_products_vartime(PointBlock& block, const Scalars& k) const override {
    return sum_products(block, k, nullptr);
  }
  void add_into_subtotals(PointBlock& block, PointBlock& others) const override;
  void add_subtotals(PointBlock& subtotals, PointBlock& others) const override { sums(subtotals, others, 0); }
  void finish_subtotals(PointBlock& subtotals) const override;

  void convert(const Conversion& conversion, PointBlock& block) const override;
  PointBlock map(const UniformMap& map, ByteView uniform, const Scalars* scalars) const override;

 private:
  class Prepared;
  /// The input of a `multiply` kernel, apart from the block, which has the first term's points.
  struct Operands {
    /// Each term's scalars.
    std::vector<Scalars> scalars{};
    const PointBlock* second_points = nullptr;
    const UniformMap* map = nullptr;
    ByteView uniform{};
    const Rows* rows = nullptr;
    const Scalars* row_scalars = nullptr;
    std::uint32_t passage = from_users | to_users;
  };

  void products(PointBlock& block, const Operands& operands) const;
  void sums(PointBlock& block, const PointBlock& others, std::uint32_t passage) const;
  const Rows& generator_rows() const;

  Kernels kernels_;
  std::optional<Endomorphism> endomorphism_;
  std::size_t proven_order_bits_;
  WhenRepaid<Rows> generator_rows_;
};

}  // namespace parcurve::detail::gpu
