#include "protocol/common/curve_identity.hpp"
#include "protocol/psi/index_file.hpp"
#include "protocol/psi/psi_pair.hpp"

namespace parcurve {

psi::FileInfo psi::inspect(const Source& source, const std::optional<Curve>& curve, const Options& options) {
  using namespace detail;
  Dispatcher in_this_process;
  Dispatcher& dispatcher = options.dispatcher != nullptr ? *options.dispatcher : in_this_process;
  const PsiFile file(source, {Format::masked, Format::remasked, Format::index}, curve ? &*curve : nullptr,
                     "");
  const PsiHead& head = file.head;
  psi::FileInfo info{.version = head.version,
                     .stage = head.stage == Format::masked ? psi::Stage::masked : psi::Stage::remasked,
                     .curve = curve ? curve : curve_with_tag(file.curve_tag),
                     .how = head.how,
                     .shuffled_by_remasker = head.shuffled_by_remasker,
                     .masked_by = head.owner,
                     .remasked_by = head.stage == Format::remasked ? head.remasker : Bytes()};
  if (head.update) info.removed = head.update->removed.size() / psi_digest_size;
  if (head.stage == Format::index) {
    IndexReader index(file, dispatcher);
    index.read_all(nullptr);
    info.stage = psi::Stage::index;
    info.rows = index.layout().rows;
  } else if (info.curve) {
    PsiReader::check_ahead(file, head.record_size(*info.curve), dispatcher);
    PsiReader reader(file, head.record_size(*info.curve));
    info.rows = 0;
    map_points(
        {*info.curve, nullptr, options}, PsiOperation::validate, false, reader,
        [&](ByteView records, ByteView /*answers*/) { *info.rows += records.size() / reader.record_size; });
  } else {
    // Where one point ends is not known, so only the checksum can be checked.
    for (PsiReader bytes(file, 1); !bytes.read(65536).empty();) dispatcher.advance(0);
  }
  return info;
}

}  // namespace parcurve
