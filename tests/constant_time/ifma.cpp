// The IFMA engines, on the model of their instructions.
#include "backend/avx512/engines.hpp"
#include "backend/ifma_model.hpp"
#include "backend/spread_group.hpp"
#include "constant_time/taint.hpp"
#include "engine/pipeline/curve_state.hpp"

namespace parcurve::test {
namespace {

void require_secret_block(const detail::PointBlock& block) {
  require_tainted(reinterpret_cast<const std::uint8_t*>(block.x(block.size - 1).data()));
}

/// What an engine does besides k P. It is the same code for every shape.
void check_other_operations(const Curve& curve) {
  const auto engine = detail::make_ifma_engine(curve.parameters(), model_ifma_kernels);
  const auto& generator = detail::CurveAccess::state(curve).decoded_generator;
  const Scalar k(secret(2));
  detail::PointBlock one = generator.repeated(0, 1);
  const detail::PointBlock blind = engine->sum_products(one, k, nullptr);
  const auto tables = engine->prepare(generator.repeated(0, 1));
  for (const std::size_t count : {std::size_t{8}, engine->facts().affine_from}) {
    const std::vector<Scalar> scalars(count, k);
    detail::PointBlock p = generator.repeated(0, count);
    tables->multiply(p, Scalars(scalars));
    detail::PointBlock q = p.repeated(0, count);
    engine->twice(q);
    engine->subtract(q, p);
    engine->multiply_add(p, Scalars(scalars), q, Scalars(scalars), &blind);
    require_secret_block(engine->sum_products(p, Scalars(scalars), &blind));
  }
  const detail::ColumnField& f = engine->columns();
  Bytes numbers = secret(8 * curve.field_size());
  const detail::Column a = f.read(8, detail::records_of(numbers, curve.field_size()));
  f.write(negated_if(is_odd(a) | is_zero(a), f.root(square(a)) * inverse(a + a)), numbers,
          curve.field_size());
  require_tainted(&numbers.back());
}

}  // namespace

void check_ifma_model() {
  check_other_operations(Curve::named("brainpoolP160r1"));
  std::array<detail::Word, 4> x{};
  multiply_in_modelled_lanes(Curve::named("P-256").parameters(), Scalar(secret(2)), x);
  require_tainted(reinterpret_cast<const std::uint8_t*>(x.data()));
  // One curve for each special shape, and dense ones. Short scalars take the same steps, only fewer.
  for (const char* name : {"x25519", "secp256k1", "edwards25519", "P-192", "SM2", "P-256", "P-224", "P-384",
                           "x448", "P-521", "brainpoolP256r1", "brainpoolP320r1"}) {
    const Curve curve = Curve::named(name);
    const auto engine = detail::make_ifma_engine(curve.parameters(), model_ifma_kernels);
    const auto& generator = detail::CurveAccess::state(curve).decoded_generator;
    const auto multiply = [&](std::size_t count, std::size_t scalar_size) {
      const std::vector<Scalar> scalars(count, Scalar(secret(scalar_size)));
      detail::PointBlock block = generator.repeated(0, count);
      engine->multiply(block, Scalars(scalars));
      engine->find_signs(block);
      require_secret_block(block);
    };
    multiply(8, curve.field_size() <= 32 ? curve.scalar_size() : 3);
    if (engine->facts().affine_from != 0 && curve.field_size() <= 48)
      multiply(engine->facts().affine_from, 2);
  }
}

}  // namespace parcurve::test
