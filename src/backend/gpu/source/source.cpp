#include "backend/gpu/source/source.hpp"

#include "backend/gpu/source/functions.hpp"
#include "engine/model/forms.hpp"
#include "engine/multiply/endomorphism.hpp"
#include "parcurve/field/safegcd.hpp"

namespace parcurve::detail::gpu {
namespace {

std::string definitions(const CurveParameters& curve, const Sum& sum, bool has_endomorphism) {
  const bool incomplete =
      curve.form == EdwardsForm::name && !form_of<EdwardsForm>(curve).is_complete(curve.modulus);
  std::string text;
  for (const auto& [name, value] : std::initializer_list<std::pair<std::string, std::size_t>>{
           {"FIELD_BITS", curve.field_bits()},
           {"LIMBS", limb_count(curve.modulus)},
           {"STORED_LIMBS", 2 * divide_up(curve.field_bits(), 64)},
           {"MINUS_INVERSE", negated_inverse(words_of(curve.modulus, 1)[0]) & UINT32_MAX},
           {"DIVISION_STEPS", division_steps_for(curve.field_bits())},
           {"INCOMPLETE", incomplete},
           {"HAS_COFACTOR", curve.cofactor != 1},
           {"PARTS", has_endomorphism ? 2 : 1},
           {"TERMS", sum.terms},
           {"HAS_TABLE", sum.has_table},
           {"NUMBER_PIECES", sum.map != nullptr ? number_pieces(curve, *sum.map) : 0},
           {"MAP_CLEARS", sum.map != nullptr && sum.map->cofactor != 1},
           {"LARGEST_GROUP", largest_group},
           {"WINDOW_BITS", window_bits},
           {"ROW_BITS", row_bits},
           {"TABLE_WIDTH", table_width(curve)},
           {"REFUSED", refused},
           {"WRITTEN", written},
           {"SMALL_ORDER", small_order},
           {"FROM_USERS", from_users},
           {"TO_USERS", to_users},
           {"SUBTRACTING", subtracting}})
    text += "#define " + name + ' ' + std::to_string(value) + "u\n";
  return text;
}

std::string arithmetic(const mpz_class& p, Spelling spelling, bool inlined) {
  const auto function = [&](const std::string& signature, const Chain& chain) {
    return (inlined ? "INLINE fe " : "APART fe ") + signature + " {\n  fe r;\n" + spelled(chain, spelling) +
           "  return r;\n}\n";
  };
  const std::string opaque = spelling == Spelling::ptx ? "ASM(\"\" : \"+r\"(a));\n  return a;"
                                                       : "volatile u32 copy = a;\n  return copy;";
  return "INLINE u32 opaque(u32 a) {\n  " + opaque + "\n}\n" + function("fe_add(fe a, fe b)", sum_chain(p)) +
         function("fe_sub(fe a, fe b)", difference_chain(p)) + function("fe_half(fe a)", half_chain(p)) +
         function("fe_mul(fe a, fe b)", product_chain(p)) + function("fe_sqr(fe a)", square_chain(p));
}

}  // namespace

std::string Recipe::name() const {
  if (conversion != nullptr) return std::string(conversion->name);
  if (entry != "multiply") return entry;
  if (sum.map != nullptr) return sum.terms == 0 ? "hash" : "mask";
  if (!sum.has_table) return entry;
  return sum.terms == 0 ? "table" : "table_and_" + std::to_string(sum.terms);
}

KernelSource kernel_source(const CurveParameters& curve, const Recipe& recipe, Spelling spelling) {
  const auto endomorphism = recipe.sum.terms != 0 ? Endomorphism::of(curve) : std::nullopt;
  std::vector<std::string> files{"field", "inversion", "records"};
  if (recipe.entry == "add" || recipe.entry == "multiply") files.emplace_back("passage");
  if (recipe.entry == "multiply") files.emplace_back("windows");
  files.push_back(recipe.entry);
  KernelSource source{"// " + recipe.name() + '\n', recipe.entry, curve.field_bits() <= 256};
  for (const std::string& file : files) source.text += kernel_files().at(file + ".cl");

  // Other vendors' compilers take up to a minute over inlined arithmetic, and a wide field's loop would
  // outgrow the instruction cache.
  const bool inlined = spelling == Spelling::ptx && source.is_narrow;
  for (const auto& [mark, generated] :
       {std::pair<std::string_view, std::string>{"// @definitions",
                                                 definitions(curve, recipe.sum, endomorphism.has_value())},
        {"// @arithmetic", arithmetic(curve.modulus, spelling, inlined)},
        {"// @constants", field_constants(curve.modulus)},
        {"// @formulas", traced_formulas(curve, recipe, endomorphism ? endomorphism->beta : 1)}})
    source.text.replace(source.text.find(mark), mark.size(), generated);
  return source;
}

}  // namespace parcurve::detail::gpu
