#include "backend/gpu/driver/kernel_cache.hpp"

#include <fcntl.h>
#include <openssl/sha.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "parcurve/support/byte_tools.hpp"
#include "parcurve/support/hex.hpp"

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
bool is_private(const fs::path& path, mode_t type) {
  struct stat facts{};
  return stat(path.c_str(), &facts) == 0 && (facts.st_mode & S_IFMT) == type && facts.st_uid == geteuid() &&
         (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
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
  const Digest key = sha256_of(concatenated({sha256_of(as_bytes(compiler)), as_bytes(source)}));
  if (is_private(folder, S_IFDIR)) file_ = folder / (to_hex(key) + std::string(cache_suffix));
}

CachedKernel::Digest CachedKernel::seal_of(ByteView binary) const {
  return sha256_of(concatenated({as_bytes(file_.filename().native()), binary}));
}

Bytes CachedKernel::read() const {
  if (!is_usable() || !is_private(file_, S_IFREG)) return {};
  std::ifstream in(file_, std::ios::binary | std::ios::ate);
  const auto size = static_cast<std::uintmax_t>(static_cast<std::streamoff>(in.tellg()));
  Digest seal{};
  if (!in || size <= seal.size() || size > folder_limit) return {};
  Bytes binary(size - seal.size());
  in.seekg(0);
  in.read(reinterpret_cast<char*>(seal.data()), static_cast<std::streamsize>(seal.size()));
  in.read(reinterpret_cast<char*>(binary.data()), static_cast<std::streamsize>(binary.size()));
  return in && seal == seal_of(binary) ? binary : Bytes();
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
