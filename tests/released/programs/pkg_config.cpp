// What pkg-config's flags must bring in: the library, its compiled kernels, GMP, libcrypto and OpenMP.
#include <parcurve/field/lane_field.hpp>
#include <parcurve/protocol/ecdsa.hpp>

#include "check.hpp"
#include "vectors.hpp"

using namespace parcurve;
using namespace released;

namespace {

void library() {
  const PrivateKey key(Curve::named("P-256"), from_hex(hex::key));
  CHECK(to_hex(sign(key, as_bytes("sample"))).ends_with(hex::s));
}

void kernels() {
  const LaneField<256> f(mpz_class(hex::p, 16));
  CHECK(f.to_integer(f.sqr(f.from_integer(-3))) == 9);
}

}  // namespace

int main() { return run({library, kernels}); }
