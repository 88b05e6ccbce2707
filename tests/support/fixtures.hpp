#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <iterator>
#include <sstream>

#include "support/reference.hpp"

namespace parcurve::test {

/// Small curves keep the tests quick.
inline const Options weak{.allow_weak = true};

/// Seeded, so every run sees the same values.
class Random {
 public:
  mpz_class below(const mpz_class& limit) { return state_.get_z_range(limit); }
  std::size_t index(std::size_t limit) { return below(limit).get_ui(); }
  Bytes bytes(std::size_t size) { return bytes_of(state_.get_z_bits(8 * size), size); }
  template <class Items>
  auto pick(const Items& items) {
    return *(std::begin(items) + index(std::size(items)));
  }

 private:
  gmp_randclass state_{gmp_randinit_default};
};

/// The CPU's, or with PARCURVE_TEST_GPU in the environment the gpu back end alone, if it takes the curve.
inline std::vector<Backend> available_backends(const CurveParameters& curve = {}) {
  if (std::getenv("PARCURVE_TEST_GPU") != nullptr)
    return std::vector(curve.is_binary() ? 0 : 1, Backend::gpu);
  std::vector<Backend> available;
  for (const detail::BackendRow& row : detail::backends) {
    if (is_available(row.backend)) available.push_back(row.backend);
  }
  return available;
}

/// The rows of a file of public test vectors; none if the vectors are not beside the checkout.
inline std::vector<std::vector<std::string>> vector_rows(const std::string& name) {
  std::ifstream file(PARCURVE_VECTORS "/" + name);
  std::vector<std::vector<std::string>> rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    if (!line.empty() && line[0] != '#')
      rows.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
  }
  return rows;
}

/// Gives the text in pieces of at most `piece` bytes.
inline Source in_pieces(std::string text, std::size_t piece) {
  return [text = std::move(text), piece, at = std::size_t{0}](std::span<std::uint8_t> buffer) mutable {
    const std::size_t count = std::min({piece, buffer.size(), text.size() - at});
    std::copy_n(text.data() + at, count, buffer.begin());
    at += count;
    return count;
  };
}

#ifdef PARCURVE_THREAD_SANITIZER
inline constexpr bool can_fork = false;
#else
inline constexpr bool can_fork = true;
#endif

/// Runs the expectations in a forked child, which is stopped if it hangs.
template <class Expectations>
bool passes_after_fork(Expectations expectations) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(300);
    expectations();
    _exit(::testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

/// The curves whose points have both coordinates.
inline std::vector<std::string> full_curve_names() {
  auto names = Curve::names();
  std::erase_if(names, [](const std::string& name) { return !Curve::named(name).has_coordinates(); });
  return names;
}

/// The message of the exception that the call throws.
template <class Call>
std::string error_of(Call call) {
  try {
    call();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "(nothing thrown)";
}

#define EXPECT_ERROR(call, words) \
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, words, ::parcurve::test::error_of([&] { call; }))

inline std::string name_parameter(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

}  // namespace parcurve::test
