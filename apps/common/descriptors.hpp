#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "parcurve/support/bytes.hpp"

/// What the commands' input, output and messages share. An empty path or "-" means a standard stream, and a
/// failure is a std::runtime_error that names the file.
namespace parcurve::cli {

/// Closes what it holds. Below zero it holds nothing.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int operator*() const { return number_; }
  bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

/// Throws the std::system_error of errno.
[[noreturn]] void fail(const std::string& what);

/// Makes a standard stream one that cannot be used, but whose number no file can take.
void disable_stream(int number);
/// Does that for each that is closed. A program calls it before it opens anything.
void disable_closed_streams();

inline bool is_standard(const std::string& path) { return path.empty() || path == "-"; }
/// For a message.
std::string name_of_path(const std::string& path, const char* standard);

/// Where a path's symbolic links lead, whether or not a file is there.
struct Destination {
  std::filesystem::path path;
  /// It is some process's entry in /proc for an open file, as /dev/stderr and /dev/fd/3 are.
  bool is_descriptor = false;
  /// The number, if the process is this one.
  std::optional<int> own{};
};
/// Nothing, with errno set, if its directory cannot be reached.
std::optional<Destination> destination_of(const std::string& path);

/// These wait on a non-blocking descriptor as on any other. They fail as read(2) and write(2) do.
ssize_t read_waiting(int descriptor, std::span<std::uint8_t> buffer);
bool write_waiting(int descriptor, ByteView bytes);

/// A line on standard error, after the program's name.
void report(const std::string& message);
inline void warn(const std::string& message) { report("warning: " + message); }

}  // namespace parcurve::cli
