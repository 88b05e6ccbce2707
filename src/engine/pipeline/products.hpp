#pragma once

#include "engine/pipeline/pipeline.hpp"

/// The inputs of Curve::multiply, which must outlive the job. It has yet to be told how to multiply.
namespace parcurve::detail {

inline BatchJob job_of(std::span<const Request> requests) {
  return {.size = requests.size(),
          .points = {{[=](std::size_t i) { return requests[i].point; }}},
          .scalars = {[=](std::size_t i) { return requests[i].scalar; }}};
}

inline BatchJob job_of(ByteView scalar, std::span<const ByteView> points, Accept accept = Accept::any) {
  return {.size = points.size(),
          .points = {{[=](std::size_t i) { return points[i]; }, accept}},
          .scalars = {always(scalar), true}};
}

}  // namespace parcurve::detail
