// Signature files: one that is accepted is written back as the same bytes, and does not verify.
#include <algorithm>
#include <cstdlib>

#include "protocol/signatures/signature.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parcurve;
  static const PrivateKey signer(Curve::named("brainpoolP160r1"), Bytes{7});
  const ByteView file(data, size);
  if (verify(signer.public_key(), as_bytes("never signed"), file)) std::abort();
  for (const SignatureFormat stated : {SignatureFormat::der, SignatureFormat::raw}) {
    if (!explain_malformed(signer.public_key(), file, {.signature_format = stated}).empty()) continue;
    const std::size_t each = signer.curve().scalar_size();
    if (!std::ranges::equal(detail::Signature::read(file, stated, each).value().write(stated, each), file))
      std::abort();
  }
  return 0;
}
