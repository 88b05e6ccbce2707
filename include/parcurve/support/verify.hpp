#pragma once

#include <cstdio>
#include <cstdlib>

// Checks of the library's own bounds. They branch on secrets, so they do not follow NDEBUG: only a build that
// defines PARCURVE_VERIFY has them, and such a build is not constant-time.
#ifdef PARCURVE_VERIFY
#define PARCURVE_CHECK(condition) \
  ((condition) ? void()           \
               : (std::fputs("parcurve: a bound does not hold: " #condition "\n", stderr), std::abort()))
#else
#define PARCURVE_CHECK(condition) void()
#endif
