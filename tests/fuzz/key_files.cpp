// Key files and signatures: a key that is accepted survives being written and read again.
#include <cstdlib>

#include "parcurve/protocol/ecdsa.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parcurve;
  static const PrivateKey signer(Curve::named("brainpoolP160r1"), Bytes{7});
  if (verify(signer.public_key(), as_bytes("never signed"), {data, size})) std::abort();
  for (const bool is_private : {false, true}) {
    std::string pem;
    try {
      pem =
          (is_private ? PrivateKey::read({data, size}).public_key() : PublicKey::read({data, size})).to_pem();
    } catch (const std::invalid_argument&) {
      continue;
    }
    if (PublicKey::read(as_bytes(pem)).to_pem() != pem) std::abort();
  }
  return 0;
}
