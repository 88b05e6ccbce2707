// x86-64 under the System V convention, in AT&T syntax.
#include "backend/words/generator/assembler.hpp"

namespace parcurve::generator {
namespace {

class X86 final : public Assembler {
  static constexpr Register r8 = 0, r9 = 1, rsi = 4, rdi = 5, rcx = 6, rax = 7, rdx = 8;

 public:
  explicit X86(const Code& code)
      : Assembler(code, {{"%r8", "%r9", "%r10", "%r11", "%rsi", "%rdi", "%rcx", "%rax", "%rdx", "%rbx",
                          "%rbp", "%r12", "%r13", "%r14", "%r15"},
                         rdx + 1,
                         {rdi, rsi, rdx, rcx, r8, r9},
                         "%rsp"}) {}

 private:
  void spell(const Step& step) override {
    switch (step.op) {
      case Op::add:
        return overwrite("add", step, true);
      case Op::add_carry:
        return overwrite("adc", step, true);
      case Op::subtract:
        return overwrite("sub", step, false);
      case Op::subtract_borrow:
        return overwrite("sbb", step, false);
      case Op::select:
        return overwrite("cmovc", step, false);
      case Op::bit_and:
        return overwrite("and", step, true);
      case Op::multiply_low:
        return overwrite("imul", step, true);
      case Op::shift_down:
        in_register(step.b);
        return overwrite("shrd $" + std::to_string(step.amount) + ",", step, false);
      case Op::multiply:
        return code_.products_keep_carry ? multiply_by_mulx(step) : multiply_by_mul(step);
      case Op::store: {
        const Register from = in_register(step.a);
        return store(from, address(name(in_register(step.b)), 8 * step.amount));
      }
    }
  }

  bool needs_register(const Step& step, bool is_a) const override {
    if (step.op == Op::multiply) {
      // MULX's factor must stay where it is for the rest of its row.
      const auto* before = &step;
      while (before != code_.steps.data() && (--before)->op != Op::multiply) continue;
      return is_a && code_.products_keep_carry && before->op == Op::multiply && before->a == step.a;
    }
    return is_a || step.op == Op::store || step.op == Op::shift_down;
  }

  /// An instruction whose result takes the place of its first operand.
  void overwrite(const Text& mnemonic, const Step& step, bool commutes) {
    const auto is_spare = [&](Value value) { return register_of(value) && dies(value); };
    const bool swapped = commutes && !is_spare(step.a) && is_spare(step.b);
    const Value a = swapped ? step.b : step.a;
    const Value b = swapped ? step.a : step.b;
    const Text from = operand(a);
    const auto source = [&] { return step.op == Op::select ? place_of(b) : operand(b); };
    Register out = 0;
    if (is_spare(a)) {
      out = register_of(a).value();
      const Text other = source();
      assign(out, step.out);
      return emit(mnemonic + " " + other + ", " + name(out));
    }
    const Text other = source();
    out = take(step.out);
    load(out, from);
    emit(mnemonic + " " + other + ", " + name(out));
  }

  /// As place_of, or a constant that fits an instruction.
  Text operand(Value value) {
    const Origin& origin = code_.origins[value];
    const auto number = static_cast<std::int64_t>(origin.number);
    const bool fits = origin.kind == Origin::constant && number == static_cast<std::int32_t>(number);
    return fits ? "$" + std::to_string(number) : place_of(value);
  }

  void multiply_by_mulx(const Step& step) {
    if (!holds(rdx, step.a)) {
      vacate(rdx);
      load(rdx, operand(step.a));
    }
    assign(rdx, step.a);
    const Text other = place_of(step.b);
    unlock();
    const Text low = name(take(step.out));
    emit("mulx " + other + ", " + low + ", " + name(take(step.high)));
  }

  void multiply_by_mul(const Step& step) {
    lock(rax);
    vacate(rdx);
    vacate(rax);
    load(rax, operand(step.a));
    emit("mulq " + place_of(step.b));
    assign(rax, step.out);
    assign(rdx, step.high);
  }

  Text address(const Text& pointer, std::size_t bytes) const override {
    return std::to_string(bytes) + "(" + pointer + ")";
  }
  Text labelled(const Text& label) const override { return label + "(%rip)"; }
  void load(Register to, const Text& from) override { emit("mov " + from + ", " + name(to)); }
  void store(Register from, const Text& to) override { emit("mov " + name(from) + ", " + to); }

  Text framed(const Text& body, std::size_t stack_words, const std::vector<Text>& saved) const override {
    Text before = "  endbr64\n";
    Text after = "  ret\n";
    const auto wrap = [&](const Text& enter, const Text& leave, std::size_t bytes) {
      before += "  " + enter + "\n  .cfi_adjust_cfa_offset " + std::to_string(bytes) + "\n";
      after = "  " + leave + "\n  .cfi_adjust_cfa_offset -" + std::to_string(bytes) + "\n" + after;
    };
    for (const Text& r : saved) {
      wrap("push " + r, "pop " + r, 8);
      before += "  .cfi_rel_offset " + r + ", 0\n";
    }
    const Text room = "$" + std::to_string(8 * stack_words) + ", %rsp";
    if (stack_words != 0) wrap("sub " + room, "add " + room, 8 * stack_words);
    return before + body + after;
  }
};

}  // namespace

std::unique_ptr<Assembler> x86_assembler(const Code& code) { return std::make_unique<X86>(code); }

}  // namespace parcurve::generator
