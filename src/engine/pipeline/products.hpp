#pragma once

#include "engine/pipeline/pipeline.hpp"
#include "parcurve/requests.hpp"

/// Jobs that read the inputs of Curve::multiply, which must outlive them. The caller then says how to
/// multiply.
namespace parcurve::detail {

inline BatchJob job_of(std::span<const Request> requests) {
  return {.size = requests.size(),
          .points = {{[=](std::size_t i) { return requests[i].point; }}},
          .scalars = {[=](std::size_t i) { return requests[i].scalar; }}};
}

inline BatchJob job_of(const EncodedRequests& requests) {
  const bool shared = requests.scalars.size() == 1;
  if (!shared && requests.scalars.size() != requests.points.size())
    throw std::invalid_argument("each point needs a scalar, unless one serves them all");
  return {.size = requests.points.size(),
          .points = {{[&](std::size_t i) { return requests.points[i]; },
                      requests.require_subgroup ? Accept::peers : Accept::any, requests.format}},
          .scalars = {[&](std::size_t i) { return requests.scalars[i]; }, shared}};
}

}  // namespace parcurve::detail
