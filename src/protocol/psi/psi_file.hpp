#pragma once

#include "parcurve/protocol/psi.hpp"
#include "protocol/common/header.hpp"
#include "protocol/common/libcrypto.hpp"

/// The head of every PSI file, and the masked and remasked files: after the head, compressed points and a
/// trailer that shows them to be whole. docs/formats.md has the layouts.
namespace parcurve::detail {

inline constexpr std::size_t psi_digest_size = 16;
inline constexpr std::size_t max_psi_columns = 255;

std::size_t psi_point_size(const Curve& curve);

struct PsiHead {
  /// A file gets the oldest version that can hold its head, so that older releases read all that they can.
  std::uint8_t version() const;
  Bytes bytes(const Curve& curve) const;

  Format stage;
  psi::MaskOptions how;
  /// The tags of the keys that masked and remasked it. The second is zeros unless it is remasked.
  Bytes owner;
  Bytes remasker = Bytes(key_tag_size);
  bool shuffled_by_remasker = false;
};

/// A file whose head has been read. A fault throws std::invalid_argument, starting with any name.
class PsiFile {
 public:
  /// The file must be at one of the stages, and on the curve if one is given.
  PsiFile(const Source& from, std::initializer_list<Format> stages, const Curve* curve, std::string name);

  [[noreturn]] void refuse(const std::string& cause) const {
    throw std::invalid_argument(name_.empty() ? cause : name_ + ": " + cause);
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

  void write(ByteView points);
  /// `input_tag` lets the owner recognise the identifiers again.
  void finish(ByteView input_tag);

 private:
  const Sink& sink_;
  Hasher checksum_{Hash::sha256};
};

/// The points of a masked or remasked file.
class PsiReader {
 public:
  PsiReader(const PsiFile& from, std::size_t size_each);

  /// Up to `count` points, valid until the next call. They are empty at the end, by which time the trailer is
  /// checked.
  ByteView read(std::size_t count);

  const PsiFile& file;
  std::size_t point_size;
  /// Known at the end.
  Bytes input_tag;

 private:
  Hasher checksum_{Hash::sha256};
  Bytes buffer_;
  /// The last bytes read, which may turn out to be the trailer.
  Bytes held_;
};

}  // namespace parcurve::detail
