#pragma once

#include <span>
#include <string>
#include <string_view>

#include "parcurve/support/bytes.hpp"
#include "support/text.hpp"

/// The commands' files. Nothing is buffered here, so no copy of a secret is left behind. An empty path or "-"
/// means the standard stream, and a failure is a std::runtime_error that names the file.
namespace parcurve::cli {

class Input {
 public:
  explicit Input(const std::string& path);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  /// What has arrived, waiting if that is nothing. Zero means the end.
  std::size_t read(std::span<std::uint8_t> buffer);
  Source source() {
    return [this](std::span<std::uint8_t> buffer) { return read(buffer); };
  }
  /// Whether the source has paused, so that a read would wait.
  bool paused() const;

 private:
  std::string name_;
  int descriptor_ = 0;
};

/// A named file appears whole, on commit(), or not at all.
class Output {
 public:
  /// A key is for its owner alone, and replaces a file only if forced. Nothing else ever replaces a private
  /// key.
  enum class Content { data, key, forced_key };

  explicit Output(const std::string& path, Content content = Content::data);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(ByteView bytes);
  void write(std::string_view text) { write(as_bytes(text)); }
  Sink sink() {
    return [this](ByteView bytes) { write(bytes); };
  }
  void commit();
  bool is_terminal() const;

 private:
  void check(bool succeeded) const;

  std::string name_;
  /// Where the draft goes on commit. Empty for a stream or a device, which is written directly.
  std::string target_;
  std::string draft_;
  Content content_;
  int descriptor_ = 1;
};

/// Up to a little over 1 MiB, which is more than any key or signature.
Bytes read_small_file(const std::string& path);

/// Puts the file's name before the message of a std::invalid_argument from reading it.
template <class Read>
auto naming_file(const std::string& path, Read read) try {
  return read();
} catch (const std::invalid_argument& fault) {
  throw std::invalid_argument((path.empty() ? "standard input" : detail::printable(path, 400)) + ": " +
                              fault.what());
}

/// Writes a short result and commits it.
void write_all(const std::string& path, std::string_view text);

}  // namespace parcurve::cli
