#pragma once

#include <concepts>
#include <ranges>

#include <stdexcept>
#include "parcurve/support/bytes.hpp"

namespace parcurve {

namespace detail {

/// An item that is made on demand would be gone before it was read, unless it is itself only a view.
template <class Many>
concept HoldsByteStrings = requires(const Many& many) {
  { many[std::size(many)] } -> std::convertible_to<ByteView>;
  { many[0] } -> std::ranges::borrowed_range;
};

}  // namespace detail

/// Byte strings of one size that are packed in one buffer, for a ByteStrings parameter. It refers to the
/// buffer.
class ByteRows {
 public:
  /// Back to back. Throws std::invalid_argument if the bytes are not a whole number of rows.
  ByteRows(ByteView bytes, std::size_t size_each)
      : ByteRows(bytes.data(), size_each != 0 ? bytes.size() / size_each : 0, size_each, size_each) {
    if (count_ * size_each != bytes.size())
      throw std::invalid_argument("the bytes are not a whole number of rows");
  }
  /// Row i starts at first + i * stride, as a member of an array of records does.
  ByteRows(const std::uint8_t* first, std::size_t count, std::size_t size_each, std::size_t stride)
      : first_(first), count_(count), size_each_(size_each), stride_(stride) {}

  std::size_t size() const { return count_; }
  ByteView operator[](std::size_t i) const { return {first_ + i * stride_, size_each_}; }

 private:
  const std::uint8_t* first_;
  std::size_t count_, size_each_, stride_;
};

/// A parameter that takes one byte string, ByteRows, or a list, vector, array or span of them. It refers to
/// them, so they must outlive it.
class ByteStrings {
 public:
  template <std::convertible_to<ByteView> One>
  ByteStrings(const One& one)  // NOLINT(google-explicit-constructor)
      : source_(&one), size_(1), at_([](const void* source, std::size_t /*i*/) -> ByteView {
          return *static_cast<const One*>(source);
        }) {}

  template <detail::HoldsByteStrings Many>
  ByteStrings(const Many& many)  // NOLINT(google-explicit-constructor)
      : source_(&many), size_(std::size(many)), at_([](const void* source, std::size_t i) -> ByteView {
          return (*static_cast<const Many*>(source))[i];
        }) {}

  ByteStrings(std::initializer_list<ByteView> list)
      : source_(std::data(list)),
        size_(list.size()),
        at_([](const void* source, std::size_t i) { return static_cast<const ByteView*>(source)[i]; }) {}

  std::size_t size() const { return size_; }
  ByteView operator[](std::size_t i) const { return at_(source_, i); }

 private:
  const void* source_;
  std::size_t size_;
  ByteView (*at_)(const void* source, std::size_t i);
};

}  // namespace parcurve
