// Key files: a key that is accepted survives being written and read again, and -o would not replace a private
// one.
#include <array>
#include <cstdlib>

#include "parcurve/protocol/keys.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parcurve;
  const ByteView file(data, size);
  const std::array passwords{Bytes{'x'}};
  for (const bool is_private : {false, true}) {
    std::string pem;
    try {
      pem = (is_private ? PrivateKey::read_with_any(file, passwords).public_key() : PublicKey::read(file))
                .to_pem();
    } catch (const std::invalid_argument&) {
      continue;
    }
    if (PublicKey::read(as_bytes(pem)).to_pem() != pem) std::abort();
    if (is_private && !holds_private_key(source_of(file))) std::abort();
  }
  return 0;
}
