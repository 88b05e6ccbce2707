#pragma once

#include <cstdint>
#include <cstring>
#include <map>

#include "requests.hpp"

/// Passes requests through the ports of Verilator's model of a design, of either kind.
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

void pulse(auto& model, auto& port) {
  port = 1;
  tick(model);
  port = 0;
}

void set_request(auto& model, const Request& request) {
  set_port(model.scalar, request.scalar);
  set_port(model.x_in, request.x);
  set_port(model.y_in, request.y);
}

/// What became of the request with this number.
struct Answer {
  std::uint64_t number;
  /// In hex, or nothing if the input was not on the curve.
  std::optional<std::string> product;
  std::uint64_t cycles;
};

std::optional<std::string> product_of(const auto& model, const Design& design) {
  if (!model.valid) return {};
  const std::size_t digits = design.coordinate_digits();
  return model.infinity ? "00" : "04" + hex_of(model.x_out, digits) + hex_of(model.y_out, digits);
}

inline void require_progress(std::uint64_t silent_cycles, const Design& design) {
  if (silent_cycles > 2 * design.max_cycles) throw std::runtime_error("the design does not finish");
}

/// A design for one request. `give` returns with that request's answer, so `finish_one` is never needed.
template <class Model>
class Ports {
 public:
  Ports(Model& model, const Design& design) : model_(model), design_(design) {
    model.start = 0;
    pulse(model, model.rst);
  }

  void give(const Request& request, std::uint64_t number) {
    set_request(model_, request);
    pulse(model_, model_.start);
    std::uint64_t taken = 0;
    for (; !model_.done; tick(model_)) require_progress(++taken, design_);
    answers.push_back({number, product_of(model_, design_), taken});
    cycles += taken;
  }
  void finish_one() {}

  /// Those that have come, and the cycles so far.
  std::vector<Answer> answers;
  std::uint64_t cycles = 0;

 private:
  Model& model_;
  const Design& design_;
};

/// A design with cores. A request's tag is the low bits of its number, so those under way must differ there.
template <class Model>
  requires requires(Model& model) { model.in_tag; }
class Ports<Model> {
 public:
  Ports(Model& model, const Design& design) : model_(model), design_(design) {
    model.in_valid = 0;
    model.out_ready = 1;
    pulse(model, model.rst);
  }

  /// Returns once the design has taken the request.
  void give(const Request& request, std::uint64_t number) {
    const auto tag = static_cast<std::uint16_t>(number);
    set_request(model_, request);
    model_.in_tag = tag;
    model_.in_valid = 1;
    while (!step()) continue;
    model_.in_valid = 0;
    under_way_[tag] = {number, cycles};
  }
  /// Runs until another answer has come.
  void finish_one() {
    for (const std::size_t count = answers.size(); answers.size() == count;) step();
  }

  std::vector<Answer> answers;
  std::uint64_t cycles = 0;

 private:
  struct Taken {
    std::uint64_t number, cycle;
  };

  /// One clock cycle. It tells whether the design could take a request in it.
  bool step() {
    model_.clk = 0;
    model_.eval();
    require_progress(++cycles - last_answer_, design_);
    if (model_.out_valid) {
      const auto request = under_way_.extract(model_.out_tag);
      if (!request) throw std::runtime_error("the design answers under a tag that no request has");
      answers.push_back(
          {request.mapped().number, product_of(model_, design_), cycles - request.mapped().cycle});
      last_answer_ = cycles;
    }
    const bool was_ready = model_.in_ready;
    model_.clk = 1;
    model_.eval();
    return was_ready;
  }

  Model& model_;
  const Design& design_;
  std::map<std::uint16_t, Taken> under_way_;
  std::uint64_t last_answer_ = 0;
};

}  // namespace simulation
