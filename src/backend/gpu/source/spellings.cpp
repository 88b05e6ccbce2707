// A chain as C, which any device takes, and as NVIDIA's PTX, which can name the carry flag.
#include <sstream>

#include "backend/gpu/source/chains.hpp"

namespace parcurve::detail::gpu {
namespace {

std::string input_limb(const Chain& chain, std::size_t variable) {
  const std::size_t n = chain.outputs.size();
  return (variable < n ? "a.v[" : "b.v[") + std::to_string(variable % n) + ']';
}

std::string in_c(const Chain& chain) {
  const auto name = [&](Limb limb) {
    if (limb.is_constant) return std::to_string(limb.value) + 'u';
    return limb.value < chain.inputs * chain.outputs.size() ? input_limb(chain, limb.value)
                                                            : 't' + std::to_string(limb.value);
  };
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << "  u64 wide, carry = 0;\n";
  for (const Step& step : chain.steps) {
    if (step.kind == Step::shift_down) {
      out << "  const u32 t" << step.result << " = (u32)(((u64)" << name(step.operands[1]) << " << 32 | "
          << name(step.operands[0]) << ") >> " << name(step.operands[2]) << ");\n";
      continue;
    }
    out << "  wide = (u64)" << name(step.operands[0]) << ' ' << "+-**&^"[step.kind] << ' '
        << name(step.operands[1]);
    if (step.kind == Step::wide_product) out << " + " << name(step.operands[2]);
    if (step.carry_in) out << (step.kind == Step::subtract ? " - carry" : " + carry");
    out << "; const u32 t" << step.result << " = (u32)wide;";
    if (step.kind == Step::wide_product)
      out << " wide = (wide >> 32) + " << name(step.operands[3]) << "; const u32 t" << step.result + 1
          << " = (u32)wide;";
    if (step.carry_out)
      out << (step.kind == Step::subtract ? " carry = wide >> 63;" : " carry = wide >> 32;");
    out << '\n';
  }
  for (std::size_t i = 0; i < chain.outputs.size(); ++i)
    out << "  r.v[" << i << "] = " << name(chain.outputs[i]) << ";\n";
  return out.str();
}

/// One asm statement, since nothing keeps the flag from one to the next.
std::string in_ptx(const Chain& chain) {
  const std::size_t n = chain.outputs.size();
  const auto name = [&](Limb limb) {
    if (limb.is_constant) return std::to_string(limb.value);
    return limb.value < chain.inputs * n ? '%' + std::to_string(n + limb.value)
                                         : 't' + std::to_string(limb.value);
  };
  std::string text = "  ASM(\"{ .reg .u64 w; .reg .u32 t<" + std::to_string(chain.variables) + ">;\"\n";
  const auto instruction = [&](const std::string& code, const std::string& result,
                               const std::vector<Limb>& operands) {
    text += "      \"" + code + ' ' + result;
    for (const Limb limb : operands) text += ", " + name(limb);
    text += ";\"\n";
  };
  for (const Step& step : chain.steps) {
    const std::string in = step.carry_in ? "c" : "";
    const std::string out = step.carry_out ? ".cc.u32" : ".u32";
    const std::string result = 't' + std::to_string(step.result);
    const std::vector<Limb>& x = step.operands;
    switch (step.kind) {
      case Step::add:
      case Step::subtract:
        instruction((step.kind == Step::add ? "add" : "sub") + in + out, result, x);
        break;
      case Step::low_product:
        instruction("mul.lo.u32", result, x);
        break;
      case Step::wide_product:
        // NVIDIA's assembler may take such a product's halves apart, if it is given them apart.
        if (step.is_bare_product()) {
          instruction("mul.wide.u32", "w", {x[0], x[1]});
          instruction("mov.b64", '{' + result + ", t" + std::to_string(step.result + 1) + "}, w", {});
          break;
        }
        instruction("mad" + in + ".lo.cc.u32", result, {x[0], x[1], x[2]});
        instruction("madc.hi" + out, 't' + std::to_string(step.result + 1), {x[0], x[1], x[3]});
        break;
      case Step::shift_down:
        instruction("shf.r.clamp.b32", result, x);
        break;
      case Step::bit_and:
      case Step::bit_xor:
        instruction(step.kind == Step::bit_and ? "and.b32" : "xor.b32", result, x);
    }
  }
  for (std::size_t i = 0; i < n; ++i) instruction("mov.u32", '%' + std::to_string(i), {chain.outputs[i]});
  text += "      \"}\"\n     ";
  for (std::size_t i = 0; i < n; ++i)
    text += (i == 0 ? " : " : ", ") + ("\"=r\"(r.v[" + std::to_string(i) + "])");
  for (std::size_t i = 0; i < chain.inputs * n; ++i)
    text += (i == 0 ? " : " : ", ") + ("\"r\"(" + input_limb(chain, i) + ')');
  return text + ");\n";
}

}  // namespace

std::string spelled(const Chain& chain, Spelling spelling) {
  return spelling == Spelling::ptx ? in_ptx(chain) : in_c(chain);
}

}  // namespace parcurve::detail::gpu
