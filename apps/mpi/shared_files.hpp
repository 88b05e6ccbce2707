#pragma once

#include "cli/workers.hpp"

/// remask --shared-files. A remasked point lies where its masked one did, so each rank reads its piece of the
/// input and writes that piece of the output's draft. The leader reads both again, for the checksums.
namespace parcurve::mpi {

/// What every rank does instead of `work`, which is that of psi::work.
Dispatcher::Work on_pieces_of_files(Dispatcher::Work work);

/// The leader's side. The options' dispatcher reaches the ranks.
void remask_shared_files(const PrivateKey& key, const cli::Files& files, Options options,
                         const psi::RemaskOptions& how);

}  // namespace parcurve::mpi
