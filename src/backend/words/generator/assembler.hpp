#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "backend/words/generator/code.hpp"

namespace parcurve::generator {

/// Turns a Code into assembly. This class puts values in registers, and a derived one spells the
/// instructions.
///
/// Code has no branch, so every use of a value is known. When the registers run out, the value that can stay
/// in memory the longest goes there (Belady, "A study of replacement algorithms for a virtual-storage
/// computer", 1966). Moves keep the carry, so one may come anywhere.
class Assembler {
 public:
  using Text = std::string;
  /// An index of the registers' names.
  using Register = std::size_t;

  virtual ~Assembler() = default;
  /// The instructions of a function, and after them its constants. Call it once.
  Text assemble();

 protected:
  struct Convention {
    /// In the order in which they are to be taken. Those from `first_saved` on belong to the caller.
    std::vector<Text> names;
    Register first_saved;
    std::vector<Register> arguments;
    Text stack_pointer;
  };
  Assembler(const Code& code, Convention convention);

  virtual void spell(const Step& step) = 0;
  /// Whether the step needs its `a`, or its `b`, in a register.
  virtual bool needs_register(const Step& step, bool is_a) const = 0;
  virtual Text address(const Text& pointer, std::size_t bytes) const = 0;
  /// The place of a constant that has this label.
  virtual Text labelled(const Text& label) const = 0;
  /// `from` is a register or a place in memory.
  virtual void load(Register to, const Text& from) = 0;
  virtual void store(Register from, const Text& to) = 0;
  /// The body, between the instructions that make room for so many words on the stack and save registers.
  virtual Text framed(const Text& body, std::size_t stack_words, const std::vector<Text>& saved) const = 0;

  void emit(const Text& instruction) { body_ += "  " + instruction + "\n"; }
  const Text& name(Register r) const { return convention_.names[r]; }
  std::optional<Register> register_of(Value value) const;
  bool holds(Register r, Value value) const { return held_[r] == value; }
  /// Whether no step after this one uses it.
  bool dies(Value value) const { return uses_[value].empty() || uses_[value].back().step <= now_; }

  /// These give the value's register or else its place in memory, or its register in any case. The register
  /// that they name keeps its contents until `unlock`.
  Text place_of(Value value);
  Register in_register(Value value);
  void lock(Register r) { locked_.insert(r); }
  /// The operands have been read, so their registers may be written.
  void unlock();

  /// A register for a result. It still has what it held, since that is only copied to memory.
  Register take(Value result);
  /// That register in particular, after moving out a value that it alone holds.
  void vacate(Register r);
  void assign(Register r, Value value);

  const Code& code_;

 private:
  struct Use {
    std::size_t step;
    bool in_register;
  };

  bool has_other_place(Register r) const;
  std::size_t next_use(Value value, bool in_register) const;

  Convention convention_;
  std::vector<Value> held_;
  std::set<Register> locked_;
  Register registers_used_ = 0;
  std::vector<std::vector<Use>> uses_;
  /// For each word of the stack frame, the value that is there.
  std::vector<Value> stack_;
  std::vector<Word> constants_;
  std::size_t now_ = 0;
  Text body_;
};

/// It uses MULX if the code's products must keep the carry, and otherwise only what every such CPU has.
std::unique_ptr<Assembler> x86_assembler(const Code& code);
std::unique_ptr<Assembler> arm_assembler(const Code& code);

}  // namespace parcurve::generator
