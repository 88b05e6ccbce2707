#include "backend/gpu/columns.hpp"
#include "backend/gpu/records.hpp"
#include "backend/gpu/self_test.hpp"
#include "engine/encoding/codec.hpp"
#include "engine/model/curve_facts.hpp"
#include "engine/multiply/endomorphism.hpp"
#include "engine/sum/subtotals.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {
namespace gpu {
namespace {

EngineFacts facts_of(const Kernels& kernels, std::string_view coordinates, std::string_view algorithm) {
  // The host's stack holds no element, but the driver's calls take some.
  constexpr std::size_t element_bytes = 384;
  const Accelerator& device = kernels.device();
  return {1, element_bytes, 0, coordinates, algorithm, device.description().name, device.capacity(), false};
}

/// The function of RFC 7748, as XEngine has it.
class LadderEngine final : public Engine {
 public:
  LadderEngine(const Accelerator& device, const CurveParameters& curve) : kernels_(device, curve) {}

  EngineFacts facts() const override { return facts_of(kernels_, "x-only", "ladder"); }

  void multiply(PointBlock& block, const Scalars& k) const override {
    const auto write = [&](std::size_t i, std::uint32_t* out) { write_scalar(k[i], k.width(), out); };
    run_on_records(kernels_, {"multiply", {k.width()}, scalar_limbs(k.width()), write}, block, block.size);
  }

  void validate(PointBlock& /*block*/) const override {}
  void require_subgroup(PointBlock& /*block*/) const override {}
  void find_signs(PointBlock& /*block*/) const override {}

 private:
  Kernels kernels_;
};

/// Every other curve over GF(p). Its subtotals are on the same working curve as a FieldEngine's.
class PointEngine final : public Engine {
  static constexpr std::uint32_t users_points = from_users | to_users;

 public:
  PointEngine(const Accelerator& device, const CurveParameters& curve)
      : kernels_(device, curve),
        columns_(make_columns(kernels_, curve.modulus)),
        endomorphism_(Endomorphism::of(curve)),
        order_(curve.order),
        order_bits_(curve.cofactor != 1 ? 0
                    : endomorphism_     ? endomorphism_->order_bits
                                        : proven_order_bits(curve)),
        has_one_subgroup_(curve.cofactor == 1 && proven_order_bits(curve) != 0) {}

  EngineFacts facts() const override {
    return facts_of(kernels_, "jacobian", endomorphism_ ? "windows on two halves of the scalar" : "windows");
  }

  void validate(PointBlock& block) const override {
    run_on_records(kernels_, {.kernel = "validate", .refusal = Status::not_on_curve}, block, block.padded());
  }
  void multiply(PointBlock& block, const Scalars& k) const override { products(block, k, users_points); }

  void require_subgroup(PointBlock& block) const override {
    if (has_one_subgroup_) return;
    PointBlock multiples = block;
    products(multiples, order_, from_users);
    for (std::size_t i = 0; i < block.size; ++i) {
      if (declassified(multiples.tags[i]) != tag_infinity) block.fail(i, Status::not_in_subgroup);
    }
  }

  void find_signs(PointBlock& block) const override {
    for (std::size_t i = 0; i < block.size; ++i)
      block.tags[i] = (tag_even | (block.y(i)[0] & 1)) & (0 - nonzero_bit(block.tags[i]));
  }

  void add(PointBlock& block, PointBlock& others) const override { sums(block, others, users_points); }
  void subtract(PointBlock& block, PointBlock& others) const override {
    sums(block, others, users_points | subtracting);
  }
  void negate(PointBlock& block) const override {
    PointBlock points = block;
    std::ranges::fill(block.tags, tag_infinity);
    subtract(block, points);
  }
  void twice(PointBlock& block) const override { add(block, block); }

  std::unique_ptr<const FixedTables> prepare(const PointBlock& point) const override {
    return std::make_unique<OnePoint>(*this, point);
  }

  void multiply_add(PointBlock& p, const Scalars& a, PointBlock& q, const Scalars& b,
                    const PointBlock* /*blind*/) const override {
    products(p, a, from_users);
    products(q, b, from_users);
    sums(p, q, to_users);
  }

