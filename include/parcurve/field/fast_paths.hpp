#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>

namespace parcurve {

/// What a field can do beyond `Field`. Each is used only if `fast_paths` says so, and is then a member that
/// the field must have. Below, E is its element, and `out` may be an operand.
struct FastPaths {
  /// E neg(a) and E half(a), for -a and a / 2.
  bool neg = false;
  bool half = false;
  /// void scan(std::span<const E> entries, std::array<std::uint32_t, lanes> index, E& out), which reads every
  /// entry.
  bool scan = false;
  /// E mul_constant(constant, a), for a product with a curve's constant.
  bool mul_constant = false;
  /// void mul_small(out, a, b, c), for a b - c where b is from_integer of a number below 2^27.
  bool mul_small = false;
  /// void fused_mul(out, a, b, const E* less_b, c...) for a (b - *less_b) - c..., where less_b may be null,
  /// and void fused_sqr(out, a, c...) for a^2 - c....
  bool fused_products = false;
  /// E lazy_add(a, b) and E lazy_sub(a, b), which do not reduce, and E settled(a), which does. A sum of w
  /// reduced values has weight w, at most 6. Only these and the fused products, which are then needed, are
  /// given such sums: those for which the static constexpr weights_fit(weight of a b, weight of c...) holds.
  bool lazy_sums = false;
};

namespace detail {

template <class F, class E = typename F::Element>
concept HasNeg = requires(const F& f, const E& a) {
  { f.neg(a) } -> std::same_as<E>;
};
template <class F, class E = typename F::Element>
concept HasHalf = requires(const F& f, const E& a) {
  { f.half(a) } -> std::same_as<E>;
};
template <class F, class E = typename F::Element>
concept HasScan = requires(const F& f, std::span<const E> entries, std::array<std::uint32_t, F::lanes> index,
                           E& out) { f.scan(entries, index, out); };
template <class F, class E = typename F::Element>
concept HasMulConstant = requires(const F& f, const E& a) {
  { f.mul_constant(a, a) } -> std::convertible_to<E>;
};
template <class F, class E = typename F::Element>
concept HasMulSmall = requires(const F& f, E& out, const E& a) { f.mul_small(out, a, a, a); };
template <class F, class E = typename F::Element>
concept HasFusedProducts = requires(const F& f, E& out, const E& a) {
  f.fused_mul(out, a, a, &a, a, a);
  f.fused_sqr(out, a, a, a);
};
template <class F, class E = typename F::Element>
concept HasLazySums = requires(const F& f, const E& a) {
  { f.lazy_add(a, a) } -> std::same_as<E>;
  { f.lazy_sub(a, a) } -> std::same_as<E>;
  { f.settled(a) } -> std::same_as<E>;
  requires F::weights_fit(2, 2);
};

}  // namespace detail

/// A field specialises this. It goes by the exact type, so a derived class that replaces `mul` is not passed
/// by.
template <class F>
inline constexpr FastPaths fast_paths{};

/// A field has every member that its `fast_paths` promises, so a misspelt one does not compile.
// clang-format off
template <class F>
concept HasItsFastPaths =
    (!fast_paths<F>.neg || detail::HasNeg<F>) &&
    (!fast_paths<F>.half || detail::HasHalf<F>) &&
    (!fast_paths<F>.scan || detail::HasScan<F>) &&
    (!fast_paths<F>.mul_constant || detail::HasMulConstant<F>) &&
    (!fast_paths<F>.mul_small || detail::HasMulSmall<F>) &&
    (!fast_paths<F>.fused_products || detail::HasFusedProducts<F>) &&
    (!fast_paths<F>.lazy_sums || (fast_paths<F>.fused_products && detail::HasLazySums<F>));
// clang-format on

}  // namespace parcurve
