#include "web/methods.hpp"

#include <cmath>

#include "common/timing.hpp"
#include "parcurve/method.hpp"
#include "parcurve/protocol/encrypted_layout.hpp"
#include "parcurve/threads.hpp"

namespace parcurve::web {
namespace {

constexpr int max_elgamal_seconds = 30;
constexpr std::size_t trial_blocks = 32;

}  // namespace

Options public_where_needed(const Curve& curve, Options options) {
  try {
    explain_method(curve, options);
  } catch (const std::invalid_argument&) {
    options.public_scalars = true;
  }
  return options;
}

Options encryption_options(const Curve& curve, const Message& request) {
  return public_where_needed(
      curve,
      {.threads = request.fields.contains("threads") ? request.number("threads", 1, available_threads(0)) : 0,
       .method = {.coordinates = request.text("coordinates"),
                  .algorithm = request.text("algorithm"),
                  .executor = request.text("executor")}});
}

void refuse_slow_elgamal(const PublicKey& key, const Options& options, std::size_t multiplications) {
  // Encrypting a block takes two multiplications.
  const double trials = static_cast<double>(multiplications) / (2 * trial_blocks);
  if (trials <= 1 || resolve_algorithm(key.curve(), options) == "tuned") return;
  // The padding fills the last block.
  const Bytes message(trial_blocks * ElGamalLayout(key.curve()).block_size() - 1);
  const cli::Stopwatch watch;
  encrypt(key, message, Scheme::elgamal, options);
  const double estimate = trials * watch.seconds();
  if (estimate <= max_elgamal_seconds) return;
  throw std::invalid_argument(
      "by this method ElGamal would take about " + std::to_string(std::lround(estimate)) +
      " seconds, and the page's limit is " + std::to_string(max_elgamal_seconds) +
      "; use a shorter message or a faster method, or the parcurve command, which has no limit");
}

}  // namespace parcurve::web
