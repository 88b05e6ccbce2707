#include "backend/gpu/devices.hpp"
#include "backend/gpu/point_engine.hpp"
#include "backend/gpu/records.hpp"
#include "engine/encoding/codec.hpp"
#include "engine/pipeline/engine_set.hpp"

namespace parcurve::detail {
namespace gpu {
namespace {

/// The function of RFC 7748, as XEngine has it.
class LadderEngine final : public Engine {
 public:
  LadderEngine(const Accelerator& device, const CurveParameters& curve, const Engine& trusted)
      : kernels_(device, curve, *this, trusted) {}
  void warm_up() const { kernels_[{"ladder"}]; }

  EngineFacts facts() const override { return facts_of(kernels_.device, "x-only", "ladder"); }

  void multiply(PointBlock& block, const Scalars& k) const override {
    const auto write = [&](std::size_t i, std::uint32_t* out) { write_scalar(k[i], k.width(), out); };
    run_on_records(kernels_[{"ladder"}],
                   {{.width = static_cast<std::uint32_t>(k.width())}, scalar_limbs(k.width()), write}, block);
  }

  /// Tables need y, so they are on the curve with both coordinates.
  void multiply_generator(PointBlock& block, const Scalars& k) const override {
    with_y_.after(1, 0, [&] { return std::make_unique<WithY>(kernels_); })
        ->engine.multiply_generator(block, k);
    for (std::size_t i = 0; i < block.size; ++i) {
      const Word finite = opaque(Word{0} - nonzero_bit(std::exchange(block.tags[i], tag_uncompressed)));
      for (Word& word : block.x(i)) word &= finite;
    }
  }

  void validate(PointBlock& /*block*/) const override {}
  void require_subgroup(PointBlock& /*block*/) const override {}
  void find_signs(PointBlock& /*block*/) const override {}

 private:
  struct WithY {
    explicit WithY(const Kernels& ladder)
        : curve(with_both_coordinates(ladder.curve)),
          trusted(EngineSet::make_engine_of(curve, Backend::portable, Width::single)),
          engine(ladder.device, curve, *trusted) {}

    static CurveParameters with_both_coordinates(CurveParameters curve) {
      curve.codec = CurveParameters().codec;
      return curve;
    }

    CurveParameters curve;
    std::unique_ptr<const Engine> trusted;
    PointEngine engine;
  };

  Kernels kernels_;
  WhenRepaid<WithY> with_y_;
};

template <class DeviceEngine>
std::unique_ptr<const Engine> warmed_up(const Accelerator& device, const CurveParameters& curve,
                                        const Engine& trusted) {
  auto engine = std::make_unique<const DeviceEngine>(device, curve, trusted);
  engine->warm_up();
  return engine;
}

}  // namespace
}  // namespace gpu

std::size_t device_for(const CurveParameters& curve, std::optional<std::size_t> asked) {
  if (curve.is_binary()) {
    throw std::invalid_argument("the gpu back end takes only curves over GF(p); " + curve.name +
                                " is over GF(2^m), and most GPUs have no carry-less multiplication");
  }
  if (curve.field_bits() > gpu::max_field_bits) {
    throw std::invalid_argument("the gpu back end takes fields of up to 521 bits, and that of " + curve.name +
                                " has " + std::to_string(curve.field_bits()));
  }
  return gpu::device_number(asked);
}

std::unique_ptr<const Engine> make_device_engine(const CurveParameters& curve, std::size_t device,
                                                 const Engine& trusted) {
  const gpu::Accelerator& on = gpu::accelerator(device);
  return is_x_only(curve) ? gpu::warmed_up<gpu::LadderEngine>(on, curve, trusted)
                          : gpu::warmed_up<gpu::PointEngine>(on, curve, trusted);
}

}  // namespace parcurve::detail
