// Verifies Schnorr signatures one by one and as a batch. Its optional argument is BIP-340's CSV of test
// vectors.
#include "bip340.hpp"

#include <fstream>
#include <iostream>
#include <sstream>

using namespace example;
using bip340::Signed;

namespace {

/// A random k for which k G has an even y, and the x of that.
std::pair<ScalarBatch, Bytes> even_pair(const Curve& curve) {
  const ScalarBatch k = ScalarBatch::random(curve, 1);
  const Results point = multiply_generator(k).encode();
  return {point[0].point[0] == 2 ? k : negate(k), joined({point[0].point.subspan(1)})};
}

Signed signed_by_a_new_key(const std::string& message) {
  const Curve curve = Curve::named("secp256k1");
  const auto [d, p] = even_pair(curve);
  const auto [k, r] = even_pair(curve);
  const ScalarBatch e = ScalarBatch::reduce(curve, TaggedHash("BIP0340/challenge")(r, p, as_bytes(message)));
  return {p, joined({as_bytes(message)}), joined({r, add(k, multiply(e, d)).encode(0)})};
}

/// Each vector also goes into a batch of good signatures.
void check_vectors(const char* path, std::vector<Signed> batch) {
  std::ifstream file(path);
  std::string line;
  require(!std::getline(file, line).fail(), "cannot read the vectors");
  std::size_t count = 0;
  for (; std::getline(file, line); ++count) {
    std::istringstream row(line);
    std::array<std::string, 7> field;
    for (std::string& text : field) std::getline(row, text, ',');
    batch.back() = {from_hex(field[2]), from_hex(field[4]), from_hex(field[5])};
    const bool valid = field[6] == "TRUE";
    require(bip340::verify_each({&batch.back(), 1})[0] == valid && bip340::verify_all(batch) == valid,
            "vector " + field[0] + " is wrong");
  }
  std::cout << count << " vectors agree\n";
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<Signed> batch(200);
  for (std::size_t i = 0; i < batch.size(); ++i)
    batch[i] = signed_by_a_new_key("payment " + std::to_string(i));
  require(bip340::verify_all(batch), "a good batch fails");
  if (argc > 1) check_vectors(argv[1], batch);

  // When a batch fails, the slower call finds the culprit.
  batch[42].message[0] ^= 1;
  require(!bip340::verify_all(batch), "a bad batch passes");
  const std::vector<bool> verdicts = bip340::verify_each(batch);
  require(!verdicts[42] && std::count(verdicts.begin(), verdicts.end(), false) == 1,
          "the culprit is not found");
  std::cout << "of 200 signatures, number 42 is forged\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
