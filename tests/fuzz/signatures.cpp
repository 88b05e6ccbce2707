// Signature files: one that is accepted is written back as the same bytes, and does not verify.
#include <algorithm>
#include <cstdlib>

#include "cli/options/signature_options.hpp"
#include "parcurve/protocol/ecdsa.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parcurve;
  static const PrivateKey signer(Curve::named("brainpoolP160r1"), Bytes{7});
  const ByteView file(data, size);
  if (verify(signer.public_key(), as_bytes("never signed"), file)) std::abort();
  for (const char* format : {"der", "raw"}) {
    const cli::SignatureOptions options{.format = format};
    Bytes der;
    try {
      der = options.read(file, signer.curve());
    } catch (const std::invalid_argument&) {
      continue;
    }
    if (!std::ranges::equal(options.write(der, signer.curve()), file)) std::abort();
  }
  return 0;
}
