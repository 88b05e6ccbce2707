#pragma once

#include <cstdint>
#include <cstring>
#include <istream>
#include <ostream>

#include "requests.hpp"

/// Feeds request lines to Verilator's model of the design.
namespace simulation {

/// A port of any width is a little-endian number.
template <class Port>
void set_port(Port& port, const std::string& hex) {
  std::vector<std::uint8_t> bytes(sizeof(Port));
  for (std::size_t i = 0; 2 * i < hex.size(); ++i)
    bytes.at(i) = std::stoul(hex.substr(hex.size() - 2 * i - 2, 2), nullptr, 16);
  std::memcpy(static_cast<void*>(&port), bytes.data(), sizeof(Port));
}

template <class Port>
std::string hex_of(const Port& port, std::size_t digits) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(&port);
  std::string hex;
  while (digits-- > 0) hex += "0123456789abcdef"[bytes[digits / 2] >> (digits % 2 * 4) & 15];
  return hex;
}

void tick(auto& model) {
  for (const int level : {0, 1}) {
    model.clk = level;
    model.eval();
  }
}

/// The product, a space and the cycles.
std::string answer(auto& model, const Design& design, const Request& request) {
  set_port(model.scalar, request.scalar);
  set_port(model.x_in, request.x);
  set_port(model.y_in, request.y);
  for (auto* pulse : {&model.rst, &model.start}) {
    *pulse = 1;
    tick(model);
    *pulse = 0;
  }
  unsigned long cycles = 0;
  for (; !model.done; tick(model)) {
    if (++cycles > 2 * design.max_cycles) throw std::runtime_error("the design does not finish");
  }
  if (!model.valid) throw std::invalid_argument("the point is not on the curve");
  const std::size_t digits = design.coordinate_digits();
  return (model.infinity ? "00" : "04" + hex_of(model.x_out, digits) + hex_of(model.y_out, digits)) + ' ' +
         std::to_string(cycles);
}

/// Ends at LF, CRLF or CR, and keeps no more of a long line than shows it to be too long.
inline bool read_line(std::istream& in, std::string& line, bool& after_cr) {
  line.clear();
  for (char c = 0; in.get(c);) {
    const bool ends_crlf = after_cr && c == '\n';
    after_cr = c == '\r';
    if (ends_crlf) continue;
    if (c == '\n' || c == '\r') return true;
    if (line.size() <= max_line_bytes) line += c;
  }
  return !line.empty();
}

/// The exit status: 0 if all were answered, 1 if a request failed, and 2 if writing did.
int serve(auto& model, const Design& design, std::istream& in, std::ostream& out) {
  model.rst = model.start = 0;
  int status = 0;
  std::string line;
  bool after_cr = false;
  for (std::size_t number = 1; out.flush() && read_line(in, line, after_cr); ++number) {
    try {
      if (const auto request = read_request(line, design)) out << answer(model, design, *request) << '\n';
    } catch (const std::exception& error) {
      out << "error: line " << number << ": " << error.what() << '\n';
      status = 1;
    }
  }
  return out ? status : 2;
}

}  // namespace simulation
