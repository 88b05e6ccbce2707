// PSI files after a valid header: each is read to its end or refused. The first byte picks
// the kind of file.
#include <cstdlib>

#include "protocol/psi/index_file.hpp"

namespace {

using namespace parcurve;
using detail::Format;

/// No fuzzer finds a checksum, so the input changes an index that is whole: a query is then right or refused.
void query_a_changed_index(const Curve& curve, ByteView changes) {
  detail::Fingerprints all;
  for (int i = 0; i < 600; ++i)
    all.push_back({static_cast<std::uint8_t>(i / 3), 0, 0, 0, 0, static_cast<std::uint8_t>(i % 3)});
  Bytes index;
  write_index(sink_into(index), curve, detail::PsiHead::of(Format::index, {}, Bytes(8)), all);
  for (std::size_t i = 0; i + 2 < changes.size(); i += 3)
    index[detail::from_big_endian(changes.subspan(i, 2)) % index.size()] ^= changes[i + 2];
  const Source source = source_of(index);
  const detail::PsiFile file(source, {Format::index}, &curve, "");
  Dispatcher alone;
  const detail::Fingerprints wanted{all[1], all[599]};
  detail::Fingerprints asked = wanted;
  detail::Fingerprints found;
  detail::IndexReader(file, alone).find(asked, [&](const auto& one) { found.push_back(one); });
  if (found != wanted) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  if (size == 0) return 0;
  static const PrivateKey key(Curve::named("brainpoolP160r1"), Bytes{7});
  const ByteView input(data + 1, size - 1);
  const auto file = [&](Format format, std::uint8_t version) {
    return detail::concatenated({make_header(format, key.curve(), version), input});
  };
  const int kind = data[0] % 8;
  if (kind < 3)
    psi::remask(key, source_of(file(Format::masked, kind + 1)), [](ByteView /*bytes*/) {}, {.threads = 1});
  const std::uint8_t older = data[0] >> 7;
  if (kind == 3) psi::inspect(source_of(file(Format::remasked, 3 - older)), key.curve(), {.threads = 1});
  if (kind == 4) psi::inspect(source_of(file(Format::index, 2 - older)), key.curve(), {.threads = 1});
  if (kind == 6) psi::inspect(source_of(file(Format::masked, 4)), key.curve(), {.threads = 1});
  if (kind == 7) psi::inspect(source_of(file(Format::index, 3)), key.curve(), {.threads = 1});
  if (kind == 5) query_a_changed_index(key.curve(), input);
  return 0;
} catch (const std::invalid_argument&) {
  return 0;
}
