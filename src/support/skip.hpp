#pragma once

#include "parcurve/support/byte_tools.hpp"

namespace parcurve::detail {

/// Passes over `count` bytes, or all that are left, and says how many. It takes no time on a SeekingSource or
/// on what source_of gave. Any other source is read.
inline std::uint64_t skip(const Source& source, std::uint64_t count) {
  if (count == 0) return 0;
  if (const auto* file = source.target<SeekingSource>()) return file->seek(count);
  if (const auto* view = source.target<ViewSource>()) {
    count = std::min<std::uint64_t>(count, view->rest.size());
    view->rest = view->rest.subspan(count);
    return count;
  }
  Bytes buffer(std::min<std::uint64_t>(count, 65536));
  std::uint64_t done = 0;
  for (std::size_t got = 1; got != 0 && done < count; done += got)
    got = source(std::span(buffer).first(std::min<std::uint64_t>(buffer.size(), count - done)));
  return done;
}

/// A second reader of what is left of the source, which does not move the first. It is empty if the source
/// can be read only once.
inline Source reread(const Source& source) {
  if (const auto* file = source.target<SeekingSource>()) return file->fork ? file->fork() : nullptr;
  return source.target<ViewSource>() != nullptr ? source : nullptr;
}

}  // namespace parcurve::detail
