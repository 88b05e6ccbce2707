#pragma once

#include <array>
#include <cstring>

#include "parcurve/support/choice.hpp"

namespace parcurve::detail {

/// The storage of an element that kernels fill: it starts unset, and copies in whole vectors.
template <class T, std::size_t Count>
struct Uninitialised {
  Uninitialised() {}  // NOLINT(modernize-use-equals-default): defaulted, it would zero every temporary
  Uninitialised(const Uninitialised& other) { *this = other; }
  Uninitialised& operator=(const Uninitialised& other) {
    // The hidden size makes this the C library's vector copy. Inline, it would be a slow string move, or
    // narrow stores that stall the kernels' wide loads.
    if (this != &other) std::memcpy(values.data(), other.values.data(), opaque(sizeof values));
    return *this;
  }

  alignas(Count * sizeof(T) % 64 == 0 ? 64 : 32) alignas(T) std::array<T, Count> values;
};

}  // namespace parcurve::detail
