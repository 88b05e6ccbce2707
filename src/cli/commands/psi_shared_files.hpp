#pragma once

#include "cli/options/common_options.hpp"
#include "protocol/psi/work.hpp"

/// remask --shared-files. A remasked point lies where its masked one did, so each rank reads its part of the
/// input and writes that part of the output's draft. The leader reads both again, for the checksums.
namespace parcurve::cli {

/// What every rank does instead of `work`, which is PSI's.
detail::Cluster::Work on_parts_of_files(detail::Cluster::Work work);

/// The leader's side. The shared work comes from on_parts_of_files.
void remask_shared_files(const detail::SharedWork& shared, const PrivateKey& key, const Files& files,
                         const psi::RemaskOptions& how);

}  // namespace parcurve::cli
