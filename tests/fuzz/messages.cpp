// Encrypted files and channel frames, after a valid header: the authenticated kinds never open.
#include <cstdlib>

#include "parcurve/protocol/encryption.hpp"
#include "protocol/channel/session.hpp"
#include "protocol/common/header.hpp"
#include "protocol/encryption/schemes.hpp"

namespace {

template <class Open>
bool opens(Open open) try {
  open();
  return true;
} catch (const std::invalid_argument&) {
  return false;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parcurve;
  using namespace parcurve::detail;
  static const PrivateKey key(Curve::named("brainpoolP160r1"), Bytes{7});
  const ByteView input(data, size);
  opens([&] {
    decrypt(key, concatenated({make_header(Format::elgamal, key.curve()), key_tag(key.public_key()), input}),
            Scheme::elgamal);
  });
  opens(
      [&] { Hello::read(concatenated({make_header(Format::channel, key.curve(), 2), input}), key.curve()); });
  if (opens([&] { Session(Bytes{1}, Bytes{2}, Bytes{3}).acknowledged(input); }) ||
      opens([&] { decrypt(key, input); }) ||
      opens([&] { decrypt(key, concatenated({make_header(Format::hpke, key.curve()), input})); }) ||
      opens([&] { Session(Bytes{1}, Bytes{2}, Bytes{3}).open(input); })) {
    std::abort();
  }
  return 0;
}
