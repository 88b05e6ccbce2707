#include "backend/gpu/driver/kernel_cache.hpp"

#include <fcntl.h>
#include <openssl/sha.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>

#include "parcurve/support/byte_tools.hpp"
#include "parcurve/support/hex.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::detail::gpu {
namespace {

namespace fs = std::filesystem;

/// It has the format's version. A file's name ends so, and a draft's has six more characters.
constexpr std::string_view cache_suffix = ".kernel1";

std::array<std::uint8_t, 32> sha256_of(ByteView bytes) {
  std::array<std::uint8_t, 32> digest{};
  if (SHA256(bytes.data(), bytes.size(), digest.data()) == nullptr)
    throw std::runtime_error("libcrypto has no SHA-256");
  return digest;
}

/// Whether it is of this type, and only this user can change it.
bool is_private(const struct stat& facts, mode_t type) {
  return (facts.st_mode & S_IFMT) == type && facts.st_uid == geteuid() &&
         (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

/// Empty unless the file is private. The test is of the file that was opened, so it cannot be swapped after.
Bytes read_private(const fs::path& path) {
  // Opening a named pipe would otherwise wait for a writer.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return {};
  const std::unique_ptr<const int, void (*)(const int*)> owner(&descriptor,
                                                               [](const int* open) { close(*open); });
  struct stat facts{};
  if (fstat(descriptor, &facts) != 0 || !is_private(facts, S_IFREG) ||
      std::cmp_greater(facts.st_size, CachedKernel::folder_limit))
    return {};
  Bytes contents(static_cast<std::size_t>(facts.st_size));
  return read(descriptor, contents.data(), contents.size()) == facts.st_size ? contents : Bytes();
}

void make_folder(const fs::path& folder) {
  if (mkdir(folder.c_str(), S_IRWXU) == 0 || errno != ENOENT || !folder.has_relative_path()) return;
  make_folder(folder.parent_path());
  mkdir(folder.c_str(), S_IRWXU);
}

/// Only the cache's own files count, since the user may have named a folder that holds others.
void prune(const fs::path& folder) {
  struct File {
    fs::file_time_type written;
    std::uintmax_t size;
    fs::path path;
  };
  std::vector<File> files;
  std::error_code error, gone;
  for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator();
       at.increment(error)) {
    if (at->path().filename().native().find(cache_suffix) != 2 * SHA256_DIGEST_LENGTH) continue;
    File file{at->last_write_time(gone), at->file_size(gone), at->path()};
    if (!gone) files.push_back(std::move(file));
  }
  std::ranges::sort(files, std::greater(), &File::written);
  std::uintmax_t total = 0;
  for (const File& file : files) {
    total += file.size;
    if (total > CachedKernel::folder_limit) fs::remove(file.path, gone);
  }
}

}  // namespace

fs::path kernel_cache_folder() {
  if (const char* named = secure_getenv("PARCURVE_KERNEL_CACHE")) return named;
  for (const auto& [variable, below] :
       {std::pair{"XDG_CACHE_HOME", "parcurve/kernels"}, {"HOME", ".cache/parcurve/kernels"}}) {
    const char* const base = secure_getenv(variable);
    if (base != nullptr && base[0] == '/') return fs::path(base) / below;
  }
  return {};
}

CachedKernel::CachedKernel(const fs::path& folder, std::string_view compiler, std::string_view source) {
  if (folder.empty()) return;
  make_folder(folder);
  struct stat facts{};
  if (stat(folder.c_str(), &facts) != 0) return;
  if (!is_private(facts, S_IFDIR)) {
    [[maybe_unused]] static const int said_once =
        std::fprintf(stderr,
                     "parcurve: kernels are not cached in %s, since it must be a folder of your own that no "
                     "one else can write to\n",
                     printable(folder.native(), folder.native().size()).c_str());
    return;
  }
  const Digest key = sha256_of(concatenated({sha256_of(as_bytes(compiler)), as_bytes(source)}));
  file_ = folder / (to_hex(key) + std::string(cache_suffix));
}

CachedKernel::Digest CachedKernel::seal_of(ByteView binary) const {
  return sha256_of(concatenated({as_bytes(file_.filename().native()), binary}));
}

Bytes CachedKernel::read() const {
  const Bytes contents = is_usable() ? read_private(file_) : Bytes();
  if (contents.size() <= sizeof(Digest)) return {};
  const ByteView seal = ByteView(contents).first(sizeof(Digest));
  const ByteView binary = ByteView(contents).subspan(sizeof(Digest));
  return std::ranges::equal(seal, seal_of(binary)) ? Bytes(binary.begin(), binary.end()) : Bytes();
}

void CachedKernel::write(ByteView binary) const {
  if (!is_usable() || binary.empty()) return;
  const Bytes contents = concatenated({seal_of(binary), binary});
  std::string draft = file_.native() + "XXXXXX";
  const int descriptor = mkostemp(draft.data(), O_CLOEXEC);
  if (descriptor < 0) return;
  const bool is_whole =
      ::write(descriptor, contents.data(), contents.size()) == static_cast<ssize_t>(contents.size());
  if (close(descriptor) != 0 || !is_whole || rename(draft.c_str(), file_.c_str()) != 0) unlink(draft.c_str());
  prune(file_.parent_path());
}

}  // namespace parcurve::detail::gpu
