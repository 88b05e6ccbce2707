#pragma once

#include "cli/command.hpp"

namespace parcurve::cli {

void add_curves(Command program);
void add_mul(Command program);

}  // namespace parcurve::cli
