// Sums, and the logarithms that open them.
#include "capi/boundary.hpp"

using namespace parcurve;
using namespace parcurve::detail::capi;

namespace {

template <class Handle>
parcurve_status summed_by_group(const parcurve_curve* curve, const Handle* batch, const size_t* groups,
                                size_t group_count, Handle** out) {
  return made(curve, out, [&](Context c) {
    const size_t size = on(c, batch).size();
    require(groups != nullptr || size == 0, PARCURVE_NULL_POINTER);
    return sum(batch->value, {{groups, size}, group_count}, c.options);
  });
}

}  // namespace

parcurve_status parcurve_scalars_sum(const parcurve_curve* curve, const parcurve_scalars* a,
                                     parcurve_scalars** out) {
  return made(curve, out, [&](Context c) { return sum(on(c, a), c.options); });
}
parcurve_status parcurve_scalars_sum_by_group(const parcurve_curve* curve, const parcurve_scalars* a,
                                              const size_t* groups, size_t group_count,
                                              parcurve_scalars** out) {
  return summed_by_group(curve, a, groups, group_count, out);
}

parcurve_status parcurve_points_sum(const parcurve_curve* curve, const parcurve_points* p,
                                    parcurve_points** out) {
  return made(curve, out, [&](Context c) { return sum(on(c, p), c.options); });
}
parcurve_status parcurve_points_sum_by_group(const parcurve_curve* curve, const parcurve_points* p,
                                             const size_t* groups, size_t group_count,
                                             parcurve_points** out) {
  return summed_by_group(curve, p, groups, group_count, out);
}

parcurve_status parcurve_points_small_log_vartime(const parcurve_curve* curve, const parcurve_points* p,
                                                  uint64_t bound, uint64_t* values, parcurve_status* statuses,
                                                  size_t capacity) {
  const parcurve_status status = guarded(curve, [&](Context c) {
    const size_t count = on(c, p).size();
    require(values != nullptr || count == 0, PARCURVE_NULL_POINTER);
    require(capacity >= count, PARCURVE_SHORT_BUFFER);
    require(bound != 0 && bound <= max_small_log_bound, PARCURVE_INVALID_ARGUMENT);
    parcurve_status first_failure = PARCURVE_OK;
    for (size_t i = 0; const SmallLog& log : small_log_vartime(p->value, bound, c.options)) {
      const auto own = static_cast<parcurve_status>(log.status);
      if (statuses != nullptr) statuses[i] = own;
      if (statuses == nullptr && first_failure == PARCURVE_OK) first_failure = own;
      values[i++] = log.value;
    }
    return first_failure;
  });
  // Zeros that were left there would read as PARCURVE_OK.
  if (status < 0 && statuses != nullptr) std::fill_n(statuses, capacity, status);
  return status;
}
