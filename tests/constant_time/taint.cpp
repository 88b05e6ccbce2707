// Runs under Valgrind with every secret marked as undefined, so that a branch or address that depends on one
// is reported. Its argument is a back end, "hex" or "ifma_model". With the argument "leak" it leaks on
// purpose, to prove that the check can fail.
#include "constant_time/taint.hpp"

#include <iostream>

using namespace parcurve;
using namespace parcurve::test;

int main(int argc, char** argv) try {
  const std::string_view mode = argc > 1 ? argv[1] : "";
  if (mode == "leak") {
    const Curve curve = Curve::named("P-256");
    if (curve.multiply(secret(32), curve.generator())[1] == 0) std::cout << "a leading zero\n";
    return 0;
  }
  if (mode == "hex") {
    check_hex();
    return 0;
  }
  if (mode == "ifma_model") {
    check_ifma_model();
    return 0;
  }
  if (mode == "gpu") {
    check_kernels();
    check_protocols(Backend::gpu);
    return 0;
  }
  for (const detail::BackendRow& row : detail::backends) {
    if (row.name != mode) continue;
    if (!is_available(row.backend)) return 77;
    check_products(row.backend);
    check_protocols(row.backend);
    return 0;
  }
  throw std::invalid_argument("there is no such check");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
