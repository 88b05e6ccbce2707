#include "cli/commands/subcommands.hpp"
#include "cli/options/process.hpp"

int main(int argc, char** argv) {
  using namespace parcurve::cli;
  const char* description =
      "Parallel elliptic-curve arithmetic.\n"
      "Exit status: 0 all done; 1 a request failed; 2 a wrong call, unusable input or a failed write.";
  parcurve::detail::Cluster alone;
  return Command::run("parcurve", description, argc, argv, [&](Command program) {
    make_undumpable();
    add_curves(program);
    add_devices(program);
    add_mul(program, alone);
    for (const auto add : {add_formula, add_cost, add_hardware, add_keygen, add_pubkey, add_derive, add_sign,
                           add_verify, add_encrypt, add_decrypt, add_serve, add_connect, add_hash_to_curve})
      add(program);
    add_psi(program, alone, false);
  });
}
