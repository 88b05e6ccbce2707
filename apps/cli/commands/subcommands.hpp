#pragma once

#include "cli/workers.hpp"
#include "common/command.hpp"

/// Each adds the subcommands of the file of its name.
namespace parcurve::cli {

void add_curves(Command program);
void add_devices(Command program);
void add_mul(Command program, Workers& workers);
void add_formula(Command program);
void add_cost(Command program);
void add_time(Command program);
void add_hardware(Command program);
void add_keys(Command program);
void add_signatures(Command program);
void add_signature_batches(Command program);
void add_encryption(Command program);
void add_channel(Command program);
void add_hash_to_curve(Command program);

/// `psi` and `psi remask`, so that a program can add steps and options to them.
struct PsiCommands {
  Command psi, remask;
};
PsiCommands add_psi(Command program, Workers& workers);
void add_psi_inspect(Command psi);

}  // namespace parcurve::cli
