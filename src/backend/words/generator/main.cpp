// Writes the C++ file that defines generated_routines, for the architecture that compiles that file.
#include <fstream>
#include <iostream>

#include "backend/words/edwards_formulas.hpp"
#include "backend/words/generator/assembler.hpp"
#include "backend/words/generator/formula.hpp"
#include "parcurve/coordinates/jacobian.hpp"
#include "parcurve/coordinates/x_only.hpp"
#include "parcurve/curve/weierstrass.hpp"

namespace parcurve::generator {
namespace {

using detail::PrimeShape;
using detail::WordReduction;
using Nodes = std::vector<Formula::Node>;
using Text = std::string;

struct InstructionSet {
  Text macro;
  Text backend;
  bool products_keep_carry;
  std::unique_ptr<Assembler> (*assembler)(const Code&);
};

/// A member of PrimeRoutines, or of its kernels.
struct Member {
  Text name;
  std::function<Nodes(Formula&)> note;
};

template <std::size_t Count>
std::array<Formula::Node, Count> inputs(Formula& formula, std::size_t argument, bool are_products = false) {
  std::array<Formula::Node, Count> nodes{};
  for (std::size_t i = 0; i < Count; ++i) nodes[i] = formula.input(argument, i, are_products);
  return nodes;
}

/// In the order of WordKernels.
std::vector<Member> kernels() {
  const auto kernel = [](const Text& name, auto operation) {
    return Member{name, [=](Formula& formula) {
                    return Nodes{operation(NotingField(formula), formula.input(1, 0), formula.input(2, 0))};
                  }};
  };
  return {kernel("multiply", [](const NotingField& f, auto a, auto b) { return f.mul(a, b); }),
          kernel("square", [](const NotingField& f, auto a, auto /*b*/) { return f.sqr(a); }),
          kernel("add", [](const NotingField& f, auto a, auto b) { return f.add(a, b); }),
          kernel("subtract", [](const NotingField& f, auto a, auto b) { return f.sub(a, b); }),
          kernel("half", [](const NotingField& f, auto a, auto /*b*/) { return f.half(a); })};
}

/// One of PrimeRoutines' arrays of fused steps.
std::vector<Member> fused_steps(const Text& name) {
  std::vector<Member> members;
  for (std::size_t subtrahends = 0; subtrahends <= (name == "square" ? 2 : 1); ++subtrahends) {
    members.push_back({name + std::to_string(subtrahends), [=](Formula& formula) {
                         const NotingField f(formula);
                         std::size_t next = Code::constants_argument + 1;
                         const auto a = formula.input(1, 0);
                         auto b = name == "square" ? a : formula.input(2, 0);
                         if (name == "multiply_difference") b = f.sub(b, formula.input(next++, 0));
                         auto result = f.mul(a, b);
                         for (std::size_t i = 0; i < subtrahends; ++i)
                           result = f.sub(result, formula.input(next++, 0));
                         return Nodes{result};
                       }});
  }
  return members;
}

using Law = formula::Formulas<Jacobian, WeierstrassForm>;
using Equation = formula::Equation<NotingField, WeierstrassForm>;

Member jacobian_twice(const Text& name, int a) {
  return {name, [a](Formula& formula) {
            Equation curve(NotingField(formula), WeierstrassForm{a, 1});
            curve.a4 = formula.input(2, 0);
            const auto [x, y, z] = Law::twice(curve, inputs<3>(formula, 1));
            return Nodes{x, y, z};
          }};
}

Member jacobian_add(const Text& name, bool affine) {
  return {name, [affine](Formula& formula) {
            const Equation curve(NotingField(formula), WeierstrassForm{1, 1});
            const auto p = inputs<3>(formula, 1);
            const auto q = inputs<3>(formula, 2);
            const auto [x, y, z] =
                affine ? Law::add(curve, p, AffinePoint<NotingField>{q[0], q[1]}) : Law::add(curve, p, q);
            return Nodes{x, y, z};
          }};
}

/// A word of the argument, as montgomery_ladder_step takes a24.
struct WordFactor {
  Value word;

