// SEC 1 points: whatever decodes must encode to the same bytes.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "parcurve/curve.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parcurve;
  static const std::array curves{Curve::named("brainpoolP160r1"), Curve::named("P-224")};
  const ByteView point(data, size);
  for (const Curve& curve : curves) {
    PointCoordinates decoded;
    try {
      decoded = curve.decode(point);
    } catch (const RequestError&) {
      continue;
    }
    Bytes again = curve.encode(decoded, point[0] >= 4 ? PointFormat::uncompressed : PointFormat::compressed);
    if (point[0] > 4) again[0] = 6 | (again.back() & 1);  // A hybrid point.
    if (!std::equal(again.begin(), again.end(), point.begin(), point.end())) std::abort();
  }
  return 0;
}
