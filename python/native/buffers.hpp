#pragma once

#include <nanobind/ndarray.h>

#include "unlocked.hpp"

/// Bytes on their way in from Python, and out to it.
namespace parcurve::python {

/// A bytes-like object's content, which stays in place while this lives, or a copy if it is strided. Making
/// and ending it need the GIL.
class Buffer {
 public:
  explicit Buffer(nb::handle object);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(&buffer_); }

  ByteView view() const {
    if (!gathered_.empty()) return gathered_;
    return {static_cast<const std::uint8_t*>(buffer_.buf), static_cast<std::size_t>(buffer_.len)};
  }

 private:
  Py_buffer buffer_{};
  Bytes gathered_;
};

/// A copy of a list of bytes-like objects, of the rows of an array or of an Arrow column, that needs no GIL
/// and is wiped.
class Strings {
 public:
  static constexpr std::size_t bytes_in_a_slice = std::size_t{32} << 20;

  Strings() = default;
  explicit Strings(nb::handle items);

  void push_back(ByteView item);
  std::size_t size() const { return starts_.size() - 1; }
  ByteView operator[](std::size_t i) const {
    return ByteView(bytes_).subspan(starts_[i], starts_[i + 1] - starts_[i]);
  }
  std::vector<ByteView> slice(std::size_t first, std::size_t count) const;
  /// The most items from `first` on that can be hashed in a slice's time.
  std::size_t fitting(std::size_t first) const;
  /// in_slices, with no more than that in a slice.
  void in_slices(Pace pace, const std::function<void(std::size_t first, std::size_t size)>& work) const;

 private:
  void append(ByteView bytes);

  Bytes bytes_;
  std::vector<std::size_t> starts_{0};
};

/// Turns each row of zeros into SEC 1's infinity, which is one zero.
inline void unpad_infinities(std::span<ByteView> points) {
  for (ByteView& point : points) {
    if (!point.empty() && std::ranges::all_of(point, std::logical_not())) point = point.first(1);
  }
}

/// Copies of some of the keys that a Python list holds.
template <class Key>
std::vector<Key> copies_of(const std::vector<const Key*>& keys, std::size_t first, std::size_t count) {
  std::vector<Key> copies;
  copies.reserve(count);
  for (std::size_t i = first; i < first + count; ++i) copies.push_back(*keys[i]);
  return copies;
}

using Array = nb::ndarray<nb::numpy, std::uint8_t>;

/// NumPy takes the bytes over, and they are wiped when it lets go. With no width, it has one dimension.
Array array_of(Bytes bytes, std::size_t width = 0);

inline nb::bytes bytes_of(ByteView bytes) { return nb::bytes(bytes.data(), bytes.size()); }

/// Answers in rows of one width. A shorter answer, which is infinity, and a failed one are padded with zeros.
struct Rows {
  Rows(std::size_t count, std::size_t row_width)
      : width(row_width), bytes(count * width), sizes(count), statuses(count) {}

  void write(std::size_t first, const Results& results);
  ByteView operator[](std::size_t i) const { return ByteView(bytes).subspan(i * width, sizes.at(i)); }

  std::size_t width;
  Bytes bytes;
  SecretVector<std::uint32_t> sizes;
  Bytes statuses;
};

void add_buffers(nb::module_& module);

}  // namespace parcurve::python
