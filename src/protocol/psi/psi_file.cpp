#include "protocol/psi/psi_file.hpp"

#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail {
namespace {

constexpr std::size_t trailer_size = 2 * psi_digest_size;

}  // namespace

std::size_t psi_point_size(const Curve& curve) {
  return curve.field_size() + (curve.parameters().rfc9496 ? 0 : 1);
}

PsiWriter::PsiWriter(const Sink& sink, Format stage, const Curve& curve, const PsiHead& head) : sink_(sink) {
  write(concatenated({make_header(stage, curve), Bytes(1, head.flags), head.owner, head.remasker}));
}

void PsiWriter::write(ByteView points) {
  checksum_.add(points);
  sink_(points);
}

void PsiWriter::finish(ByteView input_tag) {
  write(input_tag);
  sink_(ByteView(checksum_.finish()).first(psi_digest_size));
}

PsiReader::PsiReader(const Source& source, Format stage, const Curve& curve, std::string name)
    : point_size(psi_point_size(curve)), source_(source), name_(std::move(name)) {
  try {
    Bytes header(header_size);
    header.resize(read_fully(source, header));
    check_header(header, {stage}, curve);
    head = {read_exactly(source, 1)[0], read_exactly(source, key_tag_size),
            read_exactly(source, key_tag_size)};
    checksum_.add(concatenated({header, Bytes(1, head.flags), head.owner, head.remasker}));
    held_ = read_exactly(source, trailer_size);
  } catch (const std::invalid_argument& fault) {
    refuse(fault.what());
  }
}

ByteView PsiReader::read(std::size_t count) {
  if (!input_tag.empty()) return {};
  buffer_.resize(count * point_size + trailer_size);
  std::copy(held_.begin(), held_.end(), buffer_.begin());
  const std::size_t size = read_fully(source_, std::span(buffer_).subspan(trailer_size));
  std::copy_n(&buffer_[size], trailer_size, held_.begin());
  const ByteView points = ByteView(buffer_).first(size);
  checksum_.add(points);
  if (size < count * point_size) {
    input_tag.assign(held_.begin(), held_.begin() + psi_digest_size);
    const Bytes expected = checksum_.add(input_tag).finish();
    if (size % point_size != 0 ||
        !same_bytes(ByteView(expected).first(psi_digest_size), ByteView(held_).last(psi_digest_size))) {
      refuse("the file is cut short or damaged");
    }
  }
  return points;
}

}  // namespace parcurve::detail
