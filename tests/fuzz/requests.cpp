// The request lines of `parcurve mul`: how the input is cut into pieces must not matter.
#include <algorithm>
#include <cstdlib>

#include "cli/io/request_reader.hpp"

namespace {

using namespace parcurve;

std::string transcript(ByteView input, std::size_t piece, cli::ScalarField scalars) try {
  const auto source = [&](std::span<std::uint8_t> buffer) {
    const std::size_t count = std::min({piece, buffer.size(), input.size()});
    std::copy_n(input.begin(), count, buffer.begin());
    input = input.subspan(count);
    return count;
  };
  cli::RequestReader reader(source, as_bytes("G"), scalars);
  std::string text;
  for (cli::RequestLines batch; reader.read(batch, piece, [] { return false; });) {
    for (const auto& entry : batch.entries) {
      text += std::to_string(entry.line);
      text += entry.fault.empty() ? to_hex(batch.request(entry).scalar) + to_hex(batch.request(entry).point)
                                  : std::string(entry.fault);
    }
  }
  return text;
} catch (const std::runtime_error& refusal) {
  return refusal.what();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const auto scalars : {cli::ScalarField::hex, cli::ScalarField::decimal}) {
    if (transcript({data, size}, 3, scalars) != transcript({data, size}, size + 1, scalars)) std::abort();
  }
  // Whether scalars look decimal is judged on what has arrived, so here the pieces may matter.
  transcript({data, size}, size + 1, cli::ScalarField::number);
  return 0;
}
