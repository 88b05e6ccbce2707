#pragma once

#include <type_traits>
#include <utility>

#include "parcurve/field/field.hpp"

/// The notation in which point formulas are written: operators over any field.
///
/// A field that can leave sums unreduced has FastPaths::lazy_sums. A term's type then carries its weight, the
/// number of reduced values summed in it, and a reduction is compiled in just where a bound would be passed.
namespace parcurve::formula {

/// Storage is an element or a reference to one.
template <class F, class Storage = ElementOf<F>, std::size_t Weight = 1>
struct Term {
  using FieldType = F;
  static constexpr std::size_t weight = Weight;
  const F& field;
  Storage value;
};

/// Known values, which drop out of a formula at compile time.
struct Zero {};
struct One {};

template <class T>
concept AnyTerm = requires { typename std::remove_cvref_t<T>::FieldType; };

/// Refers to the element, which must outlive the term.
template <class F>
Term<F, const ElementOf<F>&> term(const F& f, const ElementOf<F>& a) {
  return {f, a};
}

/// The term as an ordinary element of its field.
template <AnyTerm A>
ElementOf<typename A::FieldType> element(const A& a) {
  if constexpr (A::weight > 1) {
    return a.field.settled(a.value);
  } else {
    return a.value;
  }
}

/// The same value with weight 1, so that two branches of a formula have one type.
template <AnyTerm A>
Term<typename A::FieldType> settle(const A& a) {
  return {a.field, element(a)};
}

}  // namespace parcurve::formula

namespace parcurve::detail {

inline constexpr std::size_t max_weight = 6;
inline constexpr std::size_t max_squared_weight = 3;

template <class T>
using FieldOf = typename std::remove_cvref_t<T>::FieldType;

/// The same term: a reference if it has a name, else its value.
template <AnyTerm A>
auto unchanged(A&& a) {
  if constexpr (std::is_lvalue_reference_v<A>) {
    return Term<FieldOf<A>, const ElementOf<FieldOf<A>>&, std::remove_cvref_t<A>::weight>{a.field, a.value};
  } else {
    return std::remove_cvref_t<A>(std::forward<A>(a));
  }
}

template <bool Subtract, class A, class B>
auto sum_or_difference(const A& a, const B& b) {
  using F = FieldOf<A>;
  using Sum = Term<F, ElementOf<F>, A::weight + B::weight>;
  if constexpr (!fast_paths<F>.lazy_sums) {
    return Term<F>{a.field, Subtract ? a.field.sub(a.value, b.value) : a.field.add(a.value, b.value)};
  } else if constexpr (Sum::weight <= max_weight) {
    return Sum{a.field, Subtract ? a.field.lazy_sub(a.value, b.value) : a.field.lazy_add(a.value, b.value)};
  } else if constexpr (A::weight >= B::weight) {
    return sum_or_difference<Subtract>(settle(a), b);
  } else {
    return sum_or_difference<Subtract>(a, settle(b));
  }
}

/// A difference that only a product may take, as its second factor. It refers to the two elements.
template <class F>
struct Difference {
  static constexpr std::size_t weight = fast_paths<F>.lazy_sums ? 2 : 1;
  const F& field;
  const ElementOf<F>& minuend;
  const ElementOf<F>& subtrahend;
};

/// a - b, left to the product where the field can do that.
template <class F>
auto difference(const F& f, const ElementOf<F>& a, const ElementOf<F>& b) {
  if constexpr (fast_paths<F>.fused_products) {
    return Difference<F>{f, a, b};
  } else {
    return term(f, a) - term(f, b);
  }
}

template <class F>
ElementOf<F> element(const Difference<F>& d) {
  return d.field.sub(d.minuend, d.subtrahend);
}

template <class F>
constexpr bool weights_allowed(std::size_t product, std::size_t subtrahend) {
  if constexpr (fast_paths<F>.lazy_sums) {
    return F::weights_fit(product, subtrahend);
  } else {
    return true;
  }
}

template <class F, AnyTerm... C>
ElementOf<F> less_all(const F& f, ElementOf<F>&& value, const C&... c) {
  if constexpr (sizeof...(C) == 0) {
    return std::move(value);
  } else {
    return (term(f, value) - (... + c)).value;
  }
}

/// out = a b - c..., in one step where the field can. `out` may be one of the operands.
template <AnyTerm A, class B, AnyTerm... C>
void store_product(ElementOf<FieldOf<A>>& out, const A& a, const B& b, const C&... c) {
  using F = FieldOf<A>;
  if constexpr (!fast_paths<F>.fused_products) {
    out = less_all(a.field, a.field.mul(a.value, b.value), c...);
  } else if constexpr (!AnyTerm<B>) {
    static_assert(weights_allowed<F>(A::weight * B::weight, (C::weight + ... + 0)));
    a.field.fused_mul(out, a.value, b.minuend, &b.subtrahend, c.value...);
  } else if constexpr (weights_allowed<F>(A::weight * B::weight, (C::weight + ... + 0))) {
    a.field.fused_mul(out, a.value, b.value, nullptr, c.value...);
  } else if constexpr (weights_allowed<F>(A::weight * B::weight, 1)) {
    store_product(out, a, b, settle((... + c)));
  } else if constexpr (A::weight >= B::weight) {
    store_product(out, settle(a), b, c...);
  } else {
    store_product(out, a, settle(b), c...);
  }
}

/// out = a^2 - c..., likewise.
template <AnyTerm A, AnyTerm... C>
void store_square(ElementOf<FieldOf<A>>& out, const A& a, const C&... c) {
  using F = FieldOf<A>;
  if constexpr (!fast_paths<F>.fused_products) {
    out = less_all(a.field, a.field.sqr(a.value), c...);
  } else if constexpr (A::weight > max_squared_weight || !weights_allowed<F>(A::weight * A::weight, 1)) {
    store_square(out, settle(a), c...);
  } else if constexpr (!weights_allowed<F>(A::weight * A::weight, (C::weight + ... + 0))) {
    store_square(out, a, settle((... + c)));
  } else {
    a.field.fused_sqr(out, a.value, c.value...);
  }
}

/// For a field with FastPaths::half.
template <AnyTerm A>
Term<FieldOf<A>> half(const A& a) {
  if constexpr (A::weight > 1) {
    return half(settle(a));
  } else {
    return {a.field, a.field.half(a.value)};
  }
}

/// A public integer as a factor. Some fields multiply faster by a small one.
template <class F>
class Factor {
 public:
  /// n must not be negative.
  Factor(const F& f, const mpz_class& n) : value_(f.from_integer(n)), small_(bit_length(n) < 28) {}

