#pragma once

#include <optional>
#include <string>

#include "backend/gpu/driver/cuda_calls.hpp"
#include "parcurve/support/bytes.hpp"

namespace parcurve::detail::gpu {

/// NVIDIA's run-time compiler, set up for one card. Any number of threads may use it at once.
class Nvrtc {
 public:
  /// The newest on this machine whose code both the driver and the card can run. `capability` is the card's,
  /// such as 90 for an H100.
  static std::optional<Nvrtc> find(int driver_major, int capability);
  /// What to say if there is none.
  static std::string advice(int driver_major, int capability);

  /// Its version and the card that it compiles for.
  std::string identity() const { return "NVRTC " + version_ + ' ' + target_; }

  struct Output {
    /// For cuModuleLoadData. Empty if the compiler failed.
    Bytes image;
    std::string log;
  };
  Output compile(const std::string& source) const;

 private:
  static std::optional<Nvrtc> open(const std::string& path, int driver_major, int capability);

  cuda::NvrtcCalls calls_{};
  std::string version_;
  std::string target_;
  /// If the card is newer than this compiler, it writes PTX, which the driver compiles.
  bool knows_card_ = false;
};

}  // namespace parcurve::detail::gpu
