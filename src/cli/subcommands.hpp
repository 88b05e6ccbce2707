#pragma once

#include "cli/command.hpp"

namespace parcurve::cli {

void add_curves(Command program);
void add_mul(Command program);
void add_formula(Command program);
void add_cost(Command program);

}  // namespace parcurve::cli
