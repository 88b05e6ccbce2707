// The lines of `verify-batch`: how the input is cut into pieces must not matter, and no scheme accepts a line
// of it.
#include <algorithm>
#include <cstdlib>

#include "cli/io/signature_reader.hpp"
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/protocol/ecdsa.hpp"

namespace {

using namespace parcurve;

std::string transcript(ByteView input, std::size_t piece) try {
  const auto source = [&](std::span<std::uint8_t> buffer) {
    const std::size_t count = std::min({piece, buffer.size(), input.size()});
    std::copy_n(input.begin(), count, buffer.begin());
    input = input.subspan(count);
    return count;
  };
  cli::SignatureReader reader(
      source, cli::SignatureReader::Fields::key_message_signature, [](const auto& /*note*/) {}, 1000);
  std::string text;
  for (cli::RequestLines batch; reader.read(batch, piece, [] { return false; });) {
    for (const auto& entry : batch.entries) {
      text += std::to_string(entry.line) + std::string(entry.fault);
      if (!entry.fault.empty()) continue;
      const ByteView key = batch.field(entry, 0);
      const ByteView message = batch.field(entry, 1);
      const ByteView signature = batch.field(entry, 2);
      text += to_hex(key) + ' ' + to_hex(message) + ' ' + to_hex(signature);
      if (piece != 3) continue;
      if (bip340::verify(key, message, signature)[0] || ed25519::verify(key, message, signature)[0])
        std::abort();
      ecdsa::recover(Curve::named("secp256k1"), key, signature);
    }
  }
  return text;
} catch (const std::runtime_error& refusal) {
  return refusal.what();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (transcript({data, size}, 3) != transcript({data, size}, size + 4)) std::abort();
  return 0;
}
