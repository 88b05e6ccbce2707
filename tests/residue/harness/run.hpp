#pragma once

#include <cstdint>
#include <vector>

#include "residue.hpp"

namespace residue {

inline constexpr std::uint8_t paint = 0xa5;
inline constexpr std::uint64_t painted_word = 0x0101010101010101 * std::uint64_t{paint};

/// An aligned word that is neither zero nor paint.
struct Word {
  std::uint64_t value;
  /// In bytes: down from the top of a stack, or up from the start of a block.
  std::uint32_t offset;
  bool published;
};

enum class Kind { caller_stack, other_stack, heap_block };

/// A stack or a heap block. Its name is the same in every run.
struct Region {
  std::string name;
  Kind kind;
  /// In order of offset.
  std::vector<Word> words;
};

/// Runs the scenario in a child process with secret 0 or 1. Each round has other addresses.
std::vector<Region> run(const Scenario& scenario, int which_secret, int round);

}  // namespace residue
