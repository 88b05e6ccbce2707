#pragma once

#include <cstdint>
#include <span>

#ifdef PARCURVE_VALGRIND
#include <valgrind/memcheck.h>
#endif

namespace parcurve::detail {

/// Marks a value that is derived from a secret as public. Every such place is listed in docs/security.md.
template <class T>
T declassified(T value) {
#ifdef PARCURVE_VALGRIND
  VALGRIND_MAKE_MEM_DEFINED(&value, sizeof value);
#endif
  return value;
}

inline void declassify([[maybe_unused]] std::span<std::uint8_t> bytes) {
#ifdef PARCURVE_VALGRIND
  VALGRIND_MAKE_MEM_DEFINED(bytes.data(), bytes.size());
#endif
}

/// A call into libcrypto that branches on its own verdict, which is public.
template <class Check>
bool public_verdict(const Check& check) {
#ifdef PARCURVE_VALGRIND
  VALGRIND_DISABLE_ERROR_REPORTING;
#endif
  const bool verdict = declassified(check());
#ifdef PARCURVE_VALGRIND
  VALGRIND_ENABLE_ERROR_REPORTING;
#endif
  return verdict;
}

}  // namespace parcurve::detail
