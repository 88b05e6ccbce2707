#pragma once

#include "common/descriptors.hpp"

namespace parcurve::cli {

/// Nothing is buffered here, so no copy of a secret is left behind. Standard input can be taken only once,
/// since a second reader would find it empty.
class Input {
 public:
  explicit Input(const std::string& path);

  /// What has arrived, waiting if that is nothing. Zero means the end.
  std::size_t read(std::span<std::uint8_t> buffer);
  /// For a regular file, it is a SeekingSource. Take it once.
  Source source();
  /// Where the file is, even if it came as standard input. It is empty if that is not known.
  std::filesystem::path path() const;
  /// Whether the source has paused, so that a read would wait.
  bool paused() const;

 private:
  /// One that consumes moves the descriptor on, so that the next command does not get the same input.
  Source source_at(off_t start, off_t end, bool consumes);

  std::string name_;
  Descriptor descriptor_;
};

/// Up to a little over 1 MiB, which is more than any key or signature.
Bytes read_small_file(const std::string& path);

/// Puts the file's name before the message of a std::invalid_argument from reading it.
template <class Read>
auto naming_file(const std::string& path, Read read) try {
  return read();
} catch (const std::invalid_argument& fault) {
  throw std::invalid_argument(name_of_path(path, "standard input") + ": " + fault.what());
}

}  // namespace parcurve::cli
