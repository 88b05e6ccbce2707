#pragma once

#include <cstdio>

#include "batch/access.hpp"
#include "parcurve/parcurve.h"
#include "parcurve/protocol/hash.hpp"
#include "parcurve/protocol/keys.hpp"

struct parcurve_curve {
  parcurve::Curve curve;
  parcurve::Options options;
};
struct parcurve_scalars {
  parcurve::ScalarBatch value;
};
struct parcurve_points {
  parcurve::PointBatch value;
};
struct parcurve_prepared {
  parcurve::PreparedPoint value;
};
struct parcurve_key {
  parcurve::PrivateKey value;
};

/// What every function of the C interface does: check its arguments, and turn exceptions into statuses.
namespace parcurve::detail::capi {

using Context = const parcurve_curve&;

/// A call's fault that has a status of its own.
struct Refusal {
  parcurve_status status;
};

inline void require(bool holds, parcurve_status otherwise) {
  if (!holds) throw Refusal{otherwise};
}

/// For the exception that is being handled. Once the arguments are checked, what the C++ interface still
/// calls invalid is an operation that the curve lacks.
parcurve_status status_of_exception(parcurve_status if_invalid = PARCURVE_UNSUPPORTED) noexcept;

/// Gives call(*curve).
template <class Call>
parcurve_status guarded(const parcurve_curve* curve, const Call& call) noexcept try {
  require(curve != nullptr, PARCURVE_NULL_POINTER);
  return call(*curve);
} catch (...) {
  return status_of_exception();
}

/// Makes a handle of make(*curve).
template <class Handle, class Make>
parcurve_status made(const parcurve_curve* curve, Handle** out, const Make& make) {
  if (out == nullptr) return PARCURVE_NULL_POINTER;
  *out = nullptr;
  return guarded(curve, [&](const parcurve_curve& c) {
    *out = new Handle{make(c)};
    return PARCURVE_OK;
  });
}

/// Makes a handle of load(), and gives `message`, which may be null, the cause of a failure.
template <class Handle, class Load>
parcurve_status loaded(Handle** out, char* message, std::size_t message_size, const Load& load) noexcept {
  const auto tell = [&](parcurve_status status, const char* cause) {
    if (message != nullptr) std::snprintf(message, message_size, "%s", cause);
    return status;
  };
  try {
    require(out != nullptr, PARCURVE_NULL_POINTER);
    *out = nullptr;
    *out = new Handle{load()};
    return tell(PARCURVE_OK, "");
  } catch (const Refusal& refusal) {
    return tell(refusal.status, parcurve_status_message(refusal.status));
  } catch (const std::invalid_argument& error) {
    return tell(PARCURVE_INVALID_ARGUMENT, error.what());
  } catch (const std::exception& error) {
    return tell(status_of_exception(), error.what());
  }
}

void require_curve(const parcurve_curve& c, const Curve& of_handle);

/// What the handle holds, which must be on this curve.
template <class Handle>
const auto& on(const parcurve_curve& c, const Handle* handle) {
  require(handle != nullptr, PARCURVE_NULL_POINTER);
  require_curve(c, handle->value.curve());
  return handle->value;
}

/// Checks the handles, and that their batches pair. Gives the answer's size.
std::size_t paired(const parcurve_curve& c, const auto*... batches) {
  std::size_t size = 1;
  for (const std::size_t next : {on(c, batches).size()...}) {
    require(size == 1 || next == 1 || next == size, PARCURVE_SIZES_DIFFER);
    size = common_size(size, next);
  }
  return size;
}

ByteView view(parcurve_bytes bytes);
ByteView view_of_domain(parcurve_bytes domain);
std::vector<ByteView> views(const parcurve_bytes* items, std::size_t count);
Options with_format(const parcurve_curve& c, parcurve_format format);

/// Some of the caller's packed items, for a ByteStrings parameter.
class Input {
 public:
  /// Refuses an input that describes no buffer.
  explicit Input(const parcurve_input* in);

  std::size_t size() const { return count_; }
  ByteView operator[](std::size_t i) const;
  /// One item pairs with every slice.
  Input slice(std::size_t first, std::size_t count) const;

 private:
  parcurve_input in_;
  std::size_t first_ = 0;
  std::size_t count_;
};

/// Checks that the inputs pair, and gives the answer's size.
std::size_t paired_count(std::initializer_list<Input> inputs);

/// The caller's buffers for a call's answers.
class Output {
 public:
  /// Refuses buffers that cannot hold so many items of this size.
  Output(const parcurve_output* out, std::size_t count, std::size_t longest);

  /// Gives the call's status.
  parcurve_status write(const std::function<Result(std::size_t)>& item) const {
    return write(0, count_, item);
  }
  /// The same for the places from `first` on. The items count from 0.
  parcurve_status write(std::size_t first, std::size_t count,
                        const std::function<Result(std::size_t)>& item) const;

 private:
  const parcurve_output* out_;
  std::size_t count_;
};

inline parcurve_status write_one(const parcurve_output* out, ByteView bytes) {
  return Output(out, 1, bytes.size()).write([&](size_t /*i*/) { return Result{Status::ok, bytes}; });
}

inline Hash hash_of(parcurve_hash hash) {
  require(hash >= PARCURVE_SHA1 && hash <= PARCURVE_SHA3_512, PARCURVE_INVALID_ARGUMENT);
  return static_cast<Hash>(hash);
}

/// Whether the flags have this one. They must all be among those of keys and signatures.
inline bool has(parcurve_flags flags, parcurve_flags flag) {
  require(flags < 2 * PARCURVE_SCHEME_ECDSA, PARCURVE_INVALID_ARGUMENT);
  return (flags & flag) != 0;
}

}  // namespace parcurve::detail::capi
