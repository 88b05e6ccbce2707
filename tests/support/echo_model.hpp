#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>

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

/// The same for a design with three cores, whose answers overtake one another.
struct EchoCores {
  struct Core {
    std::uint16_t tag, scalar;
    std::uint64_t x;
    std::uint8_t left;
  };

  std::uint8_t clk = 0, rst = 0, in_valid = 0, in_ready = 0, out_valid = 0, out_ready = 0, valid = 1,
               infinity = 0;
  std::uint16_t in_tag = 0, out_tag = 0, scalar = 0;
  std::uint64_t x_in = 0, y_in = 0, x_out = 0, y_out = 0;
  std::vector<Core> busy;
  std::uint16_t tag_error = 0;

  void eval() {
    const auto first = std::ranges::min_element(busy, {}, &Core::left);
    if (clk == 0) {
      in_ready = busy.size() < 3 ? 1 : 0;
      out_valid = first != busy.end() && first->left == 0 ? 1 : 0;
      if (out_valid != 0)
        std::tie(out_tag, x_out, y_out) = std::tuple(first->tag + tag_error, first->scalar, first->x);
      return;
    }
    if (out_valid != 0) busy.erase(first);
    if (in_valid != 0 && in_ready != 0)
      busy.push_back({in_tag, scalar, x_in, static_cast<std::uint8_t>(y_in)});
    for (Core& core : busy) core.left -= core.left != 0 ? 1 : 0;
  }
};

}  // namespace parcurve::test
