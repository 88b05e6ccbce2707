#pragma once

#include <optional>

#include "engine/multiply/lattice.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/scalar/digit_table.hpp"

namespace parcurve::detail {

/// On a Koblitz curve, the map tau that squares both coordinates has tau^2 = mu tau - 2, so a scalar written
/// in base tau needs no doubling (Solinas, "Efficient arithmetic on Koblitz curves", 2000). The digits here
/// are odd and evenly spaced (Oliveira, Aranha, López and Rodríguez-Henríquez, "Fast point multiplication
/// algorithms for binary elliptic curves with and without precomputation", 2014).
///
/// A scalar is reduced modulo tau^m - 1, which sends every point to infinity, so products are exact outside
/// the subgroup too.
class Frobenius {
 public:
  /// Nothing if the curve is not a Koblitz curve.
  static std::optional<Frobenius> of(const CurveParameters& curve);

  /// Constant time if the group's field is. tau(point, count) applies the map that often, in place.
  /// `order_bits` is a promise that a prime of at least 2^order_bits divides P's order, and that its square
  /// does not divide the curve's.
  template <class G, class Tau>
  typename G::Point multiply(const G& group, const Scalars& k, const typename G::Point& p,
                             std::size_t order_bits, Tau tau) const {
    // A sum is exceptional only if that prime divides the norm of the two terms' sum or difference. Those are
    // odd, and within 14 of the multiple so far.
    const auto inputs_at = [&](std::size_t place) {
      const std::size_t dropped = std::min(norm_bits_, place * spacing);
      return std::max<std::size_t>(norm_bits_ - dropped, 8) + 2 <= order_bits ? Inputs::ordinary
                                                                              : Inputs::any;
    };
    const PointTable<G> table = multiples(group, p, inputs_at(places_), tau);
    const DigitTable digits = recode(k);
    auto sum = p;
    auto entry = p;
    table.scan(digits[places_ - 1], sum);
    for (std::size_t place = places_ - 1; place-- > 0;) {
      tau(sum, spacing);
      table.scan(digits[place], entry);
      sum = group.add(std::move(sum), entry, inputs_at(place));
    }
    return sum;
  }

 private:
  /// The powers of tau from one digit to the next.
  static constexpr std::size_t spacing = 5;
  static constexpr std::size_t entries = 1 << (spacing - 1);

  /// r0 + r1 tau.
  using Small = std::array<std::int64_t, 2>;
  /// A digit is tau^power times the one of an earlier step, plus or minus 1.
  struct Step {
    std::size_t entry;
    std::size_t parent;
    bool negate_parent;
    std::size_t power;
    bool minus_one;
  };

  Frobenius(std::int64_t mu, const Lattice::Vector& period, std::size_t words);
  void choose_digits();
  /// The odd residue of r0 + r1 tau modulo tau^(spacing + 1), as the digit that has it.
  TableDigit digit_of(Word r0, Word r1) const;
  DigitTable recode(const Scalars& k) const;

  template <class G, class Tau>
  PointTable<G> multiples(const G& group, const typename G::Point& p, Inputs inputs, Tau tau) const {
    PointTable<G> table(group, entries, inputs);
    table.store(0, p);
    const auto minus_p = group.negate(p);
    SecretVector<typename G::Point> parents{p};
    for (const Step& step : steps_) {
      auto multiple = step.negate_parent ? group.negate(parents[step.parent]) : parents[step.parent];
      tau(multiple, step.power);
      multiple = group.add(std::move(multiple), step.minus_one ? minus_p : p, inputs);
      table.store(step.entry, multiple);
      if (parents.size() < parents_) parents.push_back(std::move(multiple));
    }
    return table;
  }

  std::int64_t mu_;
  /// tau^m - 1.
  std::vector<Word> period_;
  Lattice lattice_;
  /// A reduced scalar's norm is below 2 to this power.
  std::size_t norm_bits_;
  std::size_t places_;
  /// The integer that is tau modulo tau^(spacing + 1).
  Word tau_residue_ = 0;
  /// The conjugate of tau^spacing.
  Small conjugate_{1, 0};
  /// r0 and r1 of each entry's digit, in four bits each, so that reading one takes a shift and no address.
  std::array<Word, 2> nibbles_{};
  /// In order of norm. The digit 1 is parent 0, and step i makes parent i + 1.
  std::vector<Step> steps_;
  std::size_t parents_ = 1;
};

}  // namespace parcurve::detail
