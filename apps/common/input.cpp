#include "common/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include "parcurve/support/byte_tools.hpp"

namespace parcurve::cli {
namespace {

constexpr int pause_milliseconds = 20;

Descriptor take_standard_input() {
  if ((fcntl(STDIN_FILENO, F_GETFL) & O_ACCMODE) == O_WRONLY) {
    throw std::runtime_error(
        "cannot read standard input: it is closed, or another option has taken it; name a file instead");
  }
  Descriptor copy(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
  if (copy.is_open()) disable_stream(STDIN_FILENO);
  return copy;
}

}  // namespace

Input::Input(const std::string& path) : name_(name_of_path(path, "standard input")) {
  const bool standard = is_standard(path) || destination_of(path).value_or(Destination{}).own == STDIN_FILENO;
  descriptor_ = standard ? take_standard_input() : Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!descriptor_.is_open()) fail("cannot open " + name_);
}

std::size_t Input::read(std::span<std::uint8_t> buffer) {
  const ssize_t count = read_waiting(*descriptor_, buffer);
  if (count < 0) fail("cannot read " + name_);
  return static_cast<std::size_t>(count);
}

Source Input::source() {
  const auto reading = [this](std::span<std::uint8_t> buffer) { return read(buffer); };
  struct stat file{};
  if (fstat(*descriptor_, &file) != 0 || !S_ISREG(file.st_mode)) return reading;
  const off_t start = lseek(*descriptor_, 0, SEEK_CUR);
  return start < 0 ? Source(reading) : source_at(start, file.st_size, true);
}

Source Input::source_at(off_t start, off_t end, bool consumes) {
  const auto place = std::make_shared<off_t>(start);
  const auto read = [this, place, consumes](std::span<std::uint8_t> buffer) {
    const ssize_t count = pread(*descriptor_, buffer.data(), buffer.size(), *place);
    if (count < 0) fail("cannot read " + name_);
    *place += count;
    if (consumes) lseek(*descriptor_, *place, SEEK_SET);
    return static_cast<std::size_t>(count);
  };
  const auto seek = [place, end](std::uint64_t count) {
    count = std::min<std::uint64_t>(count, std::max<off_t>(end - *place, 0));
    *place += static_cast<off_t>(count);
    return count;
  };
  return support::SeekingSource{read, seek, [this, place, end] { return source_at(*place, end, false); }};
}

std::filesystem::path Input::path() const {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(*descriptor_), unknown);
}

bool Input::paused() const {
  pollfd request{*descriptor_, POLLIN, 0};
  return poll(&request, 1, pause_milliseconds) == 0;
}

Bytes read_small_file(const std::string& path) {
  Input input(path);
  Bytes bytes((std::size_t{1} << 20) + 1);
  bytes.resize(support::read_fully(input.source(), bytes));
  return bytes;
}

}  // namespace parcurve::cli
