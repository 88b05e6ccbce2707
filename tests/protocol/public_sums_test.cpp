#include "engine/sum/public_sums.hpp"

#include "batch/values.hpp"
#include "protocol/common/blind.hpp"
#include "support/affine_batch.hpp"

namespace parcurve::test {
namespace {

/// Every point is a known small multiple of G, so that one product by the reference checks a whole sum.
void expect_public_sums(const char* name, bool in_one_batch) {
  // A new curve has no table for its generator, until the single requests have earned one.
  const Curve curve = detail::CurveAccess::make(Curve::named(name).parameters());
  const Reference reference(curve.parameters());
  const mpz_class& order = curve.parameters().order;
  const std::size_t count = in_one_batch ? affine_batch(curve) : 26;
  constexpr std::size_t distinct = 13;
  Random random;
  for (const mpz_class& limit : Numbers{1, 5, detail::power_of_two(129), order}) {
    const auto draw = [&](std::size_t i) {
      return i == 0 ? mpz_class(limit - 1) : i == 1 ? 0 : random.below(limit);
    };
    const std::array scalars{each_of(distinct, draw), each_of(distinct, draw), each_of(distinct, draw)};
    const auto multiple = [](std::size_t term, std::size_t i) { return mpz_class((i + term) % 4); };
    const auto times_g = [&](const mpz_class& k) {
      return reference.encode(reference.multiply(k % order, reference.generator()));
    };
    const Hexes sums = each_of(distinct, [&](std::size_t i) {
      return to_hex(times_g(scalars[0][i] + scalars[1][i] * multiple(1, i) + scalars[2][i] * multiple(2, i)));
    });
    const std::vector<Bytes> points = each_of(4, times_g);
    std::size_t first = 0;
    const auto input = [&](std::size_t term) {
      return detail::PointInput{[&, term](std::size_t i) {
        return ByteView(points[multiple(term, (first + i) % distinct).get_ui()]);
      }};
    };
    for (const Options& options : on_each_backend()) {
      const detail::Target target(curve, options);
      const auto blind = detail::blind_for(target, count);
      const auto compute = [&](detail::Chunk& chunk) {
        const auto of = [&](std::size_t term) {
          detail::PublicScalars k(chunk.size, detail::divide_up(curve.scalar_size(), 8));
          for (std::size_t i = 0; i < chunk.size; ++i)
            std::ranges::copy(detail::words_of(scalars[term][(first + chunk.first + i) % distinct], k.words),
                              k[i].begin());
          return k;
        };
        std::array products{detail::PublicProduct{of(1), chunk.points[0]},
                            detail::PublicProduct{of(2), chunk.points[1]}};
        chunk.points[0] = sum_vartime(chunk, of(0), products, blind ? &*blind : nullptr);
      };
      Hexes found;
      for (first = 0; first < count; first = found.size()) {
        const detail::BatchJob job{.size = in_one_batch     ? count
                                           : first % 3 == 1 ? 2
                                                            : 1,
                                   .points = {input(1), input(2)},
                                   .compute = compute};
        std::ranges::copy(hexes_of(run_batch(target, job)), std::back_inserter(found));
      }
      EXPECT_EQ(found, each_of(found.size(), [&](std::size_t i) { return sums[i % distinct]; }))
          << name << ' ' << limit << ' ' << name_of(options.backend);
    }
  }
}

TEST(PublicSums, RelatedPointsAndScalarsOfAnyLength) {
  for (const char* name : {"secp256k1", "edwards25519", "brainpoolP160r1", "P-384"})
    expect_public_sums(name, true);
}

TEST(PublicSums, TheSameOneAtATime) {
  for (const char* name : {"secp256k1", "edwards25519", "curve25519", "brainpoolP160r1", "P-256", "P-384"})
    expect_public_sums(name, false);
}

}  // namespace
}  // namespace parcurve::test
