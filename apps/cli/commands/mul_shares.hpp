#pragma once

#include "cli/io/answer_lines.hpp"
#include "cli/io/request_reader.hpp"
#include "cli/workers.hpp"
#include "parcurve/requests.hpp"

/// How `mul` shares its requests among the workers, and gathers their answers.
namespace parcurve::cli {

/// With a key, its scalar serves every request.
struct MulJob {
  const Curve& curve;
  const std::optional<PrivateKey>& key;
  Options options;
  Workers& workers;

  /// What each process does, for separate products or for their sum. They refer to this job.
  Workers::Work product_work() const;
  Workers::Work sum_work() const;

  AnswerLines products(const RequestLines& batch) const;
  /// Adds the batch's products to the sum, or gives the error line of the first that fails.
  AnswerLines add_to(RunningSum& sum, const RequestLines& batch) const;
};

}  // namespace parcurve::cli
