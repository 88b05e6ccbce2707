#pragma once

#include "parcurve/field/lane_field.hpp"

namespace parcurve::detail {

/// Moves a field's values between lanes and places of their own, where one value's limbs lie side by side.
template <class F>
class LanePacker {
  /// A word field's element is its words.
  static constexpr bool is_words = std::is_convertible_v<ElementOf<F>&, std::span<Word>>;

 public:
  using Limb = Word;
  using Places = std::array<Limb*, F::lanes>;

  /// The field must outlive this.
  explicit LanePacker(const F& f) : f_(f) {}

  std::size_t limbs() const {
    if constexpr (is_words) {
      return f_.words();
    } else {
      return f_.limbs();
    }
  }
  void gather(ElementOf<F>& out, const Places& places) const {
    for (std::size_t j = 0, n = limbs(); j < n; ++j) {
      for (std::size_t lane = 0; lane < F::lanes; ++lane) limb(out, lane, j) = places[lane][j];
    }
  }
  void scatter(const Places& places, const ElementOf<F>& a) const {
    for (std::size_t lane = 0, n = limbs(); lane < F::lanes; ++lane) {
      for (std::size_t j = 0; j < n; ++j) places[lane][j] = limb(a, lane, j);
    }
  }

 private:
  auto& limb(auto& a, [[maybe_unused]] std::size_t lane, std::size_t j) const {
    if constexpr (is_words) {
      return a[j];
    } else {
      return f_.limb(a, lane, j);
    }
  }

  const F& f_;
};

/// Packs limbs to 32 bits.
template <std::size_t MaxBits>
class LanePacker<LaneField<MaxBits>> {
  using F = LaneField<MaxBits>;

 public:
  using Limb = std::uint32_t;
  using Places = std::array<Limb*, F::lanes>;

  explicit LanePacker(const F& f)
      : kernels_(Limbs29Access::kernels(f)), limbs_(Limbs29Access::modulus(f).shape.limbs) {}

  std::size_t limbs() const { return limbs_; }
  void gather(ElementOf<F>& out, const Places& places) const {
    kernels_.gather(out.values.data(), places.data(), limbs_);
  }
  void scatter(const Places& places, const ElementOf<F>& a) const {
    kernels_.scatter(places.data(), a.values.data(), limbs_);
  }

 private:
  const LaneKernels& kernels_;
  std::size_t limbs_;
};

}  // namespace parcurve::detail
