#pragma once

#include "engine/endomorphism.hpp"
#include "engine/frobenius.hpp"
#include "parcurve/curve/binary.hpp"
#include "parcurve/scalar/window.hpp"

namespace parcurve::detail {

/// The cheapest constant-time algorithm for one curve, on a batch group or a projective one: windows in base
/// tau, windows on two halves of the scalar, or plain windows.
template <class F, class Form>
class Multiplier {
 public:
  Multiplier(F f, const CurveParameters& curve)
      : f_(std::move(f)),
        endomorphism_(Endomorphism::of(curve)),
        frobenius_(Frobenius::of(curve)),
        beta_(f_.from_integer(endomorphism_ ? endomorphism_->beta : 0)) {}

  std::string_view algorithm() const {
    return frobenius_      ? "windows in base tau"
           : endomorphism_ ? "windows on two halves of the scalar"
                           : "windows";
  }

  /// `order_bits` is proven_order_bits(), or 0 if the cofactor sends one of the points to infinity.
  template <class G>
  typename G::Point operator()(const G& group, const Scalars& k, const typename G::Point& p,
                               std::size_t order_bits) const {
    constexpr bool batch = !std::is_same_v<typename G::Point, Triple<F>>;
    const auto each_member = [](auto& point, auto change) {
      if constexpr (batch) {
        for (Triple<F>& member : point.members) change(member);
      } else {
        change(point);
      }
    };
    if constexpr (std::is_same_v<Form, BinaryForm>) {
      const auto tau = [&](auto& point, std::size_t count) {
        // An affine Z is its own square.
        each_member(point, [&](Triple<F>& member) {
          square_repeatedly(std::span(member).first(batch ? 2 : 3), count);
        });
      };
      if (frobenius_) return frobenius_->multiply(group, k, p, order_bits, tau);
    }

    std::array<std::vector<Scalar>, 2> halves;
    std::vector<Scalars> parts{k};
    if (endomorphism_) {
      for (std::size_t i = 0; i < k.size(); ++i) {
        auto [low, high] = endomorphism_->split(k[i]);
        halves[0].push_back(std::move(low));
        halves[1].push_back(std::move(high));
      }
      parts = {Scalars(halves[0]), Scalars(halves[1])};
      order_bits = std::min(order_bits, endomorphism_->order_bits);
    }
    const auto map = [&](std::size_t part, auto& point) {
      if (part == 0) return;
      each_member(point,
                  [&](Triple<F>& member) { store_product(member[0], term(f_, member[0]), term(f_, beta_)); });
    };
    // Where four and five bits take as many products, four halves a batch's tables, which outgrow the cache.
    const bool narrow = batch && k.width() <= 320 && parts.size() == 1;
    return sum_windows(group, parts, p, order_bits, map, narrow ? 4 : window_width);
  }

 private:
  void square_repeatedly(std::span<ElementOf<F>> coordinates, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i) {
      for (ElementOf<F>& c : coordinates) store_square(c, term(f_, c));
    }
  }

  F f_;
  std::optional<Endomorphism> endomorphism_;
  std::optional<Frobenius> frobenius_;
  ElementOf<F> beta_;
};

}  // namespace parcurve::detail
