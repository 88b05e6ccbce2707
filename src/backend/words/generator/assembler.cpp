#include "backend/words/generator/assembler.hpp"

namespace parcurve::generator {
namespace {

/// The index of an entry, which is added if it is missing.
template <class T>
std::size_t index_in(std::vector<T>& entries, const T& entry) {
  const auto index = static_cast<std::size_t>(std::ranges::find(entries, entry) - entries.begin());
  if (index == entries.size()) entries.push_back(entry);
  return index;
}

/// Local labels may repeat from one function to the next.
std::string label_of(std::size_t constant) { return std::to_string(constant + 10); }

}  // namespace

Assembler::Assembler(const Code& code, Convention convention)
    : code_(code),
      convention_(std::move(convention)),
      held_(convention_.names.size(), no_value),
      uses_(code.origins.size()) {}

Assembler::Text Assembler::assemble() {
  for (std::size_t i = 0; i < code_.steps.size(); ++i) {
    for (const bool is_a : {true, false}) {
      const Value value = is_a ? code_.steps[i].a : code_.steps[i].b;
      uses_[value].push_back({i, needs_register(code_.steps[i], is_a)});
      if (code_.origins[value].kind == Origin::memory)
        uses_[code_.origins[value].pointer].push_back({i, true});
    }
  }
  for (Value value = 0; value < code_.origins.size(); ++value) {
    if (code_.origins[value].kind == Origin::argument && !uses_[value].empty())
      held_[convention_.arguments[code_.origins[value].number]] = value;
  }
  for (; now_ < code_.steps.size(); ++now_) {
    spell(code_.steps[now_]);
    unlock();
    std::ranges::replace_if(stack_, [&](Value value) { return value != no_value && dies(value); }, no_value);
  }
  std::vector<Text> saved;
  for (Register r = convention_.first_saved; r < registers_used_; ++r) saved.push_back(name(r));
  Text text = framed(body_, stack_.size(), saved) + "  .p2align 3\n";
  for (std::size_t i = 0; i < constants_.size(); ++i)
    text += label_of(i) + ": .quad " + std::to_string(constants_[i]) + "\n";
  return text;
}

std::optional<Assembler::Register> Assembler::register_of(Value value) const {
  const auto found = std::ranges::find(held_, value);
  return found != held_.end() ? std::optional<Register>(found - held_.begin()) : std::nullopt;
}

Assembler::Text Assembler::place_of(Value value) {
  if (const auto r = register_of(value)) {
    locked_.insert(*r);
    return name(*r);
  }
  const Origin& origin = code_.origins[value];
  if (origin.kind == Origin::memory) return address(name(in_register(origin.pointer)), 8 * origin.number);
  if (origin.kind == Origin::constant) return labelled(label_of(index_in(constants_, origin.number)) + "f");
  if (std::ranges::count(stack_, value) == 0) throw std::logic_error("a value was lost");
  return address(convention_.stack_pointer, 8 * index_in(stack_, value));
}

Assembler::Register Assembler::in_register(Value value) {
  const Text from = place_of(value);
  if (!register_of(value)) load(take(value), from);
  return register_of(value).value();
}

void Assembler::unlock() {
  locked_.clear();
  std::ranges::replace_if(held_, [&](Value value) { return value != no_value && dies(value); }, no_value);
}

bool Assembler::has_other_place(Register r) const {
  const Origin::Kind kind = code_.origins[held_[r]].kind;
  return kind == Origin::memory || kind == Origin::constant || std::ranges::count(held_, held_[r]) > 1 ||
         std::ranges::count(stack_, held_[r]) != 0;
}

std::size_t Assembler::next_use(Value value, bool in_register) const {
  const auto found = std::ranges::find_if(
      uses_[value], [&](const Use& use) { return use.step >= now_ && (use.in_register || !in_register); });
  return found != uses_[value].end() ? found->step : SIZE_MAX;
}

Assembler::Register Assembler::take(Value result) {
  const auto merit = [&](Register r) {
    if (held_[r] == no_value) return std::tuple(SIZE_MAX, true, SIZE_MAX);
    return std::tuple(next_use(held_[r], true), has_other_place(r), next_use(held_[r], false));
  };
  std::optional<Register> best;
  for (Register r = 0; r < held_.size(); ++r) {
    if (!locked_.contains(r) && (!best || merit(r) > merit(*best))) best = r;
  }
  const Register r = best.value();
  if (held_[r] != no_value && !has_other_place(r)) {
    const std::size_t slot = index_in(stack_, no_value);
    stack_[slot] = held_[r];
    store(r, address(convention_.stack_pointer, 8 * slot));
  }
  assign(r, result);
  return r;
}

void Assembler::vacate(Register r) {
  locked_.insert(r);
  const Value value = held_[r];
  if (value != no_value && !has_other_place(r)) {
    const Register to = take(value);
    load(to, name(r));
    locked_.erase(to);
  }
  held_[r] = no_value;
}

void Assembler::assign(Register r, Value value) {
  held_[r] = value;
  locked_.insert(r);
  registers_used_ = std::max(registers_used_, r + 1);
}

}  // namespace parcurve::generator
