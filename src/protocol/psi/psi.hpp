#pragma once

#include "parcurve/protocol/psi.hpp"
#include "support/cluster.hpp"

/// The steps of PSI that a cluster can share. Each process makes the same work; the leader then runs the
/// step.
namespace parcurve::detail {

/// The key must outlive the work.
Cluster::Work masking_work(const PrivateKey& key, const Options& options);
Cluster::Work remasking_work(const PrivateKey& key, const Options& options);

struct SharedWork {
  Cluster& cluster;
  Cluster::Work work;
  std::size_t threads;
  /// Told how many more identifiers are done.
  std::function<void(std::size_t)> progress = [](std::size_t /*count*/) {};
};

void mask_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
             const Sink& masked, const psi::MaskOptions& how);
void remask_on(const SharedWork& shared, const PrivateKey& key, const Source& masked, const Sink& remasked);

/// psi::match, which also gives how many identifiers were not empty.
std::size_t match_counting(const PrivateKey& key, const psi::Identifiers& identifiers, const Source& mine,
                           const Source& theirs, const std::function<void(bool)>& verdict,
                           const Options& options);

}  // namespace parcurve::detail
