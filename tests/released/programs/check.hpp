#pragma once

#include <cstdio>
#include <exception>
#include <initializer_list>

#define CHECK(...) released::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define CHECK_THROWS(Error, ...) CHECK(released::throws<Error>([&] { static_cast<void>(__VA_ARGS__); }))

namespace released {

inline int failures = 0;

inline void check(bool holds, const char* text, const char* file, int line) {
  if (holds) return;
  ++failures;
  std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
}

template <class Error, class Call>
bool throws(const Call& call) {
  try {
    call();
  } catch (const Error&) {
    return true;
  }
  return false;
}

/// Runs every test, and gives the exit status.
inline int run(std::initializer_list<void (*)()> tests) {
  for (const auto test : tests) {
    try {
      test();
    } catch (const std::exception& error) {
      ++failures;
      std::fprintf(stderr, "unexpected exception: %s\n", error.what());
    }
  }
  return failures == 0 ? 0 : 1;
}

}  // namespace released
