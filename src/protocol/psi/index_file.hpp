#pragma once

#include <array>

#include "protocol/psi/work.hpp"

/// A PSI index: a hash table of masked points' digests, in blocks that each have a checksum, so that a query
/// reads and checks only those that it needs. docs/formats.md has the layout.
namespace parcurve::detail {

/// 128 bits that stand for a point.
using Fingerprint = std::array<std::uint8_t, 16>;
using Fingerprints = SecretQueue<Fingerprint>;

/// That by which an index knows a point: the start of its SHA-256.
Fingerprint index_fingerprint(Hasher& sha256, ByteView point);

/// The fingerprints are sorted and distinct.
void write_index(const Sink& sink, const Curve& curve, const PsiHead& head, const Fingerprints& all);

/// It reads only forwards, so a pipe will do, and it serves one call. That call also checks the file's
/// length.
class IndexReader {
 public:
  IndexReader(const PsiFile& file, Dispatcher& dispatcher);

  std::uint64_t rows() const { return rows_; }
  /// Those that the index has. Both lists are sorted and distinct.
  Fingerprints present(const Fingerprints& wanted);
  void check_all();

 private:
  struct Block {
    std::uint64_t number;
    std::uint64_t first_row;
    std::size_t rows;
    std::array<std::uint8_t, psi_digest_size> checksum;
  };

  void move_to(std::uint64_t offset);
  /// Valid until the next call.
  ByteView read(std::uint64_t offset, std::size_t size);
  Block find_block(std::uint64_t number);
  ByteView entries_of(const Block& block);
  void require_end();

  const PsiFile& file_;
  Dispatcher& dispatcher_;
  Hasher hasher_{Hash::sha256};
  Bytes buffer_;
  /// From the end of the head.
  std::uint64_t position_ = 0;
  std::uint64_t rows_ = 0;
  Bytes content_digest_;
  Bytes head_checksum_;
};

}  // namespace parcurve::detail
