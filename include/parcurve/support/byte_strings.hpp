#pragma once

#include <concepts>
#include <iterator>

#include "parcurve/support/bytes.hpp"

namespace parcurve {

/// A parameter that takes one byte string, or a vector, array or span of them. It refers to them, so they
/// must outlive it.
class ByteStrings {
 public:
  template <std::convertible_to<ByteView> One>
  ByteStrings(const One& one)  // NOLINT(google-explicit-constructor)
      : source_(&one), size_(1), at_([](const void* source, std::size_t /*i*/) -> ByteView {
          return *static_cast<const One*>(source);
        }) {}

  template <class Many>
  requires requires(const Many& many) {
    { many[std::size(many)] } -> std::convertible_to<ByteView>;
  }
  ByteStrings(const Many& many)  // NOLINT(google-explicit-constructor)
      : source_(&many), size_(std::size(many)), at_([](const void* source, std::size_t i) -> ByteView {
          return (*static_cast<const Many*>(source))[i];
        }) {}

  std::size_t size() const { return size_; }
  ByteView operator[](std::size_t i) const { return at_(source_, i); }

 private:
  const void* source_;
  std::size_t size_;
  ByteView (*at_)(const void* source, std::size_t i);
};

}  // namespace parcurve
