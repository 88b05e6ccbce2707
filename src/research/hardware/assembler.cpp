#include "research/hardware/assembler.hpp"

#include <algorithm>

#include "research/hardware/timetable.hpp"

namespace parcurve::detail::hardware {
namespace {

using Step = Block::Step;

constexpr std::size_t zero_address = first_constant;

std::string named(std::size_t address) {
  if (address == zero_address) return "0";
  return address < first_constant ? 'r' + std::to_string(address)
                                  : 'c' + std::to_string(address - first_constant);
}

std::string in_words(const Instruction& i) {
  const std::string test = i.test == digit_is_zero           ? "the digit is 0"
                           : i.test == digit_is_not_negative ? "the digit is not negative"
                                                             : named(i.test) + " is 0";
  const std::string assigned = named(i.dest) + " = ";
  switch (i.operation) {
    case Opcode::add:
      return assigned + named(i.a) + " + " + named(i.b);
    case Opcode::sub:
      return assigned + named(i.a) + " - " + named(i.b);
    case Opcode::pick:
      return assigned + named(i.a) + " if " + test + ", else " + named(i.b);
    case Opcode::collect:
      return assigned + "multiplier " + std::to_string(i.source);
    case Opcode::multiply:
      return assigned + named(i.a) + " * " + named(i.b);
    case Opcode::load_x:
      return assigned + "x";
    case Opcode::load_y:
      return assigned + "y";
    case Opcode::check:
      return "valid only if " + test;
    default:
      return "(" + named(i.a) + ", " + named(i.b) + "), or infinity if " + test;
  }
}

/// The step whose operands the slot reads.
std::optional<std::size_t> reader_in(const Slot& slot) {
  return slot.source != 0 || slot.begins ? slot.begins : slot.writes;
}

}  // namespace

Values Assembler::reserve(std::size_t count) {
  Values homes(count);
  for (std::size_t& home : homes) {
    home = std::find(taken_.begin(), taken_.end(), false) - taken_.begin();
    if (home == first_constant) throw std::invalid_argument("the design would need more than 64 registers");
    taken_.resize(std::max(taken_.size(), home + 1));
    taken_[home] = true;
  }
  return homes;
}

void Assembler::release(const Values& homes) {
  for (const std::size_t home : homes) taken_[home] = false;
}

std::size_t Assembler::address_of(const mpz_class& constant) {
  const mpz_class held = curve_.is_binary() ? constant : residue(constant * shape_.radix, curve_.modulus);
  if (std::ranges::count(constants_, held) == 0) constants_.push_back(held);
  return first_constant + (std::ranges::find(constants_, held) - constants_.begin());
}

Instruction Assembler::blank() const {
  const std::size_t unused = has_arbiter() ? first_constant : 0;
  return {.dest = unused, .a = unused, .b = unused, .test = unused};
}

Instruction Assembler::copying(std::size_t from, std::size_t to, const std::string& name) const {
  Instruction copy{.operation = Opcode::add, .dest = to, .a = from, .b = zero_address, .test = blank().test};
  copy.comment = name + ": " + named(to) + " = " + named(from);
  return copy;
}

Instructions Assembler::assemble(const Block& block) {
  // A core runs its steps in order, and that order is best planned for a little over its share of the
  // multipliers.
  const std::size_t planned = cores_ == 0 ? multipliers_ : std::min(multipliers_, multipliers_ / cores_ + 1);
  std::vector<Slot> slots = timetable(block, planned, shape_.delay);
  if (has_arbiter()) slots = without_timing(slots);
  const std::size_t settling = has_arbiter() ? 0 : write_delay - 1;
  std::vector<std::size_t> last_read(block.steps.size());
  std::map<std::size_t, std::size_t> last_read_of_register;
  for (std::size_t now = 0; now < slots.size(); ++now) {
    const auto reader = reader_in(slots[now]);
    for (const std::size_t operand : reader ? block.steps[*reader].operands : Values()) {
      last_read[operand] = now;
      if (block.steps[operand].kind == Step::held) last_read_of_register[block.steps[operand].home] = now;
    }
  }

  std::vector<std::size_t> homes(block.steps.size());
  const auto address = [&](std::size_t i) {
    const Step& step = block.steps[i];
    return step.kind == Step::constant ? address_of(step.value)
           : step.kind == Step::held   ? step.home
                                       : homes[i];
  };
  // Steps in scratch registers, which their last reader frees; and results that must wait in one.
  Values temporaries;
  std::vector<Block::Result> displaced;
  const auto place = [&](std::size_t step, std::size_t now) {
    std::erase_if(temporaries, [&](std::size_t i) {
      if (last_read[i] <= now) release({homes[i]});
      return last_read[i] <= now;
    });
    const auto result = std::ranges::find(block.results, step, &Block::Result::step);
    if (result == block.results.end()) {
      temporaries.push_back(step);
    } else if (last_read_of_register[result->home] <= now) {
      return result->home;
    } else {
      displaced.push_back(*result);
    }
    return reserve(1)[0];
  };

  Instructions code;
  for (std::size_t now = 0; now < slots.size(); ++now) {
    const Slot& slot = slots[now];
    if (!slot.writes && !slot.begins) {
      ++code.back().idle;
      continue;
    }
    Instruction i = blank();
    i.source = slot.source;
    i.start = slot.start;
    if (const auto reader = reader_in(slot)) {
      const Values& operands = block.steps[*reader].operands;
      if (operands.size() >= 2) std::tie(i.a, i.b) = std::pair(address(operands[0]), address(operands[1]));
      if (operands.size() % 2 == 1) i.test = address(operands.back());
    }
    if (slot.writes) {
      const Step& step = block.steps[*slot.writes];
      i.operation = slot.source != 0 ? Opcode::collect : step.opcode;
      if (i.operation != Opcode::check && i.operation != Opcode::store)
        i.dest = homes[*slot.writes] = place(*slot.writes, now);
      i.comment = step.name + ": " + in_words(i) + (slot.begins ? "; " : "");
    }
    if (slot.begins)
      i.comment += block.steps[*slot.begins].name + ": start " + named(i.a) + " * " + named(i.b);
    code.push_back(i);
  }

  code.back().idle += settling;
  for (const auto& [home, step] : displaced) {
    code.push_back(copying(homes[step], home, "result"));
    temporaries.push_back(step);
  }
  if (!displaced.empty()) code.back().idle += settling;
  for (const std::size_t step : temporaries) release({homes[step]});
  code.front().heading = block.heading;
  return code;
}

Instructions Assembler::wipe() {
  Instructions code;
  for (std::size_t unit = 1; unit <= std::min(multipliers_, max_units); ++unit) {
    Instruction i{.a = zero_address, .b = zero_address, .test = blank().test, .comment = "wipe: start 0 * 0"};
    if (has_arbiter()) {
      // The multipliers take turns, so these reach them all once no core has other products.
      i.operation = Opcode::multiply;
      i.dest = unit % registers();
    } else {
      i.start = unit;
    }
    code.push_back(i);
  }
  for (std::size_t home = 0; home < registers(); ++home) code.push_back(copying(zero_address, home, "wipe"));
  code.front().heading = "Leave nothing that depends on the scalar";
  return code;
}

}  // namespace parcurve::detail::hardware
