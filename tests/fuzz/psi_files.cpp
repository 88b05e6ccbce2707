// PSI files, after a valid header: each is read to its end or refused.
#include "parcurve/protocol/psi.hpp"
#include "protocol/psi/psi_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  using namespace parcurve;
  static const PrivateKey key(Curve::named("brainpoolP160r1"), Bytes{7});
  const Bytes file = detail::concatenated({make_header(detail::Format::masked, key.curve()), {data, size}});
  psi::remask(key, source_of(file), [](ByteView /*bytes*/) {}, {.threads = 1});
  return 0;
} catch (const std::invalid_argument&) {
  return 0;
}
