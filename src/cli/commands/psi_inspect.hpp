#pragma once

#include "cli/options/command.hpp"

namespace parcurve::cli {

void add_psi_inspect(Command steps);

}  // namespace parcurve::cli
