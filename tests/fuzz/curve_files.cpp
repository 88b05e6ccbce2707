// Curve files: one that is accepted has a generator that decodes.
#include <cstdlib>

#include "parcurve/curve.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parcurve;
  try {
    const Curve curve = Curve::from_json(as_text({data, size}));
    if (curve.decode(curve.generator()).x.empty()) std::abort();
  } catch (const RequestError&) {
    std::abort();
  } catch (const std::invalid_argument&) {
    return 0;
  }
  return 0;
}
