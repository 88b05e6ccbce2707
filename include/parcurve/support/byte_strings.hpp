#pragma once

#include <concepts>
#include <ranges>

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

/// A parameter that takes one byte string, or a list, vector, array or span of them. It refers to them, so
/// they must outlive it.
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
