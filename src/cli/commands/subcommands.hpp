#pragma once

#include "cli/options/command.hpp"
#include "parcurve/dispatcher.hpp"

namespace parcurve::cli {

void add_curves(Command program);
void add_devices(Command program);
void add_mul(Command program, detail::Cluster& cluster);
void add_formula(Command program);
void add_cost(Command program);
void add_hardware(Command program);
void add_keygen(Command program);
void add_pubkey(Command program);
void add_derive(Command program);
void add_sign(Command program);
void add_verify(Command program);
void add_encrypt(Command program);
void add_decrypt(Command program);
void add_serve(Command program);
void add_connect(Command program);
void add_hash_to_curve(Command program);
/// `many_machines` gives the steps and options of parcurve-mpi.
void add_psi(Command program, detail::Cluster& cluster, bool many_machines);

}  // namespace parcurve::cli
