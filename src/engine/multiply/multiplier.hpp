#pragma once

#include "engine/multiply/endomorphism.hpp"
#include "engine/multiply/frobenius.hpp"
#include "parcurve/curve/binary.hpp"
#include "parcurve/scalar/window.hpp"

namespace parcurve::detail {

/// The cheapest constant-time algorithm for one curve, on a batch group or a projective one: windows in base
/// tau, windows on two halves of the scalar, or plain windows. The first two are here and not among the
/// parts, because they need a curve's order and its checks, which only Curve has.
template <class F, class Form>
class Multiplier {
 public:
  [[gnu::cold]] Multiplier(F f, const CurveParameters& curve)
      : f_(std::move(f)),
        endomorphism_(Endomorphism::of(curve)),
        frobenius_(Frobenius::of(curve)),
        beta_(f_.from_integer(endomorphism_ ? endomorphism_->beta : 0)) {}

  std::string_view algorithm() const {
    return frobenius_      ? "windows in base tau"
           : endomorphism_ ? "windows on two halves of the scalar"
                           : "windows";
  }

  const Endomorphism* endomorphism() const { return endomorphism_ ? &*endomorphism_ : nullptr; }
  /// Applies the endomorphism, which the curve must have.
  void to_image(Triple<F>& p) const { store_product(p[0], term(f_, p[0]), term(f_, beta_)); }
  bool shares_doublings() const { return !frobenius_; }

  /// `order_bits` is proven_order_bits(), or 0 if the cofactor sends one of the points to infinity.
  template <class G>
  typename G::Point operator()(const G& group, const Scalars& k, const typename G::Point& p,
                               std::size_t order_bits) const {
    if constexpr (std::is_same_v<Form, BinaryForm>) {
      const auto tau = [&](auto& point, std::size_t count) {
        // An affine Z is its own square.
        each_member(point, [&](Triple<F>& member) {
          square_repeatedly(std::span(member).first(is_batch<G> ? 2 : 3), count);
        });
      };
      if (frobenius_) return frobenius_->multiply(group, k, p, order_bits, tau);
    }
    return sum(group, {&k, 1}, {&p, 1},
               endomorphism_ ? std::min(order_bits, endomorphism_->order_bits) : order_bits, nullptr)
        .first;
  }

  /// The sum of k[j] points[j] by windows, and how often `start` was doubled in it. sum_windows has the
  /// terms.
  template <class G>
  std::pair<typename G::Point, std::size_t> sum(const G& group, std::span<const Scalars> k,
                                                std::span<const typename G::Point> points,
                                                std::size_t order_bits,
                                                const typename G::Point* start) const {
    std::vector<std::vector<Scalar>> halves;
    std::vector<Scalars> pieces(k.begin(), k.end());
    if (endomorphism_) {
      halves.resize(2 * k.size());
      for (std::size_t j = 0; j < k.size(); ++j) {
        for (std::size_t i = 0; i < k[j].size(); ++i) {
          auto [low, high] = endomorphism_->split(k[j][i]);
          halves[2 * j].push_back(std::move(low));
          halves[2 * j + 1].push_back(std::move(high));
        }
      }
      pieces = std::vector<Scalars>(halves.begin(), halves.end());
    }
    const auto map = [&](std::size_t piece, auto& point) {
      if (!endomorphism_ || piece % 2 == 0) return;
      each_member(point, [&](Triple<F>& member) { to_image(member); });
    };
    // Where four and five bits take about as many products, four halves a batch's tables, which outgrow the
    // cache. On words, a table that two halves share is small enough.
    const std::size_t width = pieces[0].width();
    const std::size_t bits =
        is_batch<G> && width <= 640 && (F::lanes > 1 || !endomorphism_) ? 4 : window_width;
    return {sum_windows(group, pieces, points, order_bits, map, bits, start),
            width - std::min(width, bits - lead_of<G>(0, pieces.size()))};
  }

 private:
  template <class G>
  static constexpr bool is_batch = !std::is_same_v<typename G::Point, Triple<F>>;

  template <class Point, class Change>
  static void each_member(Point& point, Change change) {
    if constexpr (std::is_same_v<Point, Triple<F>>) {
      change(point);
    } else {
      for (Triple<F>& member : point.members) change(member);
    }
  }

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
