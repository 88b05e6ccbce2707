#pragma once

#include "protocol/common/header.hpp"
#include "protocol/common/libcrypto.hpp"

/// A PSI file: a head, compressed points, and a trailer that shows it to be whole. docs/formats.md has the
/// layout.
namespace parcurve::detail {

inline constexpr std::size_t psi_digest_size = 16;

std::size_t psi_point_size(const Curve& curve);

struct PsiHead {
  enum Flag : std::uint8_t { shuffled = 1, trimmed = 2, lower_cased = 4 };

  std::uint8_t flags;
  /// The tags of the keys that masked and remasked it. The second is zeros in a masked file.
  Bytes owner;
  Bytes remasker;
};

class PsiWriter {
 public:
  PsiWriter(const Sink& sink, Format stage, const Curve& curve, const PsiHead& head);

  void write(ByteView points);
  /// `input_tag` lets the owner recognise the identifiers again.
  void finish(ByteView input_tag);

 private:
  const Sink& sink_;
  Hasher checksum_{Hash::sha256};
};

/// Throws std::invalid_argument, starting with `name`, for a file of another kind or curve, or one that is
/// damaged.
class PsiReader {
 public:
  PsiReader(const Source& source, Format stage, const Curve& curve, std::string name);

  /// Up to `count` points, valid until the next call. They are empty at the end, by which time the trailer is
  /// checked.
  ByteView read(std::size_t count);
  [[noreturn]] void refuse(const std::string& cause) const {
    throw std::invalid_argument(name_ + ": " + cause);
  }

  PsiHead head;
  std::size_t point_size;
  /// Known at the end.
  Bytes input_tag;

 private:
  const Source& source_;
  std::string name_;
  Hasher checksum_{Hash::sha256};
  Bytes buffer_;
  /// The last bytes read, which may turn out to be the trailer.
  Bytes held_;
};

}  // namespace parcurve::detail
