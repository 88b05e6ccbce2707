#pragma once

#include "parcurve/protocol/keys.hpp"

namespace parcurve::cli {

/// The terms for Cluster::follow. They hold nothing secret. The key may be null.
std::string job_terms(const std::string& command, const Curve& curve, const PrivateKey* key,
                      const std::string& options);

}  // namespace parcurve::cli
