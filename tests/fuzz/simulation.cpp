// The request lines of a generated design's `simulate`: each gets at most one answer.
#include <sstream>

#include "support/echo_model.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  std::istringstream in(text);
  std::ostringstream out, log;
  parcurve::test::EchoModel model;
  simulation::serve(model, parcurve::test::EchoModel::design, in, out, log);
  if (std::ranges::count(out.str(), '\n') >
      1 + std::ranges::count(text, '\n') + std::ranges::count(text, '\r'))
    std::abort();
  return 0;
}
