#include "research/hardware/folder.hpp"

#include <iomanip>
#include <sstream>

#include "parcurve/support/text.hpp"
#include "research/hardware/vectors.hpp"

namespace parcurve::detail::hardware {
namespace {

constexpr std::array opcode_names{"none",     "add",    "sub",    "pick",  "collect",
                                  "multiply", "load_x", "load_y", "check", "store"};
constexpr std::array flow_names{"go_on", "jump", "skip", "repeat", "finish"};

/// One word, which neither VHDL, a tool's pragmas nor Markdown can take for anything else.
std::string as_word(const std::string& name) {
  constexpr std::string_view kept = "abcdefghijklmnopqrstuvwxyz0123456789-./";
  std::string word = name.substr(0, 80);
  for (char& c : word) c = kept.find(lower_case(c)) == std::string_view::npos ? '_' : c;
  return word;
}

std::string truth(bool value) { return value ? "true" : "false"; }

std::string literal(const mpz_class& value, std::size_t bits) {
  return std::to_string(bits) + "x\"" + value.get_str(16) + '"';
}

std::string constants_of(const Design& design, std::size_t width) {
  std::vector<std::string> lines(design.constants.size());
  for (std::size_t i = 0; i < lines.size(); ++i)
    lines[i] = "    " + std::to_string(i) + " => " + literal(design.constants[i], width);
  return joined(lines, ",\n");
}

std::string microcode_of(const Design& design) {
  std::ostringstream out;
  for (std::size_t line = 0; line < design.microcode.size(); ++line) {
    const Instruction& i = design.microcode[line];
    if (!i.heading.empty()) out << "\n    -- " << i.heading << ".\n";
    out << std::setw(7) << line << " => (" << std::setw(8) << opcode_names.at(std::size_t(i.operation));
    for (const std::size_t field : {i.dest, i.a, i.b, i.test, i.source, i.start, i.idle})
      out << ", " << std::setw(2) << field;
    out << ", " << std::setw(6) << flow_names.at(std::size_t(i.flow)) << ", " << std::setw(3) << i.target
        << ')' << (line + 1 < design.microcode.size() ? ',' : ' ') << "  -- " << i.comment << '\n';
  }
  return out.str();
}

std::string requests_of(const Curve& curve, const Design& design) {
  const auto element = [&](const mpz_class& value) {
    return literal(value, curve.parameters().field_bits());
  };
  const auto bit = [](bool value) { return value ? "'1'" : "'0'"; };
  std::vector<std::string> requests;
  for (const Vector& v : test_vectors(curve)) {
    const std::vector<std::string> fields{
        literal(v.scalar, design.scalar_bits),
        element(v.x),
        element(v.y),
        bit(v.valid) + std::string(", ") + bit(v.infinity),
        element(v.product_x),
        element(v.product_y),
        std::to_string(design.choices.cores == 0 ? design.cycles(v.scalar) : 0)};
    requests.push_back("    -- " + v.name + "\n    " + std::to_string(requests.size() + 1) + " => (" +
                       joined(fields, ",\n          ") + ')');
  }
  return joined(requests, ",\n");
}

std::map<std::string, std::string> gaps_of(const Curve& curve, const Design& design) {
  const CurveParameters& c = curve.parameters();
  const std::size_t width = c.field_bits();
  const MultiplierShape& shape = design.shape;
  std::string kind_in_vhdl(shape.kind);
  std::ranges::replace(kind_in_vhdl, '-', '_');
  const mpz_class digit_radix = power_of_two(shape.digit_bits);
  const mpz_class clearing =
      c.is_binary() ? mpz_class(0) : digit_radix - inverse_vartime(c.modulus, digit_radix);
  return {{"curve", as_word(c.name)},
          {"algorithm", design.choices.algorithm},
          {"timing", design.is_constant_time() ? "constant time" : "variable time"},
          {"coordinates", design.choices.coordinates},
          {"multipliers", std::to_string(design.choices.multipliers)},
          {"kind", std::string(shape.kind)},
          {"kind_in_vhdl", kind_in_vhdl},
          {"cycles", cycles_in_words(design)},
          {"max_cycles", std::to_string(design.max_cycles())},
          {"product_cycles", std::to_string(shape.delay)},
          {"cores", std::to_string(design.choices.cores)},
          {"groups", std::to_string(design.groups)},
          {"width", std::to_string(width)},
          {"scalar_bits", std::to_string(design.scalar_bits)},
          {"binary", truth(c.is_binary())},
          {"non_adjacent", truth(design.recoding.non_adjacent)},
          {"low_digit_first", truth(design.recoding.low_digit_first)},
          {"registers", std::to_string(design.registers)},
          {"digit_bits", std::to_string(shape.digit_bits)},
          {"modulus", literal(c.modulus % power_of_two(width), width)},
          {"clearing", clearing.get_str()},
          {"exponent", literal(design.exponent, width)},
          {"generator", to_hex(curve.generator())},
          {"constants", constants_of(design, width)},
          {"microcode", microcode_of(design)},
          {"requests", requests_of(curve, design)}};
}

std::string filled(const std::string& pattern, const std::map<std::string, std::string>& gaps) {
  std::istringstream pieces(pattern);
  std::string text;
  for (std::string piece; std::getline(pieces, piece, '@');) {
    text += piece;
    if (std::getline(pieces, piece, '@')) text += gaps.at(piece);
  }
  return text;
}

}  // namespace

std::string cycles_in_words(const Design& design) {
  const std::string mean = std::to_string(design.cycles_an_answer);
  if (design.choices.cores != 0)
    return mean + " or somewhat more for each answer of a long stream; simulate measures it";
  if (design.is_constant_time()) return mean + " for every scalar";
  return mean + " on average: " + std::to_string(design.base.cycles) + ", and " +
         std::to_string(design.digit.cycles) + " for each " +
         (design.recoding.non_adjacent ? "nonzero digit of the scalar's NAF" : "1 bit of the scalar");
}

Files folder_of(const Curve& curve, const Design& design) {
  const auto gaps = gaps_of(curve, design);
  const bool streams = design.choices.cores != 0;
  Files files;
  for (const auto& [source, text] : fixed_files()) {
    if (source.starts_with(streams ? "single/" : "stream/")) continue;
    std::string path =
        source.starts_with(streams ? "stream/" : "single/") ? source.substr(source.find('/') + 1) : source;
    const bool has_gaps = path.ends_with(".in");
    if (has_gaps) path.resize(path.rfind('.'));
    files[path] += has_gaps ? filled(text, gaps) : text;
  }
  return files;
}

std::string summary_of(const Design& design) {
  const Choices& c = design.choices;
  std::string lines =
      "algorithm: " + c.algorithm + (design.is_constant_time() ? " (constant-time)" : " (variable-time)") +
      "\ncoordinates: " + c.coordinates + "\nmultipliers: " + std::to_string(c.multipliers) + '\n';
  if (c.cores != 0)
    lines += "cores: " + std::to_string(c.cores) + "\ngroups: " + std::to_string(design.groups) + '\n';
  return lines + "cycles: " + cycles_in_words(design) + '\n';
}

}  // namespace parcurve::detail::hardware

parcurve::hardware::Generated parcurve::hardware::generate(const Curve& curve, const Choices& choices) {
  using namespace detail::hardware;
  const Design design = make_design(curve.parameters(), choices);
  return {folder_of(curve, design), summary_of(design)};
}
