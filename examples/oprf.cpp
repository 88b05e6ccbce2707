// An oblivious pseudorandom function. Its optional argument is a JSON file of RFC 9497's test vectors.
#include "oprf.hpp"

#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

using namespace example;

namespace {

/// What would cross the network.
std::vector<Bytes> sent(const Results& results) {
  std::vector<Bytes> points;
  points.reserve(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) points.push_back(joined({results[i].point}));
  return points;
}

void check_vectors(const char* path) {
  const auto bytes = [](const nlohmann::json& hex) { return from_hex(hex.get<std::string>()); };
  for (const auto& suite : nlohmann::json::parse(std::ifstream(path))) {
    const auto name = suite["identifier"].get<std::string>();
    if (suite["mode"] != 0 || (name != "P256-SHA256" && name != "ristretto255-SHA512")) continue;
    const Oprf oprf(name);
    const ScalarBatch key = oprf.derive_key(bytes(suite["seed"]), bytes(suite["keyInfo"]));
    require(key.encode(0) == bytes(suite["skSm"]), "the key is wrong");
    for (const auto& vector : suite["vectors"]) {
      const Bytes input = bytes(vector["Input"]);
      const ScalarBatch blind = ScalarBatch::decode(oprf.curve, bytes(vector["Blind"]));
      const auto request = sent(oprf.blind(input, blind));
      const auto answer = sent(oprf.evaluate(key, request));
      require(request[0] == bytes(vector["BlindedElement"]) &&
                  answer[0] == bytes(vector["EvaluationElement"]) &&
                  oprf.finalize(input, blind, answer)[0] == bytes(vector["Output"]),
              "a vector is wrong");
    }
    std::cout << name << ": " << suite["vectors"].size() << " vectors agree\n";
  }
}

}  // namespace

int main(int argc, char** argv) try {
  for (const char* suite : {"P256-SHA256", "ristretto255-SHA512"}) {
    const Oprf oprf(suite);
    const ScalarBatch key = ScalarBatch::random(oprf.curve, 1);
    const std::vector inputs{as_bytes("apple"), as_bytes("pear"), as_bytes("apple")};
    const ScalarBatch blinds = ScalarBatch::random(oprf.curve, inputs.size());

    const auto requests = sent(oprf.blind(inputs, blinds));
    const auto outputs = oprf.finalize(inputs, blinds, sent(oprf.evaluate(key, requests)));

    // The server could not tell that two inputs were equal, and yet their outputs are.
    require(requests[0] != requests[2] && outputs[0] == outputs[2] && outputs[0] != outputs[1],
            "the outputs are wrong");
    std::cout << suite << ": apple is " << to_hex(outputs[0]) << '\n';
  }
  if (argc > 1) check_vectors(argv[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
