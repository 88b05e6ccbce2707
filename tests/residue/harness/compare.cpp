// Tells leaks from noise. A word is a leak if it is not public, no run with the other secret left it, and
//   - every run with its own secret did, which addresses, clocks and the outcomes of races do not; or
//   - it is in a row of words that look random, and every run with its own secret left such a row in that
//     region. This is for races that decide which secret value is left.
#include <array>
#include <map>
#include <set>
#include <sstream>

#include "run.hpp"

namespace residue {
namespace {

/// A race would have to follow the secret through twice this many runs to pass for a leak.
constexpr int rounds_to_confirm = 10;
/// Enough for a row of random words where there are no workers to race.
constexpr int rounds_to_confirm_quickly = 3;
constexpr std::size_t least_random_words = 3;
constexpr std::size_t most_lines = 40;

/// A wide value is the same wherever it lies. A digit, flag or mask is common, and only its place tells.
using Key = std::pair<std::uint64_t, std::size_t>;

Key key_of(const Word& word, std::size_t region_hash) {
  const bool narrow = word.value + 0x10000 < 0x20000;
  return {word.value, narrow ? region_hash + word.offset : 0};
}

bool looks_random(std::uint64_t value) {
  int plain_bytes = 0;
  for (int shift = 0; shift < 64; shift += 8) {
    const auto byte = static_cast<std::uint8_t>(value >> shift);
    plain_bytes += byte == 0 || byte == 0xff || byte == paint ? 1 : 0;
  }
  return plain_bytes <= 1;
}

struct Run {
  explicit Run(std::vector<Region> left) : regions(std::move(left)) {
    for (const Region& region : regions) {
      const std::size_t hash = std::hash<std::string>()(region.name);
      for (const Word& word : region.words) keys.push_back(key_of(word, hash));
    }
    std::sort(keys.begin(), keys.end());
  }
  bool has(const Key& key) const { return std::binary_search(keys.begin(), keys.end(), key); }

  std::vector<Region> regions;
  std::vector<Key> keys;
};

struct Leak {
  Kind kind{};
  /// Values by offset.
  std::map<std::uint32_t, std::uint64_t> in_every_run;
  std::map<std::uint32_t, std::uint64_t> in_rows;
  std::set<const Run*> runs_with_rows;
};

/// By the region's name.
using Leaks = std::map<std::string, Leak>;

Leaks search(const std::vector<Run>& own, const std::vector<Run>& other) {
  Leaks found;
  for (const Run& each : own) {
    for (const Region& region : each.regions) {
      const std::size_t hash = std::hash<std::string>()(region.name);
      std::vector<Word> row;
      for (const Word& word : region.words) {
        const auto has_it = [key = key_of(word, hash)](const Run& run) { return run.has(key); };
        if (word.published || std::any_of(other.begin(), other.end(), has_it)) continue;
        Leak& leak = found[region.name];
        leak.kind = region.kind;
        if (std::all_of(own.begin(), own.end(), has_it)) leak.in_every_run.emplace(word.offset, word.value);
        if (!looks_random(word.value)) continue;
        if (!row.empty() && row.back().offset + 8 != word.offset) row.clear();
        row.push_back(word);
        if (row.size() < least_random_words) continue;
        leak.runs_with_rows.insert(&each);
        for (const Word& w : std::span(row).last(least_random_words)) leak.in_rows.emplace(w.offset, w.value);
      }
    }
  }
  for (auto& [name, leak] : found) {
    if (leak.runs_with_rows.size() < own.size()) leak.in_rows.clear();
  }
  std::erase_if(found, [](const auto& entry) {
    return entry.second.in_every_run.empty() && entry.second.in_rows.empty();
  });
  return found;
}

std::string describe(const Leaks& found) {
  std::ostringstream text;
  std::size_t lines = 0;
  for (const auto& [name, leak] : found) {
    if (++lines > most_lines) {
      text << "and " << found.size() - most_lines << " more places\n";
      break;
    }
    auto words = leak.in_every_run;
    words.insert(leak.in_rows.begin(), leak.in_rows.end());
    text << name << ": " << words.size() << " words at "
         << (leak.kind == Kind::heap_block ? "offsets " : "depths ") << words.begin()->first << " to "
         << words.rbegin()->first << ", the first 0x" << std::hex << words.begin()->second << std::dec
         << '\n';
  }
  return text.str();
}

int rounds_needed(const Run& sample, const Leaks& found) {
  const auto is_worker = [](const Region& region) { return region.kind == Kind::other_stack; };
  const auto has_row = [](const auto& entry) { return !entry.second.in_rows.empty(); };
  return std::none_of(sample.regions.begin(), sample.regions.end(), is_worker) &&
                 std::any_of(found.begin(), found.end(), has_row)
             ? rounds_to_confirm_quickly
             : rounds_to_confirm;
}

}  // namespace

std::string leaks(const Scenario& scenario) {
  std::array<std::vector<Run>, 2> runs;
  for (int round = 0;;) {
    for (const int which : {0, 1}) runs[which].emplace_back(run(scenario, which, round));
    Leaks found = search(runs[0], runs[1]);
    found.merge(search(runs[1], runs[0]));
    if (found.empty() || ++round >= rounds_needed(runs[0][0], found)) return describe(found);
  }
}

}  // namespace residue