  PointBlock sum_products(PointBlock& block, const Scalars& k, const PointBlock* /*blind*/) const override {
    PointBlock subtotals = block;
    products(subtotals, k, from_users);
    return sum_of_subtotals(*this, std::move(subtotals));
  }
  PointBlock sum_products_vartime(PointBlock& block, const Scalars& k) const override {
    return sum_products(block, k, nullptr);
  }
  void add_subtotals(PointBlock& subtotals, PointBlock& others) const override { sums(subtotals, others, 0); }
  void finish_subtotals(PointBlock& subtotals) const override {
    sums(subtotals, PointBlock(subtotals.size, subtotals.words), to_users);
  }

  const ColumnField& columns() const override { return *columns_; }

 private:
  /// The device keeps no tables: it multiplies a prepared point as it does any other.
  class OnePoint final : public FixedTables {
   public:
    OnePoint(const Engine& engine, PointBlock point) : engine_(engine), point_(std::move(point)) {}

    void multiply(PointBlock& block, const Scalars& k) const override {
      for (std::size_t i = 0; i < block.size; ++i) block.copy(i, point_, 0);
      engine_.multiply(block, k);
    }

   private:
    const Engine& engine_;
    PointBlock point_;
  };

  void products(PointBlock& block, const Scalars& k, std::uint32_t passage) const {
    std::array<Scalar, 2> halves;
    if (endomorphism_) halves = endomorphism_->split(k[0]);
    const std::size_t width = endomorphism_ ? halves[0].width() : k.width();
    const auto write = [&](std::size_t i, std::uint32_t* out) {
      if (!endomorphism_) return write_scalar(k[i], width, out);
      if (i > 0 && i < k.size()) halves = endomorphism_->split(k[i]);
      write_scalar(halves[0], width, out);
      write_scalar(halves[1], width, out + scalar_limbs(width));
    };
    run_on_records(
        kernels_,
        {"multiply", {width, order_bits_, passage}, (endomorphism_ ? 2 : 1) * scalar_limbs(width), write},
        block, block.size);
  }

  void sums(PointBlock& block, const PointBlock& others, std::uint32_t passage) const {
    const auto write = [&](std::size_t i, std::uint32_t* out) { write_record(others, i, out); };
    run_on_records(kernels_, {"add", {passage}, record_limbs(others), write}, block, block.size);
  }

  Kernels kernels_;
  std::unique_ptr<const ColumnField> columns_;
  std::optional<Endomorphism> endomorphism_;
  Scalar order_;
  /// Zero where a point may have a small order: looking for one would take a trip to the host.
  std::size_t order_bits_;
  bool has_one_subgroup_;
};

}  // namespace
}  // namespace gpu

std::size_t device_for(const CurveParameters& curve, std::optional<std::size_t> asked) {
  if (curve.is_binary()) {
    throw std::invalid_argument("the gpu back end takes only curves over GF(p); " + curve.name +
                                " is over GF(2^m), and OpenCL has no carry-less multiplication");
  }
  if (curve.field_bits() > gpu::max_field_bits) {
    throw std::invalid_argument("the gpu back end takes fields of up to 521 bits, and that of " + curve.name +
                                " has " + std::to_string(curve.field_bits()));
  }
  return gpu::device_number(asked);
}

std::unique_ptr<const Engine> make_device_engine(const CurveParameters& curve, std::size_t device,
                                                 const Engine& trusted) {
  const gpu::Accelerator& on = *std::next(gpu::accelerators().begin(), static_cast<std::ptrdiff_t>(device));
  std::unique_ptr<const Engine> engine;
  if (is_x_only(curve)) {
    engine = std::make_unique<gpu::LadderEngine>(on, curve);
  } else {
    engine = std::make_unique<gpu::PointEngine>(on, curve);
  }
  return gpu::every_kernel_agrees(*engine, trusted, curve) ? std::move(engine) : nullptr;
}

}  // namespace parcurve::detail
