#pragma once

#include "backend/avx512/kernel_table.hpp"
#include "engine/sum/lane_packer.hpp"
#include "parcurve/field/element_table.hpp"
#include "parcurve/field/lane_shell.hpp"
#include "parcurve/field/safegcd.hpp"
#include "parcurve/field/square_root.hpp"
#include "parcurve/scalar/x_ladder.hpp"
#include "parcurve/support/uninitialised.hpp"

namespace parcurve::detail {

/// LaneShell's arithmetic on the limbs that modulus.hpp describes.
template <std::size_t MaxBits>
class IfmaArithmetic {
  static constexpr std::size_t capacity = ifma_limbs_for(MaxBits);
  static_assert(capacity <= max_ifma_limbs);

 public:
  static constexpr std::size_t lanes = 8;
  static constexpr std::size_t max_bits = MaxBits;
  struct Element : Uninitialised<Octet, capacity> {};

  const mpz_class& modulus() const { return p_; }
  std::size_t words() const { return words_; }

  Element add(const Element& a, const Element& b) const { return linear(kernels_.add, a, b); }
  Element sub(const Element& a, const Element& b) const { return linear(kernels_.subtract, a, b); }
  Element mul(const Element& a, const Element& b) const { return result_of(kernels_.multiply, a, b); }
  Element sqr(const Element& a) const { return result_of(kernels_.square, a, a); }

  void assign_if(const Choice<lanes>& choice, Element& target, const Element& source) const {
    kernels_.blend(target.values.data(), source.values.data(), ChoiceMasks::of(choice));
  }

  // field/fast_paths.hpp describes these.
  Element half(const Element& a) const {
    Element out;
    kernels_.half(out.values.data(), a.values.data(), modulus_);
    return out;
  }
  void fused_mul(Element& out, const Element& a, const Element& b, const Element* less_b,
                 const auto&... less) const {
    run(less_b != nullptr ? kernels_.multiply_difference : kernels_.multiply, out, a, b, less_b, less...);
  }
  void fused_sqr(Element& out, const Element& a, const auto&... less) const {
    run(kernels_.square, out, a, a, nullptr, less...);
  }
  void mul_small(Element& out, const Element& a, const Element& small, const Element& less) const {
    run(kernels_.scale, out, a, small, nullptr, less);
  }

  // For the lanes executor.
  const IfmaModulus& lane_modulus() const { return modulus_; }
  void combine(Element& out, const IfmaSum& sum, const Octet* const* sources) const {
    kernels_.combine(out.values.data(), sum, sources, modulus_);
  }

 protected:
  IfmaArithmetic(const mpz_class& p, IfmaKernelsFor* kernels)
      : p_(checked_modulus(p, MaxBits)),
        words_(divide_up(bit_length(p), 64)),
        modulus_(p),
        kernels_(kernels(modulus_.shape)),
        inverter_(p),
        raw_one_(raw(1)),
        radix_squared_(raw(power_of_two(2 * modulus_.radix_bits()) % p)) {}

  std::size_t limbs() const { return modulus_.shape.limbs; }
  static auto& limb(auto& a, std::size_t lane, std::size_t j) { return a.values[j].lane[lane]; }
  std::array<Word, lanes> nonzero_bits(const Element& a) const {
    const Element form = least(a);
    return or_of_limbs<lanes>(limbs(), [&](std::size_t lane, std::size_t j) { return limb(form, lane, j); });
  }
  mpz_class reduced(const mpz_class& n) const { return residue(n, p_); }
  void invert_words(std::span<Word> value) const { inverter_.invert(value); }

  /// A prime that wraps round has no Montgomery form to enter or leave.
  Element read_lanes(std::span<const Word> values) const {
    Element a;
    kernels_.from_words(a.values.data(), places_in(values).data(), words_);
    if (!modulus_.shape.wraps) fused_mul(a, a, radix_squared_, nullptr);
    return a;
  }
  void write_lanes(const Element& a, std::span<Word> values) const {
    const Element plain = modulus_.shape.wraps ? least(a) : least(mul(a, raw_one_));
    kernels_.to_words(places_in(values).data(), plain.values.data(), words_);
  }

 private:
  template <class F>
  friend class ElementTable;
  template <class F, class Form>
  friend struct LadderSteps;
  template <class F>
  friend class LanePacker;
  template <class F>
  friend struct SquaringRuns;

  template <class AnyWord>
  std::array<AnyWord*, lanes> places_in(std::span<AnyWord> values) const {
    std::array<AnyWord*, lanes> places;
    for (std::size_t lane = 0; lane < lanes; ++lane) places[lane] = &values[lane * words_];
    return places;
  }

  Element linear(IfmaKernels::Linear* kernel, const Element& a, const Element& b) const {
    Element out;
    kernel(out.values.data(), a.values.data(), b.values.data(), modulus_);
    return out;
  }
  Element result_of(IfmaKernels::Product* kernel, const Element& a, const Element& b) const {
    Element out;
    run(kernel, out, a, b, nullptr);
    return out;
  }
  void run(IfmaKernels::Product* kernel, Element& out, const Element& a, const Element& b,
           const Element* less_b, const auto&... less) const {
    static_assert(sizeof...(less) <= max_ifma_subtrahends);
    kernel(out.values.data(), operands_of(a, b, less_b, less...), modulus_);
  }
  Element least(const Element& a) const {
    Element out;
    kernels_.least(out.values.data(), a.values.data(), modulus_);
    return out;
  }

