// Pedersen commitments v G + r H hide their values, and yet add up: an auditor checks a total without seeing
// its parts.
#include <iostream>

#include "support.hpp"

using namespace example;

int main() try {
  const Curve curve = Curve::named("ristretto255");
  // Nobody knows H's logarithm, since it is a hash.
  const PreparedPoint h(PointBatch::hash(curve, as_bytes("parcurve-example-pedersen"), as_bytes("H")));
  const auto commit = [&](const ScalarBatch& values, const ScalarBatch& blinds) {
    return add(multiply_generator(values), multiply(blinds, h));
  };
  // Numbers are little-endian on this curve.
  const auto number = [&](std::uint8_t low, std::uint8_t high) {
    return ScalarBatch::reduce(curve, Bytes{low, high});
  };

  // The values 1 to 200, whose total is 20,100.
  std::vector<Bytes> amounts;
  for (std::uint8_t amount = 1; amount <= 200; ++amount) amounts.push_back({amount});
  const ScalarBatch blinds = ScalarBatch::random(curve, amounts.size());
  const PointBatch commitments = commit(ScalarBatch::reduce(curve, amounts), blinds);

  // The owner opens only the sum. A batch of one pairs with every item, so these are plain sums.
  const ScalarBatch one = number(1, 0);
  const ScalarBatch total_blind = sum_of_products(one, blinds);
  const PointBatch total = sum_of_products(one, commitments, {.public_scalars = true});
  require(equal(total, commit(number(20'100 % 256, 20'100 / 256), total_blind))[0],
          "the true total is refused");
  require(!equal(total, commit(number(0, 80), total_blind))[0], "a false total is accepted");
  std::cout << "200 commitments add up to 20100: " << to_hex(total.encode()[0].point) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
