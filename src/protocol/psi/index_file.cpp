#include "protocol/psi/index_file.hpp"

#include "parcurve/support/words.hpp"
#include "support/skip.hpp"

namespace parcurve::detail {
namespace {

/// With 256 entries to a group on average, a stranger matches one with a chance of 2^-80, whatever the size
/// of a new index.
constexpr std::size_t selector_size = 5;
constexpr std::size_t entry_size = sizeof(Fingerprint) - selector_size;
constexpr std::uint64_t mean_block_rows = 256;
constexpr std::uint64_t max_rows = std::uint64_t{1} << 40;

/// After the head: the rows, the groups if they were kept, the content's digest and the head's checksum.
constexpr std::size_t summary_size = 8 + 2 * psi_digest_size;
/// In the directory: a block's first row, its rows and its checksum.
constexpr std::size_t place_size = 8 + 2;
constexpr std::size_t record_size = place_size + psi_digest_size;

/// The first 40 bits, scaled to so many places.
std::uint64_t place_among(std::uint64_t places, ByteView bytes) {
  const DoubleWord selector = from_big_endian(bytes.first(selector_size));
  return static_cast<std::uint64_t>(selector * places >> (8 * selector_size));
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
void for_each_block(const IndexLayout& layout, const Fingerprints& all, Visit visit) {
  Bytes entries;
  for (std::uint64_t number = 0, row = 0; number < layout.blocks(); ++number) {
    const std::uint64_t first_row = row;
    for (entries.clear(); row < all.size() && layout.block_of(all[row]) == number; ++row)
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

IndexLayout::IndexLayout(std::uint64_t row_count, std::uint64_t kept_groups)
    : rows(row_count),
      groups(kept_groups != 0 ? kept_groups : rows / mean_block_rows + 1),
      blocks_in_a_group(rows / mean_block_rows / groups + 1) {}

std::uint64_t IndexLayout::block_of(const Fingerprint& fingerprint) const {
  return place_among(groups, fingerprint) * blocks_in_a_group +
         place_among(blocks_in_a_group, entry_of(fingerprint));
}

Fingerprint IndexLayout::as_stored(const Fingerprint& fingerprint) const {
  return stored_in(block_of(fingerprint), entry_of(fingerprint));
}

Fingerprint IndexLayout::stored_in(std::uint64_t block, ByteView entry) const {
  const DoubleWord scaled = DoubleWord{block / blocks_in_a_group} << (8 * selector_size);
  const auto selector = static_cast<std::uint64_t>((scaled + groups - 1) / groups);
  Fingerprint fingerprint;
  for (std::size_t i = 0; i < selector_size; ++i)
    fingerprint[i] = static_cast<std::uint8_t>(selector >> (8 * (selector_size - 1 - i)));
  std::copy_n(entry.begin(), entry_size, &fingerprint[selector_size]);
  return fingerprint;
}

void write_index(const Sink& sink, const Curve& curve, const PsiHead& head, const Fingerprints& all,
                 std::uint64_t kept_groups) {
  const IndexLayout layout(all.size(), kept_groups);
  Hasher hasher(Hash::sha256);
  for_each_block(layout, all, [&](std::uint64_t, std::uint64_t, ByteView entries) { hasher.add(entries); });
  const Bytes start = concatenated({head.bytes(curve), big_endian(all.size(), 8),
                                    big_endian(kept_groups, kept_groups != 0 ? 8 : 0), short_digest(hasher)});
  const Bytes head_checksum = short_digest(hasher.add(start));
  sink(concatenated({start, head_checksum}));
  for_each_block(layout, all, [&](std::uint64_t number, std::uint64_t first_row, ByteView entries) {
    sink(concatenated({big_endian(first_row, 8), big_endian(entries.size() / entry_size, 2),
                       block_checksum(hasher, head_checksum, number, first_row, entries)}));
  });
  for_each_block(layout, all, [&](std::uint64_t, std::uint64_t, ByteView entries) { sink(entries); });
}

IndexReader::IndexReader(const PsiFile& file, Dispatcher& dispatcher)
    : file_(file),
      dispatcher_(dispatcher),
      summary_size_(summary_size + (file.head.version == IndexLayout::changed_version ? 8 : 0)) {
  const ByteView summary = read(0, summary_size_);
  const ByteView checked = summary.first(summary_size_ - psi_digest_size);
  const std::uint64_t rows = from_big_endian(summary.first(8));
  const std::uint64_t kept_groups = from_big_endian(summary.subspan(8, summary_size_ - summary_size));
  content_digest_ = concatenated({checked.last(psi_digest_size)});
  head_checksum_ = short_digest(hasher_.add(file.head_bytes).add(checked));
  if (!same_bytes(head_checksum_, summary.last(psi_digest_size)) || std::max(rows, kept_groups) > max_rows)
    file.refuse_as_damaged();
  layout_ = {rows, kept_groups};
  const std::uint64_t rest = entry_offset(rows) - position_;
  if (const Source again = reread(file.source); again && skip(again, rest) != rest) file.refuse_as_damaged();
}

std::uint64_t IndexReader::record_offset(std::uint64_t block) const {
  return summary_size_ + block * record_size;
}

std::uint64_t IndexReader::entry_offset(std::uint64_t row) const {
  return record_offset(layout_.blocks()) + row * entry_size;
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
  if (block.first_row > layout_.rows || block.rows > layout_.rows - block.first_row)
    file_.refuse_as_damaged();
  return block;
}

ByteView IndexReader::entries_of(const Block& block) {
  const ByteView entries = read(entry_offset(block.first_row), block.rows * entry_size);
  if (!same_bytes(block_checksum(hasher_, head_checksum_, block.number, block.first_row, entries),
                  block.checksum))
    file_.refuse_as_damaged();
  return entries;
}

void IndexReader::require_end() {
  move_to(entry_offset(layout_.rows));
  if (skip(file_.source, 1) != 0) file_.refuse("the file is damaged: it is longer than its head says");
}

void IndexReader::find(Fingerprints& wanted, const std::function<void(const Fingerprint&)>& found) {
  const auto by_block = [&](const Fingerprint& a, const Fingerprint& b) {
    return std::pair(layout_.block_of(a), rank_of(a)) < std::pair(layout_.block_of(b), rank_of(b));
  };
  // Where a group is one block, that order is the fingerprints' own.
  layout_.blocks_in_a_group == 1 ? sort_distinct(dispatcher_, wanted)
                                 : sort_distinct(dispatcher_, wanted, by_block);
  SecretVector<Block> blocks;
  for (const Fingerprint& fingerprint : wanted) {
    const std::uint64_t number = layout_.block_of(fingerprint);
    if (blocks.empty() || blocks.back().number != number) blocks.push_back(find_block(number));
  }
  auto next = wanted.begin();
  for (const Block& block : blocks) {
    const ByteView entries = entries_of(block);
    for (; next != wanted.end() && layout_.block_of(*next) == block.number; ++next) {
      if (holds(entries, entry_of(*next))) found(*next);
    }
  }
  require_end();
}

void IndexReader::read_all(Fingerprints* stored) {
  std::vector<Block> blocks;
  while (blocks.size() < layout_.blocks()) blocks.push_back(find_block(blocks.size()));
  Hasher content(Hash::sha256);
  std::uint64_t rows = 0;
  for (const Block& block : blocks) {
    ByteView entries = entries_of(block);
    content.add(entries);
    for (; stored != nullptr && !entries.empty(); entries = entries.subspan(entry_size))
      stored->push_back(layout_.stored_in(block.number, entries));
    rows += block.rows;
  }
  // Blocks cannot overlap, so with this many rows they leave no gap.
  if (rows != layout_.rows || !same_bytes(short_digest(content), content_digest_)) file_.refuse_as_damaged();
  require_end();
}

}  // namespace parcurve::detail
