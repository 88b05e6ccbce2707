#pragma once

#include <array>
#include <cstring>

#include "parcurve/support/choice.hpp"

namespace parcurve::detail {

/// The storage of an element that kernels fill: it starts unset, and copies in whole vectors.
template <class T, std::size_t Count>
struct Unset {
  Unset() {}  // NOLINT(modernize-use-equals-default): defaulted, it would zero every temporary
  Unset(const Unset& other) { *this = other; }
  Unset& operator=(const Unset& other) {
    // The hidden size makes this the C library's vector copy. Inline, it would be a slow string move, or
    // narrow stores that stall the kernels' wide loads.
    if (this != &other) std::memcpy(values.data(), other.values.data(), opaque(sizeof values));
    return *this;
  }

  alignas(32) alignas(T) std::array<T, Count> values;
};

}  // namespace parcurve::detail
