// Points in each format: whatever decodes must encode to the same bytes.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "parcurve/batch.hpp"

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
  for (const auto& [name, format] : {std::pair{"edwards25519", PointFormat::rfc8032},
                                     {"ristretto255", PointFormat::compressed},
                                     {"secp256k1", PointFormat::x}}) {
    const PointBatch read = PointBatch::decode(Curve::named(name), point, {.format = format});
    if (read.ok() && !std::ranges::equal(read.encode({.format = format})[0].point, point)) std::abort();
  }
  return 0;
}
