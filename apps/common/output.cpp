#include "common/output.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <random>

#include "common/input.hpp"
#include "parcurve/protocol/keys.hpp"

namespace parcurve::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_held_bytes = std::size_t{16} << 20;
constexpr const char* access_list = "system.posix_acl_access";

fs::path name_beside(const fs::path& target) {
  return target.parent_path() / (".parcurve-" + std::to_string(std::random_device()()));
}

/// A draft that is to replace a file stays private until it gets that file's permissions.
mode_t mode_of_draft(const fs::path& target, Output::Content content) {
  return content == Output::Content::data && access(target.c_str(), F_OK) != 0 ? 0666 : 0600;
}

/// Pipes, terminals and some file systems have nothing to sync.
bool synced(int descriptor) { return fsync(descriptor) == 0 || errno == EINVAL || errno == EROFS; }

}  // namespace

Output::Output(const std::string& path, Content content)
    : name_(name_of_path(path, "standard output")), content_(content) {
  const auto place = is_standard(path) ? Destination{"", true, STDOUT_FILENO} : destination_of(path);
  check(place.has_value());
  struct stat old{};
  if (place->own) {
    take_descriptor(*place->own);
  } else if (place->is_descriptor || (stat(place->path.c_str(), &old) == 0 && !S_ISREG(old.st_mode))) {
    descriptor_ =
        Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC | (place->is_descriptor ? O_APPEND : 0)));
  } else {
    // The kernel refuses some links that were followed by hand, such as a stranger's in /tmp.
    check(stat(path.c_str(), &old) == 0 || errno == ENOENT);
    target_ = place->path;
    require_replaceable();
    // A nameless draft vanishes even if the process is killed, but network file systems have none.
    descriptor_ = Descriptor(
        open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode_of_draft(target_, content)));
    if (!descriptor_.is_open()) descriptor_ = create_named_draft();
  }
  check(descriptor_.is_open());
  try {
    if (must_be_private()) make_private();
  } catch (...) {
    if (!draft_.empty()) unlink(draft_.c_str());
    throw;
  }
}

Output::~Output() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void Output::check(bool succeeded) const {
  if (!succeeded) fail("cannot write " + name_);
}

void Output::take_descriptor(int number) {
  // One that closes on exec was opened by this program, and not handed to it.
  const bool usable = fcntl(number, F_GETFD) == 0 && (fcntl(number, F_GETFL) & O_ACCMODE) != O_RDONLY;
  if (!usable) throw std::runtime_error("cannot write " + name_ + ": it is not open for writing");
  descriptor_ = Descriptor(fcntl(number, F_DUPFD_CLOEXEC, 0));
}

void Output::require_replaceable() const {
  if (content_ == Content::forced_key || access(target_.c_str(), F_OK) != 0) return;
  if (content_ == Content::key) throw std::runtime_error(name_ + " exists; give --force to replace it");
  check(access(target_.c_str(), W_OK) == 0);
  if (access(target_.c_str(), R_OK) == 0 && holds_private_key(Input(target_).source()))
    throw std::runtime_error(name_ +
                             " holds a private key, so it is not replaced; remove it first if you mean to");
}

bool Output::must_be_private() const {
  return is_key() || (content_ == Content::secret && !target_.empty() && access(target_.c_str(), F_OK) != 0);
}

void Output::make_private() const {
  struct stat now{};
  if (fstat(*descriptor_, &now) != 0 || !S_ISREG(now.st_mode)) return;
  fchmod(*descriptor_, 0600);
  if (fstat(*descriptor_, &now) != 0 || (now.st_mode & 077) != 0)
    throw std::runtime_error(
        name_ + " cannot be given mode 0600, so others could read it; write it to another file system");
}

void Output::write(ByteView bytes) {
  if (!holding_) return check(write_waiting(*descriptor_, bytes));
  sink_into(held_)(bytes);
  if (held_.size() < max_held_bytes) return;
  if (!spool_.is_open()) {
    std::string name = fs::temp_directory_path() / "parcurve-XXXXXX";
    spool_ = Descriptor(mkostemp(name.data(), O_CLOEXEC));
    if (spool_.is_open()) unlink(name.c_str());
  }
  if (!spool_.is_open() || !write_waiting(*spool_, held_))
    fail("cannot hold the output in a temporary file; name one with -o");
  held_.clear();
}

