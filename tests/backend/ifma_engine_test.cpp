#include "backend/avx512/engines.hpp"
#include "backend/ifma_model.hpp"
#include "backend/spread_group.hpp"
#include "engine/pipeline/curve_state.hpp"
#include "peers/openssl.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

TEST(IfmaEngine, TheModelGivesTheReferencesProducts) {
  Random random;
  for (const char* name : {"brainpoolP160r1", "secp256k1", "P-256", "brainpoolP320r1", "P-521"}) {
    const Curve curve = Curve::named(name);
    const Reference r(curve.parameters());
    const detail::Codec& codec = *detail::CurveAccess::state(curve).codec;
    const auto engine = detail::make_ifma_engine(r.curve, model_ifma_kernels);
    for (const std::size_t count : {8, 128}) {
      if (count > 8 && curve.field_size() > 32) continue;
      detail::PointBlock block(count, codec.words);
      std::vector<Scalar> scalars(count);
      for (std::size_t i = 0; i < count; ++i) {
        scalars[i] =
            Scalar(i < 3 ? mpz_class(r.curve.order - i) : random.below(r.curve.order), 8 * codec.scalar_size);
        codec.read(r.encode(r.generator()), block, i);
      }
      engine->validate(block);
      engine->multiply(block, Scalars(scalars));
      for (std::size_t i = 0; i < count; ++i) {
        Bytes product(codec.field_size);
        product.resize(codec.write(block, i, PointFormat::x, product.data()));
        ASSERT_EQ(product,
                  r.encode(r.multiply(scalars[i].to_integer_vartime(), r.generator()), PointFormat::x))
            << name;
      }
    }
  }
}

TEST(IfmaEngine, TheModelsLanesExecutorGivesTheReferencesProducts) {
  for (const char* name : {"brainpoolP160r1", "secp256k1", "P-256"}) {
    const Reference r(Curve::named(name).parameters());
    std::array<detail::Word, 4> x{};
    multiply_in_modelled_lanes(r.curve, Scalar(0xc0ffee01, 32), x);
    EXPECT_EQ(detail::integer_of(x), r.multiply(0xc0ffee01, r.generator())->first) << name;
  }
}

TEST(IfmaEngine, TheModelsLadderGivesOpensslsProducts) {
  Random random;
  for (const char* name : {"x25519", "x448"}) {
    const Curve curve = Curve::named(name);
    const detail::Codec& codec = *detail::CurveAccess::state(curve).codec;
    detail::PointBlock block(8, codec.words);
    std::vector<Scalar> scalars(block.size);
    std::vector<Bytes> expected;
    for (std::size_t i = 0; i < block.size; ++i) {
      const Bytes k = random.bytes(codec.scalar_size);
      const Bytes u = i == 0 ? Bytes(codec.field_size, 0xff) : random.bytes(codec.field_size);
      codec.read_scalar(k, scalars[i]);
      codec.read(u, block, i);
      expected.push_back(peers::OpensslCurve(curve.parameters()).multiply(k, u));
    }
    detail::make_ifma_engine(curve.parameters(), model_ifma_kernels)->multiply(block, Scalars(scalars));
    for (std::size_t i = 0; i < block.size; ++i) {
      Bytes product(codec.field_size);
      codec.write(block, i, PointFormat::x, product.data());
      EXPECT_EQ(product, expected[i]) << name;
    }
  }
}

TEST(IfmaEngine, TheModelGivesTheReferencesSums) {
  const Curve curve = Curve::named("brainpoolP160r1");
  const Reference r(curve.parameters());
  const detail::CurveState& state = detail::CurveAccess::state(curve);
  const auto engine = detail::make_ifma_engine(r.curve, model_ifma_kernels);
  std::vector<Scalar> scalars;
  scalars.reserve(40);
  for (int k = 1; k <= 40; ++k) scalars.emplace_back(mpz_class(k * k), 16);
  detail::PointBlock block = state.decoded_generator.repeated(0, scalars.size());
  detail::PointBlock one = state.decoded_generator.repeated(0, 1);
  const detail::PointBlock blind = engine->sum_products(one, Scalar(Random().below(r.curve.order)), nullptr);
  for (const detail::PointBlock& parts : {engine->sum_products(block, Scalars(scalars), &blind),
                                          engine->sum_products_vartime(block, Scalars(scalars))}) {
    detail::PointBlock sum(1, block.words);
    for (std::size_t i = 0; i < parts.size; ++i) {
      detail::PointBlock part = parts.repeated(i, 1);
      engine->add_subtotals(sum, part);
    }
    engine->finish_subtotals(sum);
    EXPECT_EQ(detail::integer_of(sum.x(0)), r.multiply(40 * 41 * 81 / 6, r.generator())->first);
  }
}

}  // namespace
}  // namespace parcurve::test
