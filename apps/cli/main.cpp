#include "cli/commands/subcommands.hpp"
#include "common/process.hpp"

int main(int argc, char** argv) {
  using namespace parcurve::cli;
  const char* description =
      "Parallel elliptic-curve arithmetic.\n"
      "Exit status: 0 all done; 1 a request failed; 2 a wrong call, unusable input or a failed write.";
  Workers alone;
  return Command::run("parcurve", description, argc, argv, [&](Command program) {
    make_undumpable();
    add_curves(program);
    add_devices(program);
    add_mul(program, alone);

#ifdef PARCURVE_WITH_RESEARCH
    add_formula(program);
    add_cost(program);
    add_time(program);
#endif
#ifdef PARCURVE_WITH_HARDWARE
    add_hardware(program);
#endif
    for (const auto add :
         {add_keys, add_signatures, add_signature_batches, add_encryption, add_channel, add_hash_to_curve})
      add(program);
    add_psi_inspect(add_psi(program, alone).psi);
  });
}
