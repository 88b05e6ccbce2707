#pragma once

#include "parcurve/executor/team.hpp"
#include "parcurve/group/concepts.hpp"
#include "parcurve/scalar/signed_digits.hpp"

namespace parcurve {

namespace detail {

/// One term k P of a sum: k's digits, and P's odd multiples up to the largest digit.
template <class G>
struct WnafTerm {
  WnafTerm(const G& group, const Scalar& k, const typename G::Point& p, std::size_t width)
      : digits(naf_digits_vartime(k, width)), odd_multiples{p} {
    const auto doubled = group.twice(p);
    for (const int digit : digits) {
      while (2 * odd_multiples.size() < static_cast<std::size_t>(std::abs(digit))) {
        odd_multiples.push_back(group.add_vartime(odd_multiples.back(), doubled));
      }
    }
  }

  SignedDigits digits;
  std::vector<typename G::Point> odd_multiples;
};

/// The terms share their doublings.
template <class G>
typename G::Point sum_terms_vartime(const G& group, std::initializer_list<WnafTerm<G>> terms) {
  std::size_t length = 0;
  for (const auto& term : terms) length = std::max(length, term.digits.size());
  auto sum = group.infinity();
  for (std::size_t i = length; i-- > 0;) {
    if (i + 1 < length) sum = group.twice(sum);
    for (const auto& term : terms) {
      const int digit = i < term.digits.size() ? term.digits[i] : 0;
      const auto& multiple = term.odd_multiples[std::abs(digit) / 2];
      if (digit != 0) sum = group.add_vartime(sum, digit > 0 ? multiple : group.negate(multiple));
    }
  }
  return sum;
}

}  // namespace detail

/// k P by the width-w non-adjacent form: one addition for every w + 1 doublings.
template <PointGroup G, class P>
typename G::Point wnaf_vartime(const G& group, const Scalar& k, const P& p, std::size_t width = 5) {
  return detail::on_team(
      group, [&] { return detail::sum_terms_vartime<G>(group, {{group, k, group.from_affine(p), width}}); });
}

/// a P + b Q, for the doublings of one multiplication.
template <PointGroup G, class P, class Q>
typename G::Point sum_of_products_vartime(const G& group, const Scalar& a, const P& p, const Scalar& b,
                                          const Q& q, std::size_t width = 5) {
  return detail::on_team(group, [&] {
    return detail::sum_terms_vartime<G>(
        group, {{group, a, group.from_affine(p), width}, {group, b, group.from_affine(q), width}});
  });
}

}  // namespace parcurve
