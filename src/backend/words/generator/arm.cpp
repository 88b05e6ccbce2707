// AArch64 under its standard convention.
#include "backend/words/generator/assembler.hpp"

namespace parcurve::generator {
namespace {

/// x18 is the platform's, and x29 and x30 hold the frame and the return address.
std::vector<std::string> register_names() {
  std::vector<std::string> names;
  for (int i = 0; i < 29; ++i) {
    if (i != 18) names.push_back("x" + std::to_string(i));
  }
  return names;
}

class Arm final : public Assembler {
 public:
  explicit Arm(const Code& code) : Assembler(code, {register_names(), 18, {0, 1, 2, 3, 4, 5}, "sp"}) {}

 private:
  void spell(const Step& step) override {
    const Text a = operand(step.a);
    const Text b = operand(step.b);
    if (step.op == Op::store) return emit("str " + a + ", " + address(b, 8 * step.amount));
    const auto compute = [&](const Text& mnemonic, Value result, const Text& operands) {
      emit(mnemonic + " " + name(take(result)) + ", " + operands);
    };
    if (step.op == Op::multiply) compute("umulh", step.high, a + ", " + b);
    unlock();
    switch (step.op) {
      case Op::add:
      case Op::add_carry:
        carried_ = "cs";
        return compute(step.op == Op::add ? "adds" : "adcs", step.out, a + ", " + b);
      case Op::subtract:
      case Op::subtract_borrow:
        carried_ = "cc";
        return compute(step.op == Op::subtract ? "subs" : "sbcs", step.out, a + ", " + b);
      case Op::select:
        return compute("csel", step.out, b + ", " + a + ", " + carried_);
      case Op::bit_and:
        return compute("and", step.out, a + ", " + b);
      case Op::shift_down:
        return compute("extr", step.out, b + ", " + a + ", " + std::to_string(step.amount));
      default:
        return compute("mul", step.out, a + ", " + b);
    }
  }

  Text operand(Value value) { return code_.is(value, 0) ? "xzr" : name(in_register(value)); }

  bool needs_register(const Step& /*step*/, bool /*is_a*/) const override { return true; }
  Text address(const Text& pointer, std::size_t bytes) const override {
    return "[" + pointer + ", " + std::to_string(bytes) + "]";
  }
  Text labelled(const Text& label) const override { return label; }
  /// No value is ever moved between registers here.
  void load(Register to, const Text& from) override { emit("ldr " + name(to) + ", " + from); }
  void store(Register from, const Text& to) override { emit("str " + name(from) + ", " + to); }

  Text framed(const Text& body, std::size_t stack_words, const std::vector<Text>& saved) const override {
    const Text bytes = std::to_string(16 * detail::divide_up(stack_words + saved.size(), 2));
    // The hint marks where an indirect call may land.
    Text before = "  hint 34\n  sub sp, sp, " + bytes + "\n  .cfi_adjust_cfa_offset " + bytes + "\n";
    Text after;
    for (std::size_t i = 0; i < saved.size(); ++i) {
      const std::size_t offset = 8 * (stack_words + i);
      before += "  str " + saved[i] + ", " + address("sp", offset) + "\n  .cfi_rel_offset " + saved[i] +
                ", " + std::to_string(offset) + "\n";
      after += "  ldr " + saved[i] + ", " + address("sp", offset) + "\n  .cfi_restore " + saved[i] + "\n";
    }
    return before + body + after + "  add sp, sp, " + bytes + "\n  .cfi_def_cfa_offset 0\n  ret\n";
  }

  /// The condition that Op::select asks for. A borrow clears the flag that a carry sets.
  Text carried_;
};

}  // namespace

std::unique_ptr<Assembler> arm_assembler(const Code& code) { return std::make_unique<Arm>(code); }

}  // namespace parcurve::generator
