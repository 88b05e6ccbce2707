#include "batch/access.hpp"

#include "protocol/common/curve_identity.hpp"

namespace parcurve::detail {

void require_one_curve(const Curve& a, const Curve& b) {
  if (!same_points(a, b))
    throw std::invalid_argument("the batches are on different curves: " + a.name() + " and " + b.name());
}

void require_y(const Curve& curve) {
  if (!curve.has_addition())
    throw std::invalid_argument("the points of " + curve.name() +
                                " have no y, so they can only be multiplied");
}

std::size_t common_size(std::size_t a, std::size_t b) {
  if (a != b && a != 1 && b != 1)
    throw std::invalid_argument("batches of " + std::to_string(a) + " and " + std::to_string(b) +
                                " items do not pair");
  return a == 1 ? b : a;
}

}  // namespace parcurve::detail
