#include "batch/access.hpp"
#include "protocol/signatures/verifying.hpp"

parcurve::PointBatch parcurve::ecdsa::recover(const Curve& curve, ByteStrings digests, ByteStrings signatures,
                                              const Checks& how, const Options& options) {
  return detail::BatchAccess::make(curve.weierstrass(),
                                   detail::recover_keys(curve, digests, signatures, how, options));
}
