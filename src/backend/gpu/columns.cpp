#include "backend/gpu/columns.hpp"

#include <cstring>

#include "engine/point_block.hpp"

namespace parcurve::detail::gpu {
namespace {

struct Elements {
  Elements(const Accelerator& device, std::size_t elements, std::size_t limbs_each)
      : buffer(device.queue(), elements * limbs_each), count(elements), stride(count == 1 ? 0 : limbs_each) {}

  Buffer buffer;
  /// Whole lanes, or one constant.
  std::size_t count;
  std::size_t stride;
};

class DeviceColumns final : public ColumnField {
 public:
  DeviceColumns(const Kernels& kernels, const mpz_class& p)
      : ColumnField(p, PointBlock::padding), kernels_(kernels), limbs_(2 * words) {}

  Column constant(const mpz_class& n) const override {
    return {this, uploaded(words_of(residue(n << 32 * limb_count(modulus), modulus), words), 1)};
  }
  Column from_words(std::span<const Word> values, std::size_t count) const override {
    const std::size_t padded = lanes * divide_up(count, lanes);
    return each(column_import, {this, uploaded(values.first(padded * words), padded)});
  }
  void to_words(const Column& a, std::span<Word> values) const override {
    const Column plain = each(column_export, a);
    const auto limbs = downloaded(of(plain).buffer, of(a).count * limbs_);
    for (std::size_t done = 0; done < size_of(a); done += of(a).count)
      std::memcpy(&values[done * words], limbs.data(), limbs.size_bytes());
  }
  std::size_t size_of(const Column& a) const override { return std::max(of(a).count, lanes); }

  Column apply(Operation operation, const Column& a, const Column& b) const override {
    constexpr std::array steps{column_add, column_subtract, column_multiply, column_square};
    return run(steps[static_cast<std::size_t>(operation)], std::max(of(a).count, of(b).count), a,
               of(b).buffer, of(b).stride);
  }
  Column power(const Column& a, const mpz_class& exponent) const override {
    const std::size_t bits = bit_length(exponent);
    return run(column_power, of(a).count, a, uploaded(words_of(exponent, bits / 64 + 2), 1)->buffer, bits);
  }
  Column root(const Column& a) const override { return each(column_root, a); }
  Column inverse(const Column& a) const override { return each(column_inverse, a); }

  Flags is_zero(const Column& a) const override {
    const Column answers = run(column_is_zero, size_of(a), a, of(a).buffer, 0);
    const auto bits = downloaded(of(answers).buffer, size_of(a));
    return {Bytes(bits.begin(), bits.end())};
  }
  Column select(const Flags& flags, const Column& if_set, const Column& otherwise) const override {
    const std::size_t count = flags.bits.size();
    const Buffer bits(kernels_.device().queue(), count);
    std::ranges::copy(flags.bits, bits.queue().stage(count).begin());
    bits.queue().upload(bits.handle(), count);
    return run(column_select, count, if_set, of(otherwise).buffer, of(otherwise).stride, &bits);
  }

 private:
  static const Elements& of(const Column& a) { return *static_cast<const Elements*>(a.elements.get()); }

  std::shared_ptr<const Elements> uploaded(std::span<const Word> values, std::size_t count) const {
    const std::size_t limbs = 2 * values.size();
    auto elements = std::make_shared<const Elements>(kernels_.device(), count, limbs / count);
    Queue& queue = elements->buffer.queue();
    std::memcpy(queue.stage(limbs).data(), values.data(), values.size_bytes());
    queue.upload(elements->buffer.handle(), limbs);
    return elements;
  }
  static std::span<const std::uint32_t> downloaded(const Buffer& buffer, std::size_t limbs) {
    const auto stage = buffer.queue().stage(limbs);
    buffer.queue().download(buffer.handle(), limbs);
    buffer.queue().finish();
    return stage;
  }

  Column each(ColumnStep step, const Column& a) const { return run(step, of(a).count, a, of(a).buffer, 0); }
  Column run(ColumnStep step, std::size_t count, const Column& a, const Buffer& b, std::size_t b_stride,
             const Buffer* flags = nullptr) const {
    const auto out = std::make_shared<const Elements>(kernels_.device(), count, limbs_);
    kernels_.launch("column", out->buffer, count,
                    {step, of(a).buffer, of(a).stride, b, b_stride, flags != nullptr ? *flags : b});
    return {this, out};
  }

  const Kernels& kernels_;
  std::size_t limbs_;
};

}  // namespace

std::unique_ptr<const ColumnField> make_columns(const Kernels& kernels, const mpz_class& p) {
  return std::make_unique<DeviceColumns>(kernels, p);
}

}  // namespace parcurve::detail::gpu