void Output::release_held() {
  holding_ = false;
  Bytes piece(spool_.is_open() ? std::size_t{1} << 20 : 0);
  for (off_t done = 0; !piece.empty(); done += std::ssize(piece)) {
    const ssize_t count = pread(*spool_, piece.data(), piece.size(), done);
    check(count >= 0);
    piece.resize(static_cast<std::size_t>(count));
    write(piece);
  }
  write(held_);
}

bool Output::is_terminal() const { return isatty(*descriptor_) != 0; }

Descriptor Output::create_named_draft() {
  const fs::path name = name_beside(target_);
  Descriptor draft(
      open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode_of_draft(target_, content_)));
  check(draft.is_open());
  draft_ = name;
  return draft;
}

const fs::path& Output::named_draft() {
  if (target_.empty()) throw std::invalid_argument(name_ + " is not a regular file, so it cannot be shared");
  if (draft_.empty()) descriptor_ = create_named_draft();
  return draft_;
}

void Output::name_draft() {
  const fs::path name = name_beside(target_);
  const std::string self = "/proc/self/fd/" + std::to_string(*descriptor_);
  if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) {
    draft_ = name;
    return;
  }
  // Without hard links or /proc, only a copy can have a name.
  Descriptor copy = create_named_draft();
  off_t done = 0;
  while (const ssize_t count = sendfile(*copy, *descriptor_, &done, 1 << 30)) check(count > 0);
  descriptor_ = std::move(copy);
}

void Output::take_over_permissions() const {
  struct stat old{};
  if (stat(target_.c_str(), &old) != 0) return;
  const bool same_owner = fchown(*descriptor_, old.st_uid, old.st_gid) == 0;
  const bool same_group = same_owner || fchown(*descriptor_, static_cast<uid_t>(-1), old.st_gid) == 0;
  if (is_key()) return;
  std::string list(XATTR_SIZE_MAX, '\0');
  const ssize_t size = getxattr(target_.c_str(), access_list, list.data(), list.size());
  size > 0 ? fsetxattr(*descriptor_, access_list, list.data(), static_cast<std::size_t>(size), 0)
           : fremovexattr(*descriptor_, access_list);
  mode_t mode = old.st_mode & (same_owner ? 07777 : 0777);
  // Another group gets no more than everyone had.
  if (!same_group) mode &= 0707 | mode << 3;
  fchmod(*descriptor_, mode);
}

/// Fails if a file has appeared meanwhile. File systems offer one of three ways.
void Output::move_without_replacing() const {
  if (renameat2(AT_FDCWD, draft_.c_str(), AT_FDCWD, target_.c_str(), RENAME_NOREPLACE) == 0 ||
      link(draft_.c_str(), target_.c_str()) == 0)
    return;
  check(Descriptor(open(target_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600)).is_open());
  check(rename(draft_.c_str(), target_.c_str()) == 0);
}

void Output::commit() {
  if (holding_) release_held();
  // While a draft has no name, the long part of its sync leaves nothing behind if it is interrupted.
  check(synced(*descriptor_));
  if (target_.empty()) return;
  require_replaceable();
  if (draft_.empty()) name_draft();
  take_over_permissions();
  if (must_be_private()) make_private();
  check(synced(*descriptor_));
  content_ == Content::key ? move_without_replacing() : check(rename(draft_.c_str(), target_.c_str()) == 0);
  const Descriptor directory(open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // A directory that may not be read cannot be synced alone.
  check(directory.is_open() ? synced(*directory) : syncfs(*descriptor_) == 0);
}

void require_apart(const std::string& output, const std::string& input) {
  const auto identity = [](const std::string& path, int standard) {
    struct stat file{};
    const bool found = (is_standard(path) ? fstat(standard, &file) : stat(path.c_str(), &file)) == 0;
    const bool keeps_data = found && (S_ISREG(file.st_mode) || S_ISBLK(file.st_mode));
    return keeps_data ? std::optional(std::pair(file.st_dev, file.st_ino)) : std::nullopt;
  };
  const auto written = identity(output, STDOUT_FILENO);
  if (!written || written != identity(input, STDIN_FILENO)) return;
  throw std::runtime_error("the output is the same file as " + name_of_path(input, "standard input") +
                           ", which this command reads; name another with -o");
}

void write_all(const std::string& path, std::string_view text, Output::Content content) {
  Output output(path, content);
  output.write(text);
  output.commit();
}

}  // namespace parcurve::cli