  /// This times a, less c.
  template <AnyTerm A, AnyTerm C>
  Term<F> times_minus(const A& a, const C& c) const {
    static_assert(weights_allowed<F>(A::weight, C::weight));
    Term<F> result{a.field, {}};
    if constexpr (fast_paths<F>.mul_small) {
      if (small_) {
        a.field.mul_small(result.value, a.value, value_, c.value);
        return result;
      }
    }
    store_product(result.value, a, term(a.field, value_), c);
    return result;
  }

 private:
  ElementOf<F> value_;
  bool small_;
};

}  // namespace parcurve::detail

namespace parcurve::formula {

// clang-format off
template <AnyTerm A, AnyTerm B> auto operator+(const A& a, const B& b) { return detail::sum_or_difference<false>(a, b); }
template <AnyTerm A, AnyTerm B> auto operator-(const A& a, const B& b) { return detail::sum_or_difference<true>(a, b); }
template <AnyTerm A> auto operator+(A&& a, Zero /*b*/) { return detail::unchanged(std::forward<A>(a)); }
template <AnyTerm A> auto operator-(A&& a, Zero /*b*/) { return detail::unchanged(std::forward<A>(a)); }
template <AnyTerm A> auto operator*(A&& a, One /*b*/) { return detail::unchanged(std::forward<A>(a)); }
template <AnyTerm A> auto operator+(const A& a, One /*b*/) { return a + term(a.field, a.field.one()); }
inline One operator*(One one, One /*other*/) { return one; }
inline One square(One one) { return one; }
// clang-format on

/// A small multiple, by additions.
template <std::size_t Count, AnyTerm A>
auto times(const A& a) {
  static_assert(Count >= 2);
  if constexpr (Count == 2) {
    return a + a;
  } else if constexpr (Count % 2 == 1) {
    return times<Count - 1>(a) + a;
  } else if constexpr (A::weight > detail::max_weight / 2) {
    return times<Count>(settle(a));
  } else {
    return times<Count / 2>(a + a);
  }
}

/// a b - c... and a^2 - c..., which some fields do in one step.
template <AnyTerm A>
Term<typename A::FieldType> product_minus(const A& a, const auto& b, const AnyTerm auto&... c) {
  Term<typename A::FieldType> result{a.field, {}};
  detail::store_product(result.value, a, b, c...);
  return result;
}

template <AnyTerm A>
Term<typename A::FieldType> square_minus(const A& a, const AnyTerm auto&... c) {
  Term<typename A::FieldType> result{a.field, {}};
  detail::store_square(result.value, a, c...);
  return result;
}

template <AnyTerm A, AnyTerm B>
Term<typename A::FieldType> operator*(const A& a, const B& b) {
  if constexpr (fast_paths<typename A::FieldType>.lazy_sums) {
    return product_minus(a, b);
  } else {
    return {a.field, a.field.mul(a.value, b.value)};
  }
}

template <AnyTerm A>
Term<typename A::FieldType> square(const A& a) {
  if constexpr (fast_paths<typename A::FieldType>.lazy_sums) {
    return square_minus(a);
  } else {
    return {a.field, a.field.sqr(a.value)};
  }
}

/// A product with a curve constant, which counting and tracing fields tell apart from other products.
template <AnyTerm A>
Term<typename A::FieldType> scaled(const ElementOf<typename A::FieldType>& constant, const A& a) {
  if constexpr (fast_paths<typename A::FieldType>.mul_constant) {
    return {a.field, a.field.mul_constant(constant, a.value)};
  } else {
    return term(a.field, constant) * a;
  }
}

}  // namespace parcurve::formula
