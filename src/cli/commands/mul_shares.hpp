#pragma once

#include "batch/sums.hpp"
#include "cli/io/answer_lines.hpp"
#include "cli/io/request_reader.hpp"
#include "parcurve/dispatcher.hpp"
#include "parcurve/protocol/keys.hpp"

/// How `mul` shares its requests among a cluster's processes, and gathers their answers.
namespace parcurve::cli {

/// With a key, its scalar serves every request.
struct MulJob {
  const Curve& curve;
  const std::optional<PrivateKey>& key;
  Options options;
  detail::Cluster& cluster;

  /// What each process does, for separate products or for their sum. They refer to this job.
  detail::Cluster::Work product_work() const;
  detail::Cluster::Work sum_work() const;

  AnswerLines products(const RequestLines& batch) const;
  /// Adds the batch's products to the sum, or gives the error line of the first that fails.
  AnswerLines add_to(detail::RunningSum& sum, const RequestLines& batch) const;
};

}  // namespace parcurve::cli
