// Signature files: one that is accepted is written back as the same bytes, and does not verify.
#include <algorithm>
#include <cstdlib>

#include "cli/options/signature_options.hpp"
#include "protocol/signatures/signature.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parcurve;
  static const PrivateKey signer(Curve::named("brainpoolP160r1"), Bytes{7});
  const ByteView file(data, size);
  if (verify(signer.public_key(), as_bytes("never signed"), file)) std::abort();
  for (const char* format : {"der", "raw"}) {
    const cli::SignatureArguments arguments{.format = format};
    try {
      arguments.require_well_formed(file, signer.curve());
    } catch (const std::invalid_argument&) {
      continue;
    }
    const SignatureFormat stated = arguments.options().signature_format;
    const std::size_t each = signer.curve().scalar_size();
    if (!std::ranges::equal(detail::Signature::read(file, stated, each).value().write(stated, each), file))
      std::abort();
  }
  return 0;
}
