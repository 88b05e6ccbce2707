#pragma once

#include <cstdint>

#include "sim/driver.hpp"

namespace parcurve::test {

/// Stands in for Verilator's model of a design with 16-bit scalars and a 35-bit field. It answers with the
/// scalar as x and the point's x as y, after as many cycles as the lowest byte of the point's y.
struct EchoModel {
  static constexpr simulation::Design design{16, 35, "0400000000aa0000000007", 255};

  std::uint8_t clk = 0, rst = 0, start = 0, done = 0, valid = 1, infinity = 0;
  std::uint16_t scalar = 0;
  std::uint64_t x_in = 0, y_in = 0, x_out = 0, y_out = 0;
  std::uint8_t left = 0;

  void eval() {
    if (clk == 0) return;
    left = start != 0 ? y_in & 255 : left - 1;
    done = left == 0 ? 1 : 0;
    x_out = scalar;
    y_out = x_in;
  }
};

}  // namespace parcurve::test
