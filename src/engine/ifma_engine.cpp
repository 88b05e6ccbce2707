#include "engine/prime_engine.hpp"
#include "parcurve/field/ifma/field.hpp"

namespace parcurve::detail {

std::unique_ptr<const Engine> make_ifma_engine(const CurveParameters& curve, [[maybe_unused]] bool modelled) {
  IfmaKernels (*kernels)(std::size_t) = ifma_model::kernels<max_ifma_limbs>;
#ifdef __x86_64__
  if (!modelled) kernels = ifma::kernels<max_ifma_limbs>;
#endif
#ifdef PARCURVE_LOOPED_KERNELS
  return make_prime_engine<IfmaField, 576>(curve, 128, kernels);
#else
  return make_prime_engine<IfmaField, 260, 576>(curve, 128, kernels);
#endif
}

bool passes_self_test(const Engine& engine, const Engine& trusted, const CurveParameters& curve) {
  const std::size_t words = divide_up(curve.field_bits(), 64);
  PointBlock block(8, words);
  std::vector<Scalar> scalars;
  for (std::size_t i = 0; i < block.size; ++i) {
    std::copy_n(words_of(curve.gx, words).begin(), words, block.x(i).begin());
    std::copy_n(words_of(curve.gy, words).begin(), words, block.y(i).begin());
    block.tags[i] = tag_uncompressed;
    scalars.emplace_back(mpz_class(0x9e3779b9 * (i + 1) % curve.order));
  }
  PointBlock expected = block;
  engine.multiply(block, Scalars(scalars));
  trusted.multiply(expected, Scalars(scalars));
  return block.xs == expected.xs && block.ys == expected.ys;
}

}  // namespace parcurve::detail
