// The IFMA engines, on the model of their instructions.
#include "backend/avx512/engines.hpp"
#include "backend/ifma_model.hpp"
#include "constant_time/taint.hpp"
#include "engine/curve_state.hpp"

namespace parcurve::test {

void check_ifma_model() {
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
      require_tainted(reinterpret_cast<const std::uint8_t*>(block.x(count - 1).data()));
    };
    multiply(8, curve.field_size() <= 32 ? curve.scalar_size() : 3);
    if (engine->facts().affine_from != 0 && curve.field_size() <= 48)
      multiply(engine->facts().affine_from, 2);
  }
}

}  // namespace parcurve::test
