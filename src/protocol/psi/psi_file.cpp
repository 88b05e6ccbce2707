#include "protocol/psi/psi_file.hpp"

#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail {
namespace {

constexpr std::size_t trailer_size = 2 * psi_digest_size;

enum Flag : std::uint8_t { shuffled = 1, trimmed = 2, lower_cased = 4, normalised = 8, reshuffled = 16 };

std::uint8_t flags_of(const PsiHead& head) {
  return (head.how.shuffle ? shuffled : 0) | (head.how.trim ? trimmed : 0) |
         (head.how.lower_case ? lower_cased : 0) | (head.how.nfc ? normalised : 0) |
         (head.shuffled_by_remasker ? reshuffled : 0);
}

/// Version 1 of the masked and remasked files lacks the count of columns.
bool has_columns(Format stage, std::uint8_t version) { return stage == Format::index || version > 1; }

}  // namespace

std::size_t psi_point_size(const Curve& curve) {
  return curve.field_size() + (curve.parameters().rfc9496 ? 0 : 1);
}

std::uint8_t PsiHead::version() const {
  return stage != Format::index && (how.nfc || how.columns != 1 || shuffled_by_remasker) ? 2 : 1;
}

Bytes PsiHead::bytes(const Curve& curve) const {
  return concatenated({make_header(stage, curve, version()), Bytes(1, flags_of(*this)),
                       big_endian(how.columns, has_columns(stage, version()) ? 1 : 0), owner, remasker});
}

PsiFile::PsiFile(const Source& from, std::initializer_list<Format> stages, const Curve* curve,
                 std::string name)
    : source(from), name_(std::move(name)) {
  try {
    read_head(stages, curve);
  } catch (const std::invalid_argument& fault) {
    refuse(fault.what());
  }
}

void PsiFile::read_head(std::initializer_list<Format> stages, const Curve* curve) {
  head_bytes.resize(header_size);
  head_bytes.resize(read_fully(source, head_bytes));
  if (curve != nullptr) check_header(head_bytes, stages, *curve);
  const auto [stage, version, tag] = read_header(head_bytes, stages);
  curve_tag.assign(tag.begin(), tag.end());
  const auto take = [&](std::size_t size) {
    Bytes bytes = read_exactly(source, size);
    head_bytes.insert(head_bytes.end(), bytes.begin(), bytes.end());
    return bytes;
  };
  const std::uint8_t flags = take(1)[0];
  const auto has = [&](Flag flag) { return (flags & flag) != 0; };
  const std::size_t columns = has_columns(stage, version) ? take(1)[0] : 1;
  head = {stage,
          {has(shuffled), has(trimmed), has(lower_cased), has(normalised), columns},
          take(key_tag_size),
          take(key_tag_size),
          has(reshuffled) && stage == Format::remasked};
  if (flags != flags_of(head) || version != head.version() || columns == 0)
    throw std::invalid_argument("the file is damaged: its settings are not possible");
}

PsiWriter::PsiWriter(const Sink& sink, const Curve& curve, const PsiHead& head) : sink_(sink) {
  write(head.bytes(curve));
}

void PsiWriter::write(ByteView points) {
  checksum_.add(points);
  sink_(points);
}

void PsiWriter::finish(ByteView input_tag) {
  write(input_tag);
  sink_(ByteView(checksum_.finish()).first(psi_digest_size));
}

PsiReader::PsiReader(const PsiFile& from, std::size_t size_each)
    : file(from), point_size(size_each), held_(trailer_size) {
  checksum_.add(file.head_bytes);
  if (read_fully(file.source, held_) != trailer_size) file.refuse("the file is cut short");
}

ByteView PsiReader::read(std::size_t count) {
  if (!input_tag.empty()) return {};
  buffer_.resize(count * point_size + trailer_size);
  std::copy(held_.begin(), held_.end(), buffer_.begin());
  const std::size_t size = read_fully(file.source, std::span(buffer_).subspan(trailer_size));
  std::copy_n(&buffer_[size], trailer_size, held_.begin());
  const ByteView points = ByteView(buffer_).first(size);
  checksum_.add(points);
  if (size < count * point_size) {
    input_tag.assign(held_.begin(), held_.begin() + psi_digest_size);
    const Bytes expected = checksum_.add(input_tag).finish();
    if (size % point_size != 0 ||
        !same_bytes(ByteView(expected).first(psi_digest_size), ByteView(held_).last(psi_digest_size))) {
      file.refuse_as_damaged();
    }
  }
  return points;
}

}  // namespace parcurve::detail
