#include "cli/io/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <random>
#include <system_error>

#include "parcurve/protocol/keys.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::cli {
namespace {

constexpr std::size_t longest_path_shown = 400;
constexpr off_t largest_key_looked_for = 64 << 10;
constexpr int pause_milliseconds = 20;

bool is_standard(const std::string& path) { return path.empty() || path == "-"; }

bool holds_private_key(const std::string& path) {
  if (access(path.c_str(), R_OK) != 0) return false;
  const Bytes file = read_small_file(path);
  try {
    PrivateKey::read(file);
    return true;
  } catch (const std::invalid_argument&) {
    return as_text(file).find("PRIVATE KEY-----") != std::string_view::npos;
  }
}

[[noreturn]] void fail(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace

Input::Input(const std::string& path)
    : name_(is_standard(path) ? "standard input" : detail::printable(path, longest_path_shown)) {
  if (!is_standard(path)) descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) fail("cannot open " + name_);
}

Input::~Input() {
  if (descriptor_ != STDIN_FILENO) close(descriptor_);
}

std::size_t Input::read(std::span<std::uint8_t> buffer) {
  const ssize_t count = TEMP_FAILURE_RETRY(::read(descriptor_, buffer.data(), buffer.size()));
  if (count < 0) fail("cannot read " + name_);
  return static_cast<std::size_t>(count);
}

bool Input::paused() const {
  pollfd request{descriptor_, POLLIN, 0};
  return poll(&request, 1, pause_milliseconds) == 0;
}

Bytes read_small_file(const std::string& path) {
  Input input(path);
  Bytes bytes((std::size_t{1} << 20) + 1);
  bytes.resize(detail::read_fully(input.source(), bytes));
  return bytes;
}

Output::Output(const std::string& path, Content content)
    : name_(is_standard(path) ? "standard output" : detail::printable(path, longest_path_shown)),
      content_(content) {
  struct stat old {};
  if (is_standard(path) || path == "/dev/stdout") {
    if (content != Content::data && fstat(descriptor_, &old) == 0 && S_ISREG(old.st_mode))
      fchmod(descriptor_, 0600);
    return;
  }
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    check(descriptor_ >= 0);
    return;
  }
  if (exists && content == Content::key)
    throw std::runtime_error(name_ + " exists; give --force to replace it");
  if (exists && content == Content::data) {
    check(access(path.c_str(), W_OK) == 0);
    if (old.st_size < largest_key_looked_for && holds_private_key(path))
      throw std::runtime_error(name_ + " holds a private key, so it is not replaced");
  }
  const auto target = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  const mode_t mode = content != Content::data ? 0600 : exists ? old.st_mode & 0777 : 0666;
  target_ = target;
  draft_ = target.parent_path() / (".parcurve-" + std::to_string(std::random_device()()));
  // A nameless draft vanishes even if the process is killed, but network file systems have none.
  descriptor_ = open(target.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (descriptor_ < 0) descriptor_ = open(draft_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
  check(descriptor_ >= 0);
}

Output::~Output() {
  if (descriptor_ != STDOUT_FILENO) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void Output::check(bool succeeded) const {
  if (!succeeded) fail("cannot write " + name_);
}

void Output::write(ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(descriptor_, bytes.data(), bytes.size()));
    check(count >= 0);
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

bool Output::is_terminal() const { return isatty(descriptor_) != 0; }

void Output::commit() {
  if (target_.empty()) return;
  // Closing a copy reports the write errors that a network file system holds back until then.
  check(close(dup(descriptor_)) == 0);
  const std::string self = "/proc/self/fd/" + std::to_string(descriptor_);
  check(access(draft_.c_str(), F_OK) == 0 ||
        linkat(AT_FDCWD, self.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0);
  if (content_ != Content::data) check(fsync(descriptor_) == 0);
  // Unlike a rename, a link fails if a file has appeared meanwhile.
  check((content_ == Content::key ? link(draft_.c_str(), target_.c_str())
                                  : rename(draft_.c_str(), target_.c_str())) == 0);
}

void write_all(const std::string& path, std::string_view text) {
  Output output(path);
  output.write(text);
  output.commit();
}

}  // namespace parcurve::cli
