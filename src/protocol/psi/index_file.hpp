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

/// Which block holds a fingerprint. Its first 40 bits choose a *group*, and only the other 88 are stored, as
/// its *entry*. In a new index each group is a block. A changed one must keep its groups, since those bits
/// are lost, so it splits each by the entries' own first bits as it grows.
struct IndexLayout {
  static constexpr std::uint8_t changed_version = 3;

  /// `kept_groups` is zero for a new index.
  IndexLayout(std::uint64_t row_count, std::uint64_t kept_groups);

  std::uint64_t blocks() const { return groups * blocks_in_a_group; }
  std::uint64_t block_of(const Fingerprint& fingerprint) const;
  /// The least fingerprint that the index cannot tell from this one. Those sort in the order of their blocks.
  Fingerprint as_stored(const Fingerprint& fingerprint) const;
  Fingerprint stored_in(std::uint64_t block, ByteView entry) const;

  std::uint64_t rows;
  std::uint64_t groups;
  std::uint64_t blocks_in_a_group;
};

/// The fingerprints are sorted and distinct. With `kept_groups`, they are as stored, and the head has the
/// version of a changed index.
void write_index(const Sink& sink, const Curve& curve, const PsiHead& head, const Fingerprints& all,
                 std::uint64_t kept_groups = 0);

/// It reads only forwards, so a pipe will do, and it serves one call. That call also checks the file's
/// length.
class IndexReader {
 public:
  IndexReader(const PsiFile& file, Dispatcher& dispatcher);

  const IndexLayout& layout() const { return layout_; }
  /// Tells `found` of those that the index has. It sorts the list, and drops its repeats.
  void find(Fingerprints& wanted, const std::function<void(const Fingerprint&)>& found);
  /// Checks all of it. `stored`, unless it is null, gets the fingerprints.
  void read_all(Fingerprints* stored);

 private:
  struct Block {
    std::uint64_t number;
    std::uint64_t first_row;
    std::size_t rows;
    std::array<std::uint8_t, psi_digest_size> checksum;
  };

  std::uint64_t record_offset(std::uint64_t block) const;
  std::uint64_t entry_offset(std::uint64_t row) const;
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
  std::size_t summary_size_;
  IndexLayout layout_{0, 0};
  Bytes content_digest_;
  Bytes head_checksum_;
};

}  // namespace parcurve::detail
