#pragma once

#include "engine/model/forms.hpp"
#include "parcurve/coordinates/binary.hpp"
#include "parcurve/field/binary/algorithms.hpp"
#include "parcurve/field/shared_inversion.hpp"

namespace parcurve::detail {

/// The model of a binary curve, which is worked on as it is. PrimeModel describes the members.
template <class F>
class BinaryModel {
  using Element = ElementOf<F>;

 public:
  using Form = BinaryForm;
  using Coordinates = LopezDahab;
  using Points = std::span<Triple<F>>;

  [[gnu::cold]] BinaryModel(const F& f, const CurveParameters& curve)
      : form_(form_of<Form>(curve)),
        curve_(f, form_),
        root_of_b_(squared_repeatedly(f, curve_.b, curve.field_bits() - 1)),
        traces_(traces_of_powers(curve.modulus)) {}

  const Form& form() const { return form_; }
  const Equation<F, Form>& working() const { return curve_; }

  /// y = x z, where z^2 + z = x + a + b / x^2.
  void solve(Points points) const {
    const auto inverses = inverses_of_x(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      auto& [x, y, z] = points[i];
      y = f().mul(
          x, solve_quadratic(f(), f().add(f().add(x, curve_.a), f().mul(curve_.b, f().sqr(inverses[i])))));
      assign_if(f(), f().is_zero(x), y, root_of_b_);
    }
  }
  Element other_y(const Triple<F>& p) const { return f().add(p[0], p[1]); }
  ChoiceOf<F> contains(const Triple<F>& p) const { return curve_.contains(p[0], p[1]); }
  ChoiceOf<F> is_neutral(const Triple<F>& /*p*/) const { return {}; }

  /// Whether p is 2 or 4 times a point. It is twice one if the traces of x and a agree, and the x of that
  /// half has the trace of y + x z, where z^2 + z = x + a.
  ChoiceOf<F> is_multiple_of(std::size_t factor, const Triple<F>& p) const {
    const Element c = f().add(p[0], curve_.a);
    if (factor == 2) return has_trace_zero(c);
    return has_trace_zero(c) &
           has_trace_zero(f().add(f().add(p[1], curve_.a), f().mul(p[0], solve_quadratic(f(), c))));
  }

  /// y / x, or zero if x is.
  void to_sign_carriers(Points points) const {
    const auto inverses = inverses_of_x(points);
    for (std::size_t i = 0; i < points.size(); ++i) points[i][1] = f().mul(points[i][1], inverses[i]);
  }

  void enter(Points /*points*/) const {}
  void leave(Points /*points*/) const {}

 private:
  const F& f() const { return curve_.field; }

  /// Bit k is the trace of x^k, by Newton's identities.
  static std::vector<Word> traces_of_powers(const mpz_class& polynomial) {
    const std::size_t m = degree_of(polynomial);
    std::vector<Word> traces(divide_up(m, 64));
    traces[0] = m % 2;
    for (std::size_t k = 1; k < m; ++k) {
      for (auto term = mpz_scan1(polynomial.get_mpz_t(), m - k); term < m;
           term = mpz_scan1(polynomial.get_mpz_t(), term + 1)) {
        xor_bits_at(traces, k, term == m - k ? k % 2 : bits_at(traces, k - (m - term), 1));
      }
    }
    return traces;
  }

  ChoiceOf<F> has_trace_zero(const Element& a) const {
    SecretVector<Word> words(F::lanes * traces_.size());
    f().to_words(a, words);
    return ~ChoiceOf<F>::from_lanes([&](std::size_t lane) {
      Word terms = 0;
      for (std::size_t j = 0; j < traces_.size(); ++j) terms ^= words[lane * traces_.size() + j] & traces_[j];
      return std::popcount(terms) % 2;
    });
  }

  SecretVector<Element> inverses_of_x(Points points) const {
    SecretVector<Element> inverses;
    for (const auto& p : points) inverses.push_back(p[0]);
    invert_all(f(), inverses, f().one());
    return inverses;
  }

  Form form_;
  Equation<F, Form> curve_;
  Element root_of_b_;
  std::vector<Word> traces_;
};

}  // namespace parcurve::detail
