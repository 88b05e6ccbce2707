#pragma once

#include <gtest/gtest.h>

#include "harness/residue.hpp"
#include "parcurve/protocol/keys.hpp"

/// What the cases share.
namespace residue {

using namespace parcurve;

inline void expect_clean(const Scenario& scenario) {
  const std::string found = leaks(scenario);
  if (!found.empty()) ADD_FAILURE() << "secrets were left behind:\n" << found;
}

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw std::logic_error(otherwise);
}

/// What the tests' own callbacks throw.
struct Interruption : std::exception {};

template <class Error>
void watch_throwing(const std::string& label, const std::function<void()>& call, Watching how = {}) {
  try {
    watch_call(label, call, how);
  } catch (const Error&) {
    return;
  }
  throw std::logic_error(label + ": the call did not throw");
}

/// Makes the call run out of memory at points spread over its work, and at its last allocations.
inline void watch_running_out(const std::string& label, const std::function<void()>& call,
                              bool team = false) {
  // Only the first call builds tables, so the second gives the count for the rest.
  call();
  const std::size_t total = watch_call(label, call, {.team = team});
  require(total > 8, "the call allocates too little");
  for (const std::size_t at : {total / 4, total / 2, 3 * total / 4, total - 2, total - 1, total}) {
    watch_throwing<std::bad_alloc>(
        label + ", failing at " + std::to_string(at) + " of " + std::to_string(total), call,
        {.team = team, .failing_allocation = at});
  }
}

/// A built-in curve, or one in this folder's curves/.
inline Curve curve_named(const std::string& name) {
  return name.starts_with("wide") ? Curve::load(PARCURVE_RESIDUE_CURVES "/" + name + ".json")
                                  : Curve::named(name);
}

/// In range on any curve.
inline Bytes as_scalar(Bytes bytes) {
  bytes[0] = 0;
  return bytes;
}

inline Bytes secret_scalar(const Curve& curve, std::uint64_t stream = 0) {
  return as_scalar(secret(curve.scalar_size(), stream));
}

inline PrivateKey secret_key(const Curve& curve, std::uint64_t stream = 0) {
  PrivateKey key(curve, secret_scalar(curve, stream));
  publish(key.public_key().point());
  return key;
}

inline PrivateKey fixed_key(const Curve& curve, std::uint64_t stream = 0) {
  return {curve, as_scalar(fixed(curve.scalar_size(), stream))};
}

/// Throws at the end of the bytes, where it should say that there are no more.
inline Source interrupted_source(ByteView bytes) {
  return [source = source_of(bytes)](std::span<std::uint8_t> buffer) {
    const std::size_t count = source(buffer);
    if (count == 0) throw Interruption();
    return count;
  };
}

/// Keeps what it is given, and throws once that is more than `limit` bytes.
inline Sink interrupted_sink(Bytes& bytes, std::size_t limit) {
  return [&bytes, limit](ByteView more) {
    sink_into(bytes)(more);
    if (bytes.size() > limit) throw Interruption();
  };
}

/// For suites whose parameter is the name of a curve.
class OnCurve : public testing::TestWithParam<std::string> {
 protected:
  const Curve curve = curve_named(GetParam());
};

inline std::string curve_label(const testing::TestParamInfo<std::string>& info) {
  std::string label = info.param;
  std::erase(label, '-');
  return label;
}

}  // namespace residue
