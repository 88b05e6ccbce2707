#include "backend/avx512/lane_sum.hpp"

#include <algorithm>

namespace parcurve::detail {

IfmaSum::IfmaSum(const std::vector<Factors>& lanes, const IfmaModulus& m) {
  for (std::size_t lane = 0; lane < 8; ++lane) {
    long weight = 0;
    Word subtracted = 0;
    for (const auto& entry : lanes[lane % lanes.size()]) {
      const Place& place = entry.first;
      const long factor = entry.second;
      auto term = std::ranges::find_if(
          terms, [&](const Term& t) { return t.source == place.first && t.sizes.lane[lane] == 0; });
      if (term == terms.end()) term = terms.insert(term, {{}, {}, {}, place.first});
      term->lanes.lane[lane] = place.second;
      term->sizes.lane[lane] = std::abs(factor);
      term->complements.lane[lane] = factor < 0 ? ifma_mask : 0;
      weight += std::abs(factor);
      subtracted += std::max(-factor, 0L);
    }
    if (weight > max_weight) throw std::invalid_argument("a sum is too long for the lanes executor");
    needs_settling = needs_settling || weight > 1 || subtracted != 0;
    for (std::size_t j = 0; j < m.shape.limbs; ++j)
      start[j].lane[lane] = (2 * subtracted + 1) * m.prime[j].lane[0] - subtracted * ifma_mask;
  }
  if (!needs_settling) start = {};
}

}  // namespace parcurve::detail
