// A recipient finds its three payments among ten thousand transactions.
#include "silent_payments.hpp"

#include <iostream>

using namespace example;

int main() try {
  const Curve curve = Curve::named("secp256k1");
  const ScalarBatch scanning_key = ScalarBatch::random(curve, 1);
  const PointBatch spending_key = multiply_generator(ScalarBatch::random(curve, 1));

  // Most transactions pay someone else.
  const ScalarBatch senders = ScalarBatch::random(curve, 10'000);
  const Results sender_keys = multiply_generator(senders).encode();
  std::vector<ByteView> keys(senders.size());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = sender_keys[i].point;
  std::vector<Bytes> outputs(keys.size(), Bytes(32, 0x55));
  const std::vector<std::size_t> paying{7, 4242, 9999};
  for (const std::size_t i : paying) {
    const PointBatch secret = multiply(senders[i], multiply_generator(scanning_key));
    outputs[i] = joined({silent_payments::outputs_for(secret, spending_key)[0].point});
  }

  const auto found = silent_payments::scan(scanning_key, spending_key, keys, outputs);
  for (const std::size_t i : found) std::cout << "transaction " << i << " is ours\n";
  require(found == paying, "the scan is wrong");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
