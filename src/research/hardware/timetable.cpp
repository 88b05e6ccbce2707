#include "research/hardware/timetable.hpp"

#include <algorithm>

namespace parcurve::detail::hardware {
namespace {

using TimedStep = Block::Step;

/// The steps that are needed, most urgent first: by the levels that wait for each, and then by the cycles.
Values by_urgency(const Block& block, std::size_t multiplier_delay) {
  std::map<std::size_t, std::pair<std::size_t, std::size_t>> urgency;
  for (const Block::Result& result : block.results) urgency[result.step] = {};
  Values order;
  for (std::size_t i = block.steps.size(); i-- > 0;) {
    const TimedStep& step = block.steps[i];
    if (step.kind == TimedStep::held || step.kind == TimedStep::constant) continue;
    if (!urgency.contains(i) && step.opcode != Opcode::check && step.opcode != Opcode::store) continue;
    auto& [levels, cycles] = urgency[i];
    levels = std::max(levels, step.levels_left);
    cycles += write_delay + (step.kind == TimedStep::product ? multiplier_delay : 0);
    for (const std::size_t operand : step.operands) urgency[operand] = std::max(urgency[operand], urgency[i]);
    order.insert(order.begin(), i);
  }
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return urgency[i]; });
  return order;
}

class Planner {
 public:
  Planner(const Block& block, std::size_t multipliers, std::size_t multiplier_delay)
      : steps_(block.steps),
        delay_(multiplier_delay),
        waiting_(by_urgency(block, multiplier_delay)),
        readable_from_(steps_.size()),
        running_(multipliers) {
    for (const std::size_t step : waiting_) readable_from_[step] = SIZE_MAX;
  }

  bool finished() const { return waiting_.empty(); }

  Slot plan(std::size_t now) {
    now_ = now;
    const auto product = first([&](std::size_t i) { return can_issue(i, TimedStep::product); });
    const auto collected = first([&](std::size_t i) { return is_computed(i); });
    const bool can_start = product && (collected || unit_of(std::nullopt) != running_.size());
    Slot slot;
    slot.writes = can_start ? collected : first([&](std::size_t i) {
      return is_computed(i) || can_issue(i, TimedStep::operation);
    });
    if (slot.writes) {
      if (const std::size_t unit = unit_of(slot.writes); unit != running_.size()) {
        slot.source = unit + 1;
        running_[unit] = {};
      }
      readable_from_[*slot.writes] = now + write_delay;
      std::erase(waiting_, *slot.writes);
    }
    if (can_start) {
      const std::size_t unit = unit_of(std::nullopt);
      running_[unit] = {product, now + delay_};
      slot.begins = product;
      slot.start = unit + 1;
    }
    return slot;
  }

 private:
  struct Running {
    std::optional<std::size_t> step;
    std::size_t until = 0;
  };

  std::optional<std::size_t> first(const auto& suits) const {
    const auto found = std::ranges::find_if(waiting_, suits);
    return found == waiting_.end() ? std::nullopt : std::optional(*found);
  }
  /// The number of multipliers, if none has it.
  std::size_t unit_of(std::optional<std::size_t> step) const {
    return std::ranges::find(running_, step, &Running::step) - running_.begin();
  }
  bool is_computed(std::size_t step) const {
    return unit_of(step) != running_.size() && running_[unit_of(step)].until <= now_;
  }
  bool can_issue(std::size_t step, TimedStep::Kind kind) const {
    return steps_[step].kind == kind && unit_of(step) == running_.size() &&
           std::ranges::all_of(steps_[step].operands,
                               [&](std::size_t i) { return readable_from_[i] <= now_; });
  }

  const std::vector<TimedStep>& steps_;
  std::size_t delay_;
  /// Those that are not written yet.
  Values waiting_;
  std::vector<std::size_t> readable_from_;
  std::vector<Running> running_;
  std::size_t now_ = 0;
};

}  // namespace

std::vector<Slot> timetable(const Block& block, std::size_t multipliers, std::size_t multiplier_delay) {
  Planner planner(block, multipliers, multiplier_delay);
  std::vector<Slot> slots;
  while (!planner.finished()) slots.push_back(planner.plan(slots.size()));
  return slots;
}

std::vector<Slot> without_timing(const std::vector<Slot>& slots) {
  std::vector<Slot> steps;
  for (const Slot& slot : slots) {
    if (slot.begins) {
      steps.push_back({.writes = slot.begins});
    } else if (slot.writes && slot.source == 0) {
      steps.push_back({.writes = slot.writes});
    }
  }
  return steps;
}

}  // namespace parcurve::detail::hardware
