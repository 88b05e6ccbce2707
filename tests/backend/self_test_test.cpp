#include "engine/pipeline/self_test.hpp"

#include "engine/pipeline/engine_set.hpp"
#include "support/fixtures.hpp"
#include "support/tiny_curves.hpp"

namespace parcurve::test {
namespace {

using detail::Engine;
using detail::EngineSet;
using detail::PointBlock;
using detail::Width;

enum class Fault { none, small_blocks, affine_blocks, decompression };

/// A real engine that spoils one lane of one kind of work.
class Faulty final : public Engine {
 public:
  Faulty(std::unique_ptr<const Engine> real, Fault fault) : real_(std::move(real)), fault_(fault) {}

  detail::EngineFacts facts() const override { return real_->facts(); }
  void validate(PointBlock& block) const override {
    const std::size_t last = block.size - 1;
    if (fault_ == Fault::decompression && (block.tags[last] | 1) == detail::tag_odd) block.tags[last] ^= 1;
    real_->validate(block);
  }
  void multiply(PointBlock& block, const Scalars& scalars) const override {
    real_->multiply(block, scalars);
    if (fault_ == (block.size < facts().affine_from ? Fault::small_blocks : Fault::affine_blocks))
      block.x(block.size - 1)[0] ^= 2;
  }
  void require_subgroup(PointBlock& block) const override { real_->require_subgroup(block); }
  void add(PointBlock& block, PointBlock& others) const override { real_->add(block, others); }
  void negate(PointBlock& block) const override { real_->negate(block); }
  void find_signs(PointBlock& block) const override { real_->find_signs(block); }

 private:
  std::unique_ptr<const Engine> real_;
  Fault fault_;
};

/// Gives every back end but the portable one an engine with this fault.
template <Fault Which>
std::unique_ptr<const Engine> make_faulty(const CurveParameters& curve, Backend backend, Width /*width*/) {
  auto real = EngineSet::make_engine_of(curve, Backend::portable, Width::single);
  if (backend == Backend::portable) return real;
  return std::make_unique<Faulty>(std::move(real), Which);
}

TEST(SelfTest, ReachesEachPath) {
  for (const char* name : {"brainpoolP160r1", "K-163"}) {
    const CurveParameters curve = Curve::named(name).parameters();
    const auto make = [&] { return EngineSet::make_engine_of(curve, Backend::portable, Width::single); };
    for (const Fault fault : {Fault::none, Fault::small_blocks, Fault::affine_blocks, Fault::decompression})
      EXPECT_EQ(passes_self_test(Faulty(make(), fault), *make(), curve), fault == Fault::none) << name;
  }
}

TEST(SelfTest, ABackEndThatWasAskedForAndFailsIsAnError) {
  const CurveParameters curve = Curve::named("brainpoolP160r1").parameters();
  const EngineSet right(curve, make_faulty<Fault::none>);
  const EngineSet wrong(curve, make_faulty<Fault::affine_blocks>);
  for (const Backend backend : available_backends()) {
    EXPECT_EQ(right.choose(backend, Width::lanes).backend, backend);
    if (backend == Backend::portable) continue;
    for (int attempt = 0; attempt < 2; ++attempt)
      EXPECT_ERROR(wrong.choose(backend, Width::lanes), std::string(name_of(backend)) + " back end failed");
  }
  EXPECT_FALSE(detail::row_of(wrong.choose(Backend::automatic, Width::lanes).backend).always_self_tested);
}

TEST(SelfTest, EveryBackEndPassesOnEveryKindOfCurve) {
  std::vector<CurveParameters> curves;
  for (const Reference& r : tiny_curves()) curves.push_back(r.curve);
  for (const char* name : {"P-256", "secp256k1", "edwards25519", "x25519", "K-163", "B-163"})
    curves.push_back(Curve::named(name).parameters());
  for (const CurveParameters& curve : curves) {
    const EngineSet engines(curve);
    for (const Backend backend : available_backends()) {
      EXPECT_EQ(engines.choose(backend, Width::lanes).engine.facts().lanes, detail::row_of(backend).lanes);
      EXPECT_EQ(engines.choose(backend, Width::single).engine.facts().lanes, 1);
    }
  }
}

}  // namespace
}  // namespace parcurve::test
