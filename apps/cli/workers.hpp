#pragma once

#include "cli/options/common_options.hpp"
#include "parcurve/protocol/psi.hpp"

namespace parcurve::cli {

/// The processes that share the arithmetic of `mul` and `psi`: the one seam between those commands and
/// parcurve-mpi, which derives from this. The *leader* does all input and output. This class is a leader on
/// its own.
class Workers : public Dispatcher {
 public:
  /// What every process must have been told alike.
  struct Job {
    std::string command;
    const Curve& curve;
    /// It may be null.
    const PrivateKey* key;
    std::string options;
  };

  virtual bool is_alone() const { return true; }

  /// Every process calls this first. One that is not the leader works on shares until the leader is done, and
  /// then gets true. It throws before any work if its job differs from the leader's.
  virtual bool follow(const Job& /*job*/, const Work& /*work*/) { return false; }

  /// The leader's `psi remask`, if the workers have a way of their own and it was chosen.
  virtual bool remask(const PrivateKey& /*key*/, const Files& /*files*/, const Options& /*options*/,
                      bool /*shuffle*/, const psi::RemaskOptions& /*how*/) {
    return false;
  }

  void advance(std::size_t done) override {
    if (done != 0 && on_progress) on_progress(done);
  }
  std::function<void(std::size_t done)> on_progress;
};

}  // namespace parcurve::cli
