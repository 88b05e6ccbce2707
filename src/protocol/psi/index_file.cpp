#include "protocol/psi/index_file.hpp"

#include "parcurve/support/words.hpp"
#include "support/skip.hpp"

namespace parcurve::detail {
namespace {

/// A fingerprint's first 40 bits choose its block, and the other 88 are its entry there. With 256 entries to
/// a block on average, a stranger matches one with a chance of 2^-80, whatever the index's size.
constexpr std::size_t selector_size = 5;
constexpr std::size_t entry_size = sizeof(Fingerprint) - selector_size;
constexpr std::uint64_t mean_block_rows = 256;
constexpr std::uint64_t max_rows = std::uint64_t{1} << 40;

/// After the head: the rows, the content's digest and the head's checksum.
constexpr std::size_t summary_size = 8 + 2 * psi_digest_size;
/// In the directory: a block's first row, its rows and its checksum.
constexpr std::size_t place_size = 8 + 2;
constexpr std::size_t record_size = place_size + psi_digest_size;

std::uint64_t blocks_for(std::uint64_t rows) { return rows / mean_block_rows + 1; }
std::uint64_t record_offset(std::uint64_t block) { return summary_size + block * record_size; }
std::uint64_t entry_offset(std::uint64_t row, std::uint64_t rows) {
  return record_offset(blocks_for(rows)) + row * entry_size;
}

/// Sorted fingerprints have their blocks in order.
std::uint64_t block_of(const Fingerprint& fingerprint, std::uint64_t rows) {
  const DoubleWord selector = from_big_endian(ByteView(fingerprint).first(selector_size));
  return static_cast<std::uint64_t>(selector * blocks_for(rows) >> (8 * selector_size));
}

ByteView entry_of(const Fingerprint& fingerprint) { return ByteView(fingerprint).last(entry_size); }

Bytes short_digest(Hasher& hasher) {
  Bytes digest = hasher.finish();
  digest.resize(psi_digest_size);
  return digest;
}

/// The head's checksum covers the content's digest, so a block of another index does not pass for this one's.
Bytes block_checksum(Hasher& hasher, ByteView head_checksum, std::uint64_t number, std::uint64_t first_row,
                     ByteView entries) {
  return short_digest(
      hasher.add(head_checksum).add(big_endian(number, 8)).add(big_endian(first_row, 8)).add(entries));
}

/// Calls visit(number, first_row, entries).
template <class Visit>
void for_each_block(const Fingerprints& all, Visit visit) {
  Bytes entries;
  for (std::uint64_t number = 0, row = 0; number < blocks_for(all.size()); ++number) {
    const std::uint64_t first_row = row;
    for (entries.clear(); row < all.size() && block_of(all[row], all.size()) == number; ++row)
      entries.insert(entries.end(), all[row].begin() + selector_size, all[row].end());
    visit(number, first_row, ByteView(entries));
  }
}

bool holds(ByteView entries, ByteView entry) {
  for (; !entries.empty(); entries = entries.subspan(entry_size)) {
    if (std::memcmp(entries.data(), entry.data(), entry_size) == 0) return true;
  }
  return false;
}

}  // namespace

Fingerprint index_fingerprint(Hasher& sha256, ByteView point) {
  std::array<Fingerprint, 2> digest{};
  sha256.add(point).finish(reinterpret_cast<std::uint8_t*>(&digest));
  return digest[0];
}

void write_index(const Sink& sink, const Curve& curve, const PsiHead& head, const Fingerprints& all) {
  Hasher hasher(Hash::sha256);
  for_each_block(all, [&](std::uint64_t, std::uint64_t, ByteView entries) { hasher.add(entries); });
  const Bytes start = concatenated({head.bytes(curve), big_endian(all.size(), 8), short_digest(hasher)});
  const Bytes head_checksum = short_digest(hasher.add(start));
  sink(concatenated({start, head_checksum}));
  for_each_block(all, [&](std::uint64_t number, std::uint64_t first_row, ByteView entries) {
    sink(concatenated({big_endian(first_row, 8), big_endian(entries.size() / entry_size, 2),
                       block_checksum(hasher, head_checksum, number, first_row, entries)}));
  });
  for_each_block(all, [&](std::uint64_t, std::uint64_t, ByteView entries) { sink(entries); });
}

IndexReader::IndexReader(const PsiFile& file, Dispatcher& dispatcher) : file_(file), dispatcher_(dispatcher) {
  const ByteView summary = read(0, summary_size);
  const ByteView checked = summary.first(8 + psi_digest_size);
  rows_ = from_big_endian(summary.first(8));
  content_digest_ = concatenated({checked.last(psi_digest_size)});
  head_checksum_ = short_digest(hasher_.add(file.head_bytes).add(checked));
  if (!same_bytes(head_checksum_, summary.last(psi_digest_size)) || rows_ > max_rows)
    file.refuse_as_damaged();
  const std::uint64_t rest = entry_offset(rows_, rows_) - position_;
  if (const Source again = reread(file.source); again && skip(again, rest) != rest) file.refuse_as_damaged();
}

void IndexReader::move_to(std::uint64_t offset) {
  if (offset < position_ || skip(file_.source, offset - position_) != offset - position_)
    file_.refuse_as_damaged();
  position_ = offset;
}

ByteView IndexReader::read(std::uint64_t offset, std::size_t size) {
  dispatcher_.advance(0);
  move_to(offset);
  buffer_.resize(size);
  if (read_fully(file_.source, buffer_) != size) file_.refuse_as_damaged();
  position_ += size;
  return buffer_;
}

IndexReader::Block IndexReader::find_block(std::uint64_t number) {
  const ByteView record = read(record_offset(number), record_size);
  Block block{number, from_big_endian(record.first(8)), from_big_endian(record.subspan(8, 2)), {}};
  std::ranges::copy(record.subspan(place_size), block.checksum.begin());
  if (block.first_row > rows_ || block.rows > rows_ - block.first_row) file_.refuse_as_damaged();
  return block;
}

ByteView IndexReader::entries_of(const Block& block) {
  const ByteView entries = read(entry_offset(block.first_row, rows_), block.rows * entry_size);
  if (!same_bytes(block_checksum(hasher_, head_checksum_, block.number, block.first_row, entries),
                  block.checksum))
    file_.refuse_as_damaged();
  return entries;
}

void IndexReader::require_end() {
  move_to(entry_offset(rows_, rows_));
  if (skip(file_.source, 1) != 0) file_.refuse("the file is damaged: it is longer than its head says");
}

Fingerprints IndexReader::present(const Fingerprints& wanted) {
  SecretVector<Block> blocks;
  for (const Fingerprint& fingerprint : wanted) {
    const std::uint64_t number = block_of(fingerprint, rows_);
    if (blocks.empty() || blocks.back().number != number) blocks.push_back(find_block(number));
  }
  Fingerprints found;
  auto next = wanted.begin();
  for (const Block& block : blocks) {
    const ByteView entries = entries_of(block);
    for (; next != wanted.end() && block_of(*next, rows_) == block.number; ++next) {
      if (holds(entries, entry_of(*next))) found.push_back(*next);
    }
  }
  require_end();
  return found;
}

void IndexReader::check_all() {
  std::vector<Block> blocks;
  while (blocks.size() < blocks_for(rows_)) blocks.push_back(find_block(blocks.size()));
  Hasher content(Hash::sha256);
  std::uint64_t rows = 0;
  for (const Block& block : blocks) {
    content.add(entries_of(block));
    rows += block.rows;
  }
  // Blocks cannot overlap, so with this many rows they leave no gap.
  if (rows != rows_ || !same_bytes(short_digest(content), content_digest_)) file_.refuse_as_damaged();
  require_end();
}

}  // namespace parcurve::detail
