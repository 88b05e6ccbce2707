// Pedersen commitments v G + r H hide their values, and yet add up: an auditor checks a total without seeing
// its parts.
#include <iostream>
#include <numeric>

#include "support.hpp"

using namespace example;

int main() try {
  const Curve curve = Curve::named("ristretto255");
  // Nobody knows H's logarithm, since it is a hash.
  const PreparedPoint h(PointBatch::hash(curve, as_bytes("parcurve-example-pedersen"), as_bytes("H")));
  const auto commit = [&](const ScalarBatch& values, const ScalarBatch& blinds) {
    return multiply_generator(values) + blinds * h;
  };

  std::vector<std::int64_t> amounts(200);
  std::iota(amounts.begin(), amounts.end(), 1);
  const ScalarBatch blinds = ScalarBatch::random(curve, amounts.size());
  const PointBatch commitments = commit(ScalarBatch::of(curve, amounts), blinds);

  // The owner gives away only the sum of the blinds, which leaves the total times G.
  const PointBatch total = sum(commitments);
  const SmallLog opened = small_log_vartime(total - sum(blinds) * h, 1'000'000)[0];
  require(opened.status == Status::ok && opened.value == 20'100, "the total is wrong");
  require(small_log_vartime(total - blinds[0] * h, 1'000'000)[0].status == Status::no_small_log,
          "a false blind opens the total");
  std::cout << "200 commitments add up to " << opened.value << ": " << to_hex(total.encode()[0].point)
            << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
