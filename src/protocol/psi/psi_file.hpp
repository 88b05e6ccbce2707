#pragma once

#include "parcurve/dispatcher.hpp"
#include "parcurve/protocol/psi.hpp"
#include "parcurve/support/option_names.hpp"
#include "parcurve/support/words.hpp"
#include "protocol/common/header.hpp"
#include "protocol/common/libcrypto.hpp"

/// The head of every PSI file, and the masked and remasked files: after the head, records and a trailer that
/// shows them to be whole. A *record* is a label, if the file has those, and a compressed point.
/// docs/formats.md has the layouts.
namespace parcurve::detail {

inline constexpr std::size_t psi_digest_size = 16;
inline constexpr std::size_t max_psi_columns = 255;

/// What an update says of the files before it.
struct PsiUpdate {
  static constexpr std::uint8_t version = 4;

  /// The sum of their records' labels, less those that they remove.
  DoubleWord earlier_sum = 0;
  /// The labels of the identifiers that are gone, back to back.
  Bytes removed{};
};

struct PsiHead {
  /// The head of a new file that stands on its own.
  static PsiHead of(Format stage, const psi::MaskOptions& how, Bytes owner);
  /// The head after remasking. A file of release 0.1.0 has no labels for its owner to match by, so it gets
  /// the newest version that has none.
  PsiHead remasked(Bytes by, bool shuffled) const;

  /// Whether release 0.1.0 masked it.
  bool is_old() const { return version < (stage == Format::index ? 2 : 3); }
  std::size_t label_size() const {
    return is_old() || stage == Format::index || shuffled_by_remasker ? 0 : psi_digest_size;
  }
  std::size_t record_size(const Curve& curve) const { return label_size() + curve.point_size(); }
  Bytes bytes(const Curve& curve) const;

  Format stage;
  std::uint8_t version;
  psi::MaskOptions how;
  /// The tags of the scalars that masked and remasked it. The second is zeros unless it is remasked.
  Bytes owner;
  Bytes remasker = Bytes(key_tag_size);
  bool shuffled_by_remasker = false;
  /// As IdentifierDigests gives it.
  std::optional<std::uint8_t> date_column{};
  std::optional<PsiUpdate> update{};
};

/// A file whose head has been read. A fault throws std::invalid_argument, starting with any name.
class PsiFile {
 public:
  /// The file must be at one of the stages, and on the curve if one is given.
  PsiFile(const Source& from, std::initializer_list<Format> stages, const Curve* curve, std::string name);

  [[noreturn]] void refuse(const std::string& cause) const {
    throw OptionError(name_.empty() ? cause : name_ + ": " + cause);
  }
  [[noreturn]] void refuse_as_damaged() const { refuse("the file is cut short or damaged"); }

  const Source& source;
  PsiHead head;
  Bytes curve_tag;
  /// All that has been read.
  Bytes head_bytes;

 private:
  void read_head(std::initializer_list<Format> stages, const Curve* curve);

  std::string name_;
};

class PsiWriter {
 public:
  PsiWriter(const Sink& sink, const Curve& curve, const PsiHead& head);

  void write(ByteView records);
  /// Only the owner can read the note.
  void finish(ByteView owners_note);

 private:
  const Sink& sink_;
  Hasher checksum_{Hash::sha256};
};

/// The records of a masked or remasked file.
class PsiReader {
 public:
  PsiReader(const PsiFile& from, std::size_t size_of_a_record)
      : PsiReader(from, size_of_a_record, from.source) {}
  /// If the file can be read twice, this checks all of it, so that no work is spent on a damaged one. It must
  /// come before any reader.
  static void check_ahead(const PsiFile& file, std::size_t record_size, Dispatcher& dispatcher);

  /// Up to `count` records, valid until the next call. They are empty at the end, by which time the trailer
  /// is checked.
  ByteView read(std::size_t count);

  const PsiFile& file;
  std::size_t record_size;
  /// Known at the end.
  Bytes owners_note;

 private:
  PsiReader(const PsiFile& from, std::size_t size_of_a_record, const Source& source);

  const Source& source_;
  Hasher checksum_{Hash::sha256};
  Bytes buffer_;
  /// The last bytes read, which may turn out to be the trailer.
  Bytes held_;
};

}  // namespace parcurve::detail