  formula::Term<NotingField> times_minus(const auto& a, const auto& c) const {
    return {a.field, a.field.sub(a.field.scale(a.value, word), c.value)};
  }
};

Nodes ladder_step(Formula& formula) {
  Code& code = formula.residues.code;
  const WordFactor a24{code.word_at(code.argument(2), formula.residues.shape.stride())};
  const auto [px, pz, qx, qz] = inputs<4>(formula, 1, true);
  XPoint<NotingField> p{px, pz};
  XPoint<NotingField> q{qx, qz};
  detail::montgomery_ladder_step(NotingField(formula), formula.input(2, 0), p, q, {}, a24);
  return {p.x, p.z, q.x, q.z};
}

Member edwards_twice(const Text& name, bool with_t) {
  return {name, [with_t](Formula& formula) {
            const auto p =
                detail::minus_one_edwards::twice(NotingField(formula), inputs<4>(formula, 1, true), with_t);
            return Nodes(p.begin(), p.end() - (with_t ? 0 : 1));
          }};
}

Member edwards_add(const Text& name, bool affine, bool with_t) {
  return {name, [=](Formula& formula) {
            const auto p = detail::minus_one_edwards::add(NotingField(formula), inputs<4>(formula, 1, true),
                                                          inputs<4>(formula, 2), affine, {}, with_t);
            return Nodes(p.begin(), p.end() - (with_t ? 0 : 1));
          }};
}

/// In the order of PrimeRoutines. A multiplication's doubling and addition must fit a CPU's cache of decoded
/// instructions together, so the longest additions are left to the kernels. Few CPUs need the x86-64 code
/// without MULX, so that has fewer formulas still.
std::vector<Member> formulas(const PrimeShape& shape, const InstructionSet& set) {
  const bool narrow = shape.words <= 4;
  const bool general = narrow && shape.prime == nullptr;
  const bool is_25519 = shape.name == "p25519";
  std::vector<Member> members;
  if (!set.products_keep_carry && (!narrow || shape.name == "dense4")) return members;
  if (set.products_keep_carry || !is_25519) {
    if (general) members.push_back(jacobian_twice("twice_a_zero", 0));
    if (!is_25519) members.push_back(jacobian_twice("twice_a_minus_three", -3));
    if (general || is_25519) members.push_back(jacobian_twice("twice_any_a", 1));
    if (narrow && shape.name != "dense4") members.push_back(jacobian_add("add", false));
    if (narrow) members.push_back(jacobian_add("add_affine", true));
  }
  if (!is_25519) return members;
  members.insert(members.end(), {{"ladder_step", ladder_step},
                                 edwards_twice("edwards_twice", false),
                                 edwards_twice("edwards_twice_with_t", true),
                                 edwards_add("edwards_add", false, false),
                                 edwards_add("edwards_add_with_t", false, true),
                                 edwards_add("edwards_add_affine_with_t", true, true)});
  return members;
}

/// Defines a function of that C++ type, and gives its name.
Text define(std::ostream& out, const InstructionSet& set, const PrimeShape& shape, const Member& member,
            const Text& type, const Text& kind) {
  Code code(set.products_keep_carry);
  Residues residues(code, shape);
  Formula formula(residues);
  formula.write(member.note(formula));
  const Text name = "parcurve_" + set.backend + "_" + Text(shape.name) + "_" + kind + "_" + member.name;
  out << "extern \"C\" [[gnu::visibility(\"hidden\")]] " << type << " " << name << ";\n"
      << "asm(R\"(\n.pushsection .text\n.p2align 5\n.globl " << name << "\n.hidden " << name << "\n.type "
      << name << ", %function\n"
      << name << ":\n  .cfi_startproc\n"
      << set.assembler(code)->assemble() << "  .cfi_endproc\n.size " << name << ", . - " << name
      << "\n.popsection\n)\");\n";
  return name;
}

void write_file(std::ostream& out) {
  const std::array sets{InstructionSet{"__x86_64__", "portable", false, x86_assembler},
                        InstructionSet{"__x86_64__", "avx2", true, x86_assembler},
                        InstructionSet{"__aarch64__", "portable", true, arm_assembler}};
  out << "#include \"backend/words/routines.hpp\"\nnamespace parcurve::detail {\n";
  Text cases;
  for (const InstructionSet& set : sets) {
    const Text condition = "#if defined(" + set.macro + ") && defined(__LP64__)\n";
    out << condition;
    cases += condition;
    for (std::size_t i = 0; i < detail::prime_shapes.size(); ++i) {
      const PrimeShape& shape = detail::prime_shapes[i];
      cases += "if (shape == " + std::to_string(i) + " && backend == Backend::" + set.backend +
               ") {\nstatic constexpr PrimeRoutines routines{.kernels = {";
      for (const Member& member : kernels()) {
        const Text type = "std::remove_pointer_t<decltype(WordKernels::" + member.name + ")>";
        cases += define(out, set, shape, member, type, "field") + ", ";
      }
      cases += "}";
      for (const Text name : {"multiply", "multiply_difference", "square"}) {
        if (set.backend != "portable" || shape.words > 4) break;
        cases += ", ." + name + " = {";
        for (const Member& member : fused_steps(name))
          cases += define(out, set, shape, member, "FusedRoutine", "field") + ", ";
        cases += "}";
      }
      for (const Member& member : formulas(shape, set))
        cases += ", ." + member.name + " = " + define(out, set, shape, member, "Routine", "point");
      cases += "};\nreturn &routines;\n}\n";
    }
    out << "#endif\n";
    cases += "#endif\n";
  }
  out << "const PrimeRoutines* generated_routines([[maybe_unused]] std::size_t shape, [[maybe_unused]] "
         "Backend backend) {\n"
      << cases << "return nullptr;\n}\n}\n";
}

}  // namespace
}  // namespace parcurve::generator

int main(int count, char** arguments) try {
  if (count != 2) throw std::invalid_argument("name the file to write");
  std::ofstream out;
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.open(arguments[1]);
  parcurve::generator::write_file(out);
  out.close();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
