// CSV text and PSI files: each is read to its end or refused.
#include <cstdlib>

#include "cli/io/identifier_reader.hpp"
#include "parcurve/protocol/psi.hpp"
#include "protocol/psi/psi_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parcurve;
  static const PrivateKey key(Curve::named("brainpoolP160r1"), Bytes{7});
  const Bytes table = detail::concatenated({as_bytes("n,id\n"), {data, size}});
  const Bytes file = detail::concatenated({make_header(detail::Format::masked, key.curve()), {data, size}});
  try {
    cli::IdentifierReader reader(source_of(table), {.column = "id"}, [](const std::string& /*warning*/) {});
    while (const auto identifier = reader.next()) {
      if (identifier->size() >= reader.row().size()) std::abort();
    }
  } catch (const std::runtime_error&) {
    // A refusal is a right answer.
  }
  try {
    psi::remask(key, source_of(file), [](ByteView /*bytes*/) {}, {.threads = 1});
  } catch (const std::invalid_argument&) {
    return 0;
  }
  return 0;
}
