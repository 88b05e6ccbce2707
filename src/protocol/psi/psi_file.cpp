#include "protocol/psi/psi_file.hpp"

#include "parcurve/curve/parameters.hpp"
#include "protocol/psi/identifiers/normal_form.hpp"
#include "support/skip.hpp"

namespace parcurve::detail {
namespace {

constexpr std::size_t trailer_size = 2 * psi_digest_size;
constexpr std::uint8_t not_known = 255;
constexpr std::uint8_t last_without_labels = 2;

enum Flag : std::uint8_t {
  shuffled = 1,
  was_trimmed = 2,
  lower_cased = 4,
  normalised = 8,
  reshuffled = 16,
  exact = 32,
  phone = 64,
  old_rules = 128
};

std::uint8_t flags_of(const PsiHead& head) {
  const psi::MaskOptions& how = head.how;
  const int newer = (how.exact ? exact : 0) | (how.phone ? phone : 0) | (how.old_rules ? old_rules : 0);
  return (how.shuffle ? shuffled : 0) | (how.trim ? was_trimmed : 0) | (how.lower_case ? lower_cased : 0) |
         (how.nfc ? normalised : 0) | (head.shuffled_by_remasker ? reshuffled : 0) |
         (head.is_old() ? 0 : newer);
}

/// Version 1 of the masked and remasked files lacks the count of columns.
bool has_columns(const PsiHead& head) { return head.stage == Format::index || head.version > 1; }

}  // namespace

PsiHead PsiHead::of(Format stage, const psi::MaskOptions& how, Bytes owner) {
  PsiHead head{stage, static_cast<std::uint8_t>(stage == Format::index ? 2 : 3), form_of(how),
               std::move(owner)};
  head.how.shuffle = !how.keep_order;
  return head;
}

PsiHead PsiHead::remasked(Bytes by, bool shuffled) const {
  return {Format::remasked,
          is_old() ? last_without_labels : version,
          how,
          owner,
          std::move(by),
          shuffled,
          date_column,
          update};
}

Bytes PsiHead::bytes(const Curve& curve) const {
  std::string formats;
  for (const std::string& format : how.date_format) formats += format + '\0';
  const auto number = [](DoubleWord n) { return big_endian(static_cast<std::uint64_t>(n), 8); };
  const Bytes changes =
      update ? concatenated({number(update->earlier_sum >> 64), number(update->earlier_sum),
                             number(update->removed.size() / psi_digest_size), update->removed})
             : Bytes();
  return concatenated({make_header(stage, curve, version), Bytes(1, flags_of(*this)),
                       big_endian(how.columns, has_columns(*this) ? 1 : 0), owner, remasker,
                       big_endian(date_column.value_or(not_known), is_old() ? 0 : 1),
                       big_endian(formats.size(), is_old() ? 0 : 2), as_bytes(formats), changes});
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
  head = {.stage = stage,
          .version = version,
          .shuffled_by_remasker = has(reshuffled) && stage == Format::remasked};
  head.how = {.shuffle = has(shuffled),
              .trim = has(was_trimmed),
              .lower_case = has(lower_cased),
              .nfc = has(normalised),
              .columns = has_columns(head) ? take(1)[0] : std::size_t{1},
              .exact = has(exact) || head.is_old(),
              .phone = has(phone),
              .keep_order = !has(shuffled) && stage != Format::index,
              .old_rules = has(old_rules) || head.is_old()};
  head.owner = take(key_tag_size);
  head.remasker = take(key_tag_size);
  if (const std::uint8_t column = head.is_old() ? not_known : take(1)[0]; column != not_known)
    head.date_column = column;
  const Bytes formats = take(from_big_endian(take(head.is_old() ? 0 : 2)));
  for (auto start = formats.begin(), end = start; (end = std::find(start, formats.end(), 0)) != formats.end();
       start = end + 1)
    head.how.date_format.emplace_back(start, end);
  if (version == PsiUpdate::version) {
    PsiUpdate& update = head.update.emplace(PsiUpdate{DoubleWord{from_big_endian(take(8))} << 64});
    update.earlier_sum |= from_big_endian(take(8));
    // The count may be false, so memory is taken only as the labels arrive.
    for (std::uint64_t left = from_big_endian(take(8)), some = 0; left != 0; left -= some) {
      some = std::min<std::uint64_t>(left, 4096);
      sink_into(update.removed)(take(some * psi_digest_size));
    }
  }
  const psi::MaskOptions& how = head.how;
  const bool fits_its_form = how.exact || (how.trim && how.lower_case && how.nfc && !how.old_rules);
  const bool fits_its_version = head.update ? how.shuffle && !head.shuffled_by_remasker
                                            : has_columns(head) || !(how.nfc || head.shuffled_by_remasker);
  if (flags != flags_of(head) || !fits_its_form || !fits_its_version || how.columns == 0 ||
      (!formats.empty() && formats.back() != 0))
    throw std::invalid_argument("the file is damaged: its settings are not possible");
}

PsiWriter::PsiWriter(const Sink& sink, const Curve& curve, const PsiHead& head) : sink_(sink) {
  write(head.bytes(curve));
}

void PsiWriter::write(ByteView records) {
  checksum_.add(records);
  sink_(records);
}

void PsiWriter::finish(ByteView owners_note) {
  write(owners_note);
  sink_(ByteView(checksum_.finish()).first(psi_digest_size));
}

PsiReader::PsiReader(const PsiFile& from, std::size_t size_of_a_record, const Source& source)
    : file(from), record_size(size_of_a_record), source_(source), held_(trailer_size) {
  checksum_.add(file.head_bytes);
  if (read_fully(source_, held_) != trailer_size) file.refuse("the file is cut short");
}

void PsiReader::check_ahead(const PsiFile& file, std::size_t record_size, Dispatcher& dispatcher) {
  if (const Source again = reread(file.source)) {
    for (PsiReader ahead(file, record_size, again); !ahead.read(65536 / record_size).empty();)
      dispatcher.advance(0);
  }
}

ByteView PsiReader::read(std::size_t count) {
  if (!owners_note.empty()) return {};
  buffer_.resize(count * record_size + trailer_size);
  std::copy(held_.begin(), held_.end(), buffer_.begin());
  const std::size_t size = read_fully(source_, std::span(buffer_).subspan(trailer_size));
  std::copy_n(&buffer_[size], trailer_size, held_.begin());
  const ByteView records = ByteView(buffer_).first(size);
  checksum_.add(records);
  if (size < count * record_size) {
    owners_note.assign(held_.begin(), held_.begin() + psi_digest_size);
    const Bytes expected = checksum_.add(owners_note).finish();
    if (size % record_size != 0 ||
        !same_bytes(ByteView(expected).first(psi_digest_size), ByteView(held_).last(psi_digest_size))) {
      file.refuse_as_damaged();
    }
  }
  return records;
}

}  // namespace parcurve::detail
