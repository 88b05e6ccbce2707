#include "common/descriptors.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <charconv>
#include <system_error>

#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

namespace fs = std::filesystem;

/// The kernel's own limit.
constexpr int max_links = 40;

template <class Transfer>
ssize_t waiting(int descriptor, short event, Transfer transfer) {
  for (;;) {
    const ssize_t count = transfer();
    if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
    pollfd request{descriptor, event, 0};
    poll(&request, 1, -1);
  }
}

Destination entry_in_proc(const fs::path& entry) {
  std::error_code error;
  const std::string name = entry.filename();
  int number = 0;
  const bool own = entry.string().starts_with((fs::canonical("/proc/self", error) / "").string()) &&
                   std::from_chars(name.data(), name.data() + name.size(), number).ec == std::errc();
  return {entry, true, own ? std::optional(number) : std::nullopt};
}

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

void fail(const std::string& what) { throw std::system_error(errno, std::generic_category(), what); }

void disable_stream(int number) {
  const int unusable = open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  if (unusable == number) return;
  const Descriptor spare(unusable);
  if (dup2(unusable, number) < 0) fail("cannot open /dev/null");
}

void disable_closed_streams() {
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(number, F_GETFD) < 0) disable_stream(number);
  }
}

std::string name_of_path(const std::string& path, const char* standard) {
  return is_standard(path) ? standard : support::printable(path, 400);
}

std::optional<Destination> destination_of(const std::string& path) {
  fs::path place = path;
  std::error_code error;
  for (int links = 0; links <= max_links; ++links) {
    const fs::path directory = fs::canonical(place.has_parent_path() ? place.parent_path() : ".", error);
    if (error) break;
    place = directory / place.filename();
    if (directory.string().starts_with("/proc/") && directory.filename() == "fd") return entry_in_proc(place);
    const fs::path next = fs::read_symlink(place, error);
    if (error) return Destination{place};
    place = directory / next;
  }
  errno = error ? error.value() : ELOOP;
  return std::nullopt;
}

ssize_t read_waiting(int descriptor, std::span<std::uint8_t> buffer) {
  return waiting(descriptor, POLLIN, [&] { return read(descriptor, buffer.data(), buffer.size()); });
}

bool write_waiting(int descriptor, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        waiting(descriptor, POLLOUT, [&] { return write(descriptor, bytes.data(), bytes.size()); });
    if (count < 0) return false;
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return true;
}

void report(const std::string& message) {
  // On a terminal, it takes the place of a line of progress.
  const std::string start = isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "";
  write_waiting(STDERR_FILENO, as_bytes(start + program_invocation_short_name + ": " + message + '\n'));
}

}  // namespace parcurve::cli