  static Element raw(const mpz_class& n) {
    Element a;
    std::copy_n(ifma_limbs_of(n).begin(), capacity, a.values.begin());
    return a;
  }

  mpz_class p_;
  std::size_t words_;
  IfmaModulus modulus_;
  IfmaKernels kernels_;
  Safegcd<MaxBits> inverter_;
  Element raw_one_;
  Element radix_squared_;
};

/// GF(p) for eight requests at once. Constant time.
template <std::size_t MaxBits>
class IfmaField : public LaneShell<IfmaArithmetic<MaxBits>> {
 public:
  /// `kernels` gives those of the CPU or of the model.
  IfmaField(const mpz_class& p, IfmaKernelsFor* kernels) : IfmaField::LaneShell(p, kernels) {}
};

/// Keeps only the limbs in use.
template <std::size_t MaxBits>
class ElementTable<IfmaField<MaxBits>> {
  using F = IfmaField<MaxBits>;

 public:
  static constexpr bool scans_signed = true;

  /// The field must outlive the table.
  ElementTable(const F& f, std::size_t rows, std::size_t entries)
      : f_(f), entries_(entries), octets_(rows * entries * f.limbs()) {}

  void store(std::size_t row, std::size_t entry, const typename F::Element& a) {
    std::copy_n(a.values.begin(), f_.limbs(), &octets_[(row * entries_ + entry) * f_.limbs()]);
  }

  void scan(std::size_t row, const TableDigits<F>& digits, typename F::Element& out,
            bool is_signed = false) const {
    f_.kernels_.scan(out.values.data(), &octets_[row * entries_ * f_.limbs()], entries_, digits.data(),
                     is_signed, f_.modulus_);
  }
  void scan_signed(std::size_t row, const TableDigits<F>& digits, typename F::Element& out) const {
    scan(row, digits, out, true);
  }

  void pick(std::size_t row, const TableDigits<F>& digits, typename F::Element& out, bool is_signed) const {
    f_.kernels_.pick(out.values.data(), &octets_[row * entries_ * f_.limbs()], entries_, digits.data(),
                     is_signed, f_.modulus_);
  }

 private:
  const F& f_;
  std::size_t entries_;
  SecretVector<Octet> octets_;
};

template <std::size_t MaxBits>
class LanePacker<IfmaField<MaxBits>> {
  using F = IfmaField<MaxBits>;

 public:
  using Limb = Word;
  using Places = std::array<Limb*, F::lanes>;

  explicit LanePacker(const F& f) : kernels_(f.kernels_), limbs_(f.limbs()) {}

  std::size_t limbs() const { return limbs_; }
  void gather(ElementOf<F>& out, const Places& places) const {
    kernels_.gather(out.values.data(), places.data(), limbs_);
  }
  void scatter(const Places& places, const ElementOf<F>& a) const {
    kernels_.scatter(places.data(), a.values.data(), limbs_);
  }

 private:
  const IfmaKernels& kernels_;
  std::size_t limbs_;
};

template <std::size_t MaxBits>
struct SquaringRuns<IfmaField<MaxBits>> {
  using F = IfmaField<MaxBits>;

  [[gnu::noinline]] static void take(const F& f, std::span<ElementOf<F>> values, std::size_t times) {
    for (; f.kernels_.square_pair != nullptr && values.size() >= 2; values = values.subspan(2))
      f.kernels_.square_pair(values[0].values.data(), values[1].values.data(), times, f.modulus_);
    while (!values.empty() && times-- > 0) {
      for (ElementOf<F>& value : values) f.fused_sqr(value, value);
    }
  }
};

template <std::size_t MaxBits>
struct LadderSteps<IfmaField<MaxBits>, MontgomeryForm> {
  using F = IfmaField<MaxBits>;

  static void take(const F& f, const MontgomeryForm& form, const ElementOf<F>& x, XPoint<F>& p, XPoint<F>& q,
                   std::span<const ChoiceOf<F>> swaps) {
    const mpz_class a24 = ladder_constant(form, f.modulus());
    if (f.kernels_.ladder == nullptr || bit_length(a24) >= 28 || f.modulus_.gap.lane[0] >> 13 != 0)
      return take_ladder_steps(f, form, x, p, q, swaps);
    const std::array points{p.x.values.data(), p.z.values.data(), q.x.values.data(), q.z.values.data()};
    f.kernels_.ladder({x.values.data(), points, a24.get_ui()}, swaps, f.modulus_);
  }
};

}  // namespace parcurve::detail

template <std::size_t MaxBits>
inline constexpr parcurve::FastPaths parcurve::fast_paths<parcurve::detail::IfmaField<MaxBits>>{
    .half = true, .mul_small = true, .fused_products = true};
