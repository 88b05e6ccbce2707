#include <nlohmann/json.hpp>

#include "curves/curve_file.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

using Json = nlohmann::json;

Json builtin(const std::string& name) {
  return Json::parse(std::ifstream(PARCURVE_SOURCE "/curves/" + name + ".json"));
}

std::string error_with(const std::string& name, const std::string& path, const Json& value) {
  Json file = builtin(name);
  file[Json::json_pointer(path)] = value;
  return error_of([&] { Curve::from_json(file.dump()); });
}

void expect_works(const Curve& curve, const Reference& r, const Xy& p, const mpz_class& scale = 1) {
  const auto shown = [&](Xy q) {
    return r.encode(q ? Xy(std::pair{r.times(q->first, scale), r.times(q->second, scale)}) : q);
  };
  const Bytes point = shown(p);
  const Results results = curve.multiply(Bytes{201}, std::vector<ByteView>(9, point));
  EXPECT_EQ(to_hex(results[8].point), to_hex(shown(r.multiply(201, p)))) << curve.name();
}

TEST(CurveFile, EveryBuiltInCurvePassesTheChecks) {
  for (const std::string_view file : detail::builtin_curve_files())
    EXPECT_EQ(Curve::from_json(file).name(), Json::parse(file)["name"].get<std::string>());
}

TEST(CurveFile, FaultsAreNamed) {
  const std::vector<std::tuple<std::string, std::string, Json, std::string>> cases{
      {"secp192r1", "/field/p", "0x" + std::string(48, 'f'), "not prime"},
      {"secp192r1", "/field/p", "0x1" + std::string(2100, '1'), "limit of 8192 bits"},
      {"secp192r1", "/field/p", "ff", "hex with 0x"},
      {"secp192r1", "/field/type", "Extension", "extension field"},
      {"secp192r1", "/params/b/raw", "2", "singular"},
      {"secp192r1", "/params/b/raw", "7", "generator is not on the curve"},
      {"secp192r1", "/order", "0xffff", "order is wrong"},
      {"secp192r1", "/generator", nullptr, "no 'generator'"},
      {"secp192r1", "/generator/x/raw", "", "no 'generator x'"},
      {"secp192r1", "/form", "Hessian", "form 'hessian'"},
      {"sect163k1", "/field/basis", "normal", "normal basis"},
      {"sect163k1", "/field/poly/1/power", 9, "not irreducible"},
      {"sect163k1", "/params/b/raw", "0", "singular"},
      {"curve25519", "/params/a/raw", "-2", "singular"},
      {"dik256", "/params/a/raw", 0, "singular"},
      {"edwards25519", "/params/d/raw", "-1", "singular"}};
  for (const auto& [name, path, value, words] : cases)
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, words, error_with(name, path, value));
  EXPECT_ERROR(Curve::from_json(std::string(100000, '[')), "nested");
  EXPECT_ERROR(Curve::from_json(std::string(5 << 20, ' ')), "limit of 4 MiB");
  EXPECT_ERROR(Curve::from_json("{\"name\": "), "not a curve in JSON");
  EXPECT_ERROR(Curve::load("missing.json:a"), "cannot read missing.json");
}

TEST(CurveFile, ACategoryNeedsAName) {
  const std::string file =
      "\xef\xbb\xbf" + Json{{"curves", {builtin("secp192r1"), builtin("dik256")}}}.dump(1);
  EXPECT_EQ(Curve::from_json(file, "p-192").name(), "secp192r1");
  EXPECT_ERROR(Curve::from_json(file), "secp192r1, dik256");
  EXPECT_ERROR(Curve::from_json(file, "other"), "no curve 'other'");
}

TEST(CurveFile, RandomDamageIsRefusedOrLeavesAWorkingCurve) {
  Random random;
  for (int round = 0; round < 300; ++round) {
    std::string text =
        builtin(random.pick(std::array{"brainpoolP160r1", "sect163k1", "edwards25519"})).dump();
    text.replace(random.index(text.size()), random.index(3), 1,
                 random.pick(std::string_view("01af-x\"{}[],: ")));
    try {
      const Curve curve = Curve::from_json(text);
      const Reference r(curve.parameters());
      expect_works(curve, r, r.generator());
    } catch (const std::invalid_argument& refusal) {
      EXPECT_STRNE(refusal.what(), "");
    }
  }
}

TEST(CurveFile, AnEdwardsCurveWithAScale) {
  // c = 2 and d c^4 = 3 over GF(17).
  const Reference r = Reference::tiny("edwards", 17, 1, 3);
  const Json file{{"form", "Edwards"},
                  {"field", {{"type", "Prime"}, {"p", 17}}},
                  {"params", {{"c", 2}, {"d", 14}}},
                  {"generator", {{"x", 2 * r.curve.gx.get_si() % 17}, {"y", 2 * r.curve.gy.get_si() % 17}}},
                  {"order", r.curve.order.get_str()},
                  {"cofactor", r.curve.cofactor.get_str()}};
  const Curve curve = Curve::from_json(file.dump());
  for (const Xy& p : r.all_points()) expect_works(curve, r, p, 2);
  EXPECT_EQ(curve.multiply(Bytes{2}, curve.generator(), {.method = {.coordinates = "extended"}}),
            curve.add(curve.generator(), curve.generator()));
}

TEST(CurveFile, ThePublishedSamples) {
  if (vector_rows("std-curves-samples.json").empty()) GTEST_SKIP() << "no vectors";
  const std::string samples = PARCURVE_VECTORS "/std-curves-samples.json:";
  for (const std::string& name : {samples + "M-221", samples + "E-222", samples + "JubJub",
                                  std::string(PARCURVE_VECTORS "/std-curves-anssi.json")}) {
    const Curve curve = Curve::load(name);
    const Reference r(curve.parameters());
    expect_works(curve, r, r.generator());
  }
  EXPECT_ERROR(Curve::load(samples + "Fp254n2BNa"), "extension field");
  EXPECT_ERROR(Curve::load(samples + "ssc-160"), "generator");
}

}  // namespace
}  // namespace parcurve::test
