#pragma once

#include <array>
#include <filesystem>

#include "parcurve/support/bytes.hpp"

namespace parcurve::detail::gpu {

/// PARCURVE_KERNEL_CACHE if that is set, and else parcurve/kernels in the user's cache. Empty for no cache.
std::filesystem::path kernel_cache_folder();

/// One compiled kernel's place on disk, which is named by a hash of its compiler and source. The file has a
/// hash of that name and the binary, and then the binary.
///
/// A kernel sees secrets, so only a folder that no other user can write to is used. No failure is an error,
/// since the kernel can always be compiled again. Any number of threads and processes may share the folder.
class CachedKernel {
 public:
  /// The oldest files go when the folder passes this size, which holds every built-in curve's kernels several
  /// times.
  static constexpr std::uintmax_t folder_limit = std::uintmax_t{256} << 20;

  /// Makes the folder if it is missing.
  CachedKernel(const std::filesystem::path& folder, std::string_view compiler, std::string_view source);

  bool is_usable() const { return !file_.empty(); }
  /// Empty if the file is missing or damaged.
  Bytes read() const;
  /// A reader finds the old file or the new one, and never a part.
  void write(ByteView binary) const;

 private:
  using Digest = std::array<std::uint8_t, 32>;
  Digest seal_of(ByteView binary) const;

  std::filesystem::path file_;
};

}  // namespace parcurve::detail::gpu
