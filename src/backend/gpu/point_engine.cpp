#include "backend/gpu/point_engine.hpp"

#include <cstring>

#include "backend/gpu/records.hpp"
#include "engine/model/curve_facts.hpp"
#include "engine/sum/subtotals.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail::gpu {
namespace {

/// Writes one term's scalars, which an endomorphism splits in two parts. The requests must come in order.
class TermWriter {
 public:
  TermWriter(const Scalars& k, const std::optional<Endomorphism>& endomorphism)
      : k_(k), endomorphism_(endomorphism) {}

  std::size_t width() const { return endomorphism_ ? endomorphism_->half_bits() : k_.width(); }

  std::uint32_t* write(std::size_t i, std::size_t width, std::uint32_t* out) {
    if (!endomorphism_) return write_scalar(k_[i], width, out);
    // Requests past the last scalar share its parts.
    if (i < k_.size()) endomorphism_->split(k_[i], halves_);
    for (const std::size_t j : {0, 1}) {
      const auto half = endomorphism_->half_of(halves_, j);
      for (std::size_t limb = 0; limb < scalar_limbs(width); ++limb)
        *out++ = static_cast<std::uint32_t>(bits_at(half, 32 * limb, 32));
    }
    return out;
  }

 private:
  Scalars k_;
  const std::optional<Endomorphism>& endomorphism_;
  SecretVector<Word> halves_;
};

/// Writes a request's two numbers in pieces, from the highest.
std::uint32_t* write_numbers(const CurveParameters& curve, const UniformMap& map, ByteView uniform,
                             std::size_t request, std::size_t words, std::uint32_t* out) {
  const std::size_t size = piece_size(curve);
  for (const std::size_t which : {0, 1}) {
    const ByteView number = map.number(uniform, request, which);
    for (std::size_t piece = divide_up(number.size(), size); piece-- > 0; out += 2 * words) {
      const std::size_t lower = piece * size;
      const std::size_t length = std::min(size, number.size() - lower);
      std::array<Word, divide_up(max_field_bits, 64)> value{};
      if (map.order == ByteOrder::little) {
        read_little_endian(number.subspan(lower, length), std::span(value).first(words));
      } else {
        read_big_endian(number.last(lower + length).first(length), std::span(value).first(words));
      }
      std::memcpy(out, value.data(), words * sizeof(Word));
    }
  }
  return out;
}

}  // namespace

EngineFacts facts_of(const Accelerator& device, std::string_view coordinates, std::string_view algorithm) {
  // The CPU's engine builds tables on the host's stack, and the driver's calls take some too.
  constexpr std::size_t element_bytes = 384;
  return {1, element_bytes, 0, coordinates, algorithm, device.description().name, device.capacity(), false};
}

class PointEngine::Prepared final : public FixedTables {
 public:
  Prepared(const PointEngine& engine, const PointBlock& point)
      : engine_(engine), rows_(engine.kernels_.trusted, engine.kernels_.curve, point) {}

  void multiply(PointBlock& block, const Scalars& k) const override {
    engine_.products(block, {.rows = &rows_, .row_scalars = &k});
  }

 private:
  const PointEngine& engine_;
  Rows rows_;
};

PointEngine::PointEngine(const Accelerator& device, const CurveParameters& curve, const Engine& trusted)
    : kernels_(device, curve, *this, trusted),
      endomorphism_(Endomorphism::of(curve)),
      proven_order_bits_(proven_order_bits(curve)) {}

void PointEngine::warm_up() const {
  kernels_[{"validate"}];
  kernels_[{"multiply", {.terms = 1}}];
}

EngineFacts PointEngine::facts() const {
  return facts_of(kernels_.device, "jacobian",
                  endomorphism_ ? "windows on two halves of the scalar" : "windows");
}

void PointEngine::products(PointBlock& block, const Operands& operands) const {
  const CurveParameters& curve = kernels_.curve;
  const Sum sum{operands.scalars.size(), operands.rows != nullptr, operands.map};
  const std::size_t row_width = table_width(curve);
  if (sum.has_table && operands.row_scalars->width() > row_width)
    throw std::invalid_argument("the scalar is wider than the fixed-base tables");
  std::vector<TermWriter> terms;
  std::size_t width = 0;
  for (const Scalars& k : operands.scalars)
    width = std::max(width, terms.emplace_back(k, endomorphism_).width());

  Launch launch{{.width = static_cast<std::uint32_t>(width),
                 .order_bits = static_cast<std::uint32_t>(endomorphism_ ? endomorphism_->order_bits
                                                                        : proven_order_bits_),
                 .table_order_bits = sum.has_table ? operands.rows->order_bits : 0,
                 .passage = operands.passage}};
  if (sum.has_table) launch.table = operands.rows->limbs;
  launch.operand_limbs = (operands.second_points != nullptr ? record_limbs(block) : 0) +
                         (sum.map != nullptr ? 2 * number_pieces(curve, *sum.map) * 2 * block.words : 0) +
                         sum.terms * (endomorphism_ ? 2 : 1) * scalar_limbs(width) +
                         (sum.has_table ? scalar_limbs(row_width) : 0);
  launch.write_operands = [&](std::size_t i, std::uint32_t* out) {
    if (operands.second_points != nullptr) out = write_record(*operands.second_points, i, out);
    if (sum.map != nullptr) out = write_numbers(curve, *sum.map, operands.uniform, i, block.words, out);
    for (TermWriter& term : terms) out = term.write(i, width, out);
    if (sum.has_table) write_scalar((*operands.row_scalars)[i], row_width, out);
  };
  run_on_records(kernels_[{"multiply", sum}], launch, block);
}

