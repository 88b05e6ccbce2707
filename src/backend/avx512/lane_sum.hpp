#pragma once

#include <map>
#include <vector>

#include "backend/avx512/modulus.hpp"

namespace parcurve::detail {

/// For each lane, a sum of small multiples of lanes of other numbers. It is public: only its sources are
/// secret.
struct IfmaSum {
  /// The most that the sizes of one lane's factors may add up to.
  static constexpr long max_weight = 100;

  /// A source's number, and one of its lanes.
  using Place = std::pair<std::size_t, std::size_t>;
  using Factors = std::map<Place, long>;

  /// One lane of one source for each lane of the sum. IFMA cannot subtract, so a negative factor takes the
  /// complement of each limb, 2^52 - 1 less it.
  struct Term {
    Octet lanes, sizes, complements;
    std::size_t source;
  };

  /// One to eight lanes, which repeat to fill the rest. Throws std::invalid_argument past max_weight.
  IfmaSum(const std::vector<Factors>& lanes, const IfmaModulus& m);

  std::vector<Term> terms;
  /// False if each lane is a plain copy, which is settled already.
  bool needs_settling = false;
  /// Cancels what the complements add, and holds enough multiples of p that the sum is at least p.
  IfmaModulus::Limbs start{};
};

}  // namespace parcurve::detail
