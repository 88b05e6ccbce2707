// The request lines of `parcurve mul`: how the input is cut into pieces must not matter.
#include <algorithm>
#include <cstdlib>

#include "cli/io/request_reader.hpp"

namespace {

using namespace parcurve;

std::string transcript(ByteView input, std::size_t piece) try {
  const auto source = [&](std::span<std::uint8_t> buffer) {
    const std::size_t count = std::min({piece, buffer.size(), input.size()});
    std::copy_n(input.begin(), count, buffer.begin());
    input = input.subspan(count);
    return count;
  };
  cli::RequestReader reader(source, as_bytes("G"));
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
  if (transcript({data, size}, 3) != transcript({data, size}, size + 1)) std::abort();
  return 0;
}