void PointEngine::sums(PointBlock& block, const PointBlock& others, std::uint32_t passage) const {
  const auto write = [&](std::size_t i, std::uint32_t* out) { write_record(others, i, out); };
  run_on_records(kernels_[{"add"}], {{.passage = passage}, record_limbs(others), write}, block);
}

const Rows& PointEngine::generator_rows() const {
  // They take less time than the kernel that reads them takes to load, so the first request gets them.
  return *generator_rows_.after(1, 0, [&] {
    return std::make_unique<Rows>(kernels_.trusted, kernels_.curve, generator_of(kernels_.curve));
  });
}

void PointEngine::validate(PointBlock& block) const {
  run_on_records(
      kernels_[{"validate"}],
      {.arguments = {.count = static_cast<std::uint32_t>(block.padded())}, .refusal = Status::not_on_curve},
      block);
}

void PointEngine::multiply(PointBlock& block, const Scalars& k) const { products(block, {{k}}); }

void PointEngine::multiply_generator(PointBlock& block, const Scalars& k) const {
  products(block, {.rows = &generator_rows(), .row_scalars = &k});
}

void PointEngine::require_subgroup(PointBlock& block) const {
  if (kernels_.curve.cofactor == 1 && proven_order_bits_ != 0) return;
  const Scalar order(kernels_.curve.order);
  PointBlock multiples = block;
  products(multiples, {.scalars = {order}, .passage = from_users});
  for (std::size_t i = 0; i < block.size; ++i) {
    if (declassified(multiples.tags[i]) != tag_infinity) block.fail(i, Status::not_in_subgroup);
  }
}

void PointEngine::find_signs(PointBlock& block) const {
  for (std::size_t i = 0; i < block.size; ++i)
    block.tags[i] = (tag_even | (block.y(i)[0] & 1)) & (0 - nonzero_bit(block.tags[i]));
}

void PointEngine::add(PointBlock& block, PointBlock& others) const {
  sums(block, others, from_users | to_users);
}

void PointEngine::subtract(PointBlock& block, PointBlock& others) const {
  sums(block, others, from_users | to_users | subtracting);
}

void PointEngine::negate(PointBlock& block) const {
  PointBlock points = block;
  std::ranges::fill(block.tags, tag_infinity);
  subtract(block, points);
}

std::unique_ptr<const FixedTables> PointEngine::prepare(const PointBlock& point) const {
  return std::make_unique<Prepared>(*this, point);
}

void PointEngine::multiply_add(PointBlock& p, const Scalars& a, PointBlock& q, const Scalars& b,
                               const PointBlock* /*blind*/) const {
  products(p, {.scalars = {a}, .passage = from_users});
  products(q, {.scalars = {b}, .passage = from_users});
  sums(p, q, to_users);
}

std::optional<PointBlock> PointEngine::sums_in_one_pass_vartime(const Scalars& a,
                                                                std::span<const Product> terms) const {
  Operands operands{.second_points = terms.size() > 1 ? &terms[1].points : nullptr,
                    .rows = &generator_rows(),
                    .row_scalars = &a};
  for (const Product& term : terms) operands.scalars.push_back(term.scalars);
  PointBlock block = terms[0].points;
  products(block, operands);
  return block;
}

PointBlock PointEngine::sum_products(PointBlock& block, const Scalars& k, const PointBlock* /*blind*/) const {
  PointBlock subtotals = block;
  products(subtotals, {.scalars = {k}, .passage = from_users});
  return sum_of_subtotals(*this, std::move(subtotals));
}

void PointEngine::add_into_subtotals(PointBlock& block, PointBlock& others) const {
  sums(block, others, from_users);
}

void PointEngine::finish_subtotals(PointBlock& subtotals) const {
  sums(subtotals, PointBlock(subtotals.size, subtotals.words), to_users);
}

void PointEngine::convert(const Conversion& conversion, PointBlock& block) const {
  run_on_records(kernels_[{.entry = "convert", .conversion = &conversion}], {.refusal = Status::not_on_curve},
                 block);
}

PointBlock PointEngine::map(const UniformMap& map, ByteView uniform, const Scalars* scalars) const {
  Operands operands{.map = &map, .uniform = uniform};
  if (scalars != nullptr) operands.scalars.push_back(*scalars);
  PointBlock block(uniform.size() / map.size, divide_up(kernels_.curve.field_bits(), 64));
  products(block, operands);
  return block;
}

}  // namespace parcurve::detail::gpu
