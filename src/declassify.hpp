#pragma once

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

}  // namespace parcurve::detail
