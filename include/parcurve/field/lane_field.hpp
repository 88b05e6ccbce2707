#pragma once

#include "parcurve/field/element_table.hpp"
#include "parcurve/field/lane_shell.hpp"
#include "parcurve/field/limbs29_arithmetic.hpp"
#include "parcurve/field/term.hpp"

namespace parcurve {

/// GF(p) for eight requests at once, one in each SIMD lane, for any odd prime of up to MaxBits bits (575
/// at most). Constant time. field/lane_shell.hpp and field/limbs29_arithmetic.hpp have the members.
template <std::size_t MaxBits>
class LaneField : public detail::LaneShell<detail::Limbs29Arithmetic<MaxBits>> {
 public:
  explicit LaneField(const mpz_class& p, Backend backend = Backend::automatic)
      : LaneField::LaneShell(p, backend) {}
};

template <std::size_t MaxBits>
inline constexpr FastPaths fast_paths<LaneField<MaxBits>>{
    .neg = true, .mul_small = true, .fused_products = true, .lazy_sums = true};

/// Packs limbs to 32 bits.
template <std::size_t MaxBits>
class detail::ElementTable<LaneField<MaxBits>> {
  using F = LaneField<MaxBits>;

 public:
  static constexpr bool scans_signed = true;

  ElementTable(const F& f, std::size_t rows, std::size_t entries)
      : kernels_(Limbs29Access::kernels(f)),
        limbs_(Limbs29Access::modulus(f).shape.limbs),
        entries_(entries),
        quads_(rows * entries * limbs_) {}

  void store(std::size_t row, std::size_t entry, const typename F::Element& a) {
    kernels_.pack(&quads_[(row * entries_ + entry) * limbs_], a.values.data(), limbs_);
  }

  void scan(std::size_t row, const TableDigits<F>& digits, typename F::Element& out) const {
    kernels_.scan(out.values.data(), first_of(row), digits.data(), false, entries_, limbs_);
  }
  void scan_signed(std::size_t row, const TableDigits<F>& digits, typename F::Element& out) const {
    kernels_.scan(out.values.data(), first_of(row), digits.data(), true, entries_, limbs_);
  }

  void pick(std::size_t row, const TableDigits<F>& digits, typename F::Element& out, bool is_signed) const {
    kernels_.pick(out.values.data(), first_of(row), digits.data(), is_signed, limbs_);
  }

 private:
  const Quad* first_of(std::size_t row) const { return &quads_[row * entries_ * limbs_]; }

  const LaneKernels& kernels_;
  std::size_t limbs_;
  std::size_t entries_;
  SecretVector<Quad> quads_;
};

}  // namespace parcurve
