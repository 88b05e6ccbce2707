// X25519's ladder as one kernel. It runs the shared formula with every step inline, so that the sums overlap
// the products. Measured: that saves a tenth.
#include "backend/avx2/ladder.hpp"

#if defined(__x86_64__) && !defined(PARCURVE_LOOPED_KERNELS)
#define PARCURVE_TARGET [[gnu::target("avx2")]]
#define PARCURVE_UNROLL PARCURVE_UNROLL_FULLY

namespace parcurve::detail::avx2 {
namespace {

using namespace limbs29;
using Lanes = LaneField<256>;

constexpr LaneShape ladder_shape{.limbs = 9, .wrap = 1};

/// The field of one group of lanes, for a prime that wraps round. Sums are not reduced. That is enough for
/// the ladder, whose factors have a weight of 2 at most.
///
/// The formula is compiled for any CPU until it is inlined, so these members cannot be always_inline.
struct GroupField {
  static constexpr std::size_t n = ladder_shape.limbs;
  static constexpr std::size_t lanes = 4 * lane_groups;
  static constexpr bool constant_time = true;
  struct Element {
    Element() {}  // NOLINT(modernize-use-equals-default): defaulted, it would zero every temporary
    PARCURVE_TARGET Element(const Element& other) { copy(limb, other.limb); }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): harmless
    PARCURVE_TARGET Element& operator=(const Element& other) {
      copy(limb, other.limb);
      return *this;
    }

    Quad limb[n];
  };

  PARCURVE_TARGET static void copy(Quad* to, const Quad* from) {
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) Vec::load(from[j]).store(to[j]);
  }
  PARCURVE_TARGET Element add(const Element& a, const Element& b) const {
    Element sum;
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) (Vec::load(a.limb[j]) + Vec::load(b.limb[j])).store(sum.limb[j]);
    return sum;
  }
  PARCURVE_TARGET Element sub(const Element& a, const Element& b) const {
    Element difference;
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j)
      (Vec::load(a.limb[j]) - Vec::load(b.limb[j])).store(difference.limb[j]);
    return difference;
  }
  PARCURVE_TARGET void fused_mul(Element& out, const Element& a, const Element& b,
                                 std::nullptr_t /*less_b*/) const {
    product_at<ladder_shape, Rows::multiply>(out.limb, {a.limb, b.limb, nullptr, {}}, 0, m);
  }
  PARCURVE_TARGET void fused_sqr(Element& out, const Element& a) const {
    product_at<ladder_shape, Rows::square>(out.limb, {a.limb, a.limb, nullptr, {}}, 0, m);
  }
  PARCURVE_TARGET Element mul(const Element& a, const Element& b) const {
    Element result;
    fused_mul(result, a, b, nullptr);
    return result;
  }
  PARCURVE_TARGET Element sqr(const Element& a) const {
    Element result;
    fused_sqr(result, a);
    return result;
  }
  PARCURVE_TARGET void assign_if(const Choice<lanes>& choice, Element& target, const Element& source) const {
    const Vec mask = Vec::widened(ChoiceMasks::of(choice) + 4 * group);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j)
      blended(Vec::load(target.limb[j]), Vec::load(source.limb[j]), mask).store(target.limb[j]);
  }

  /// As a Factor, it stands for a24.
  PARCURVE_TARGET Term<GroupField> times_minus(const AnyTerm auto& a, const AnyTerm auto& c) const {
    Term<GroupField> result{*this, {}};
    product_at<ladder_shape, Rows::scale>(result.value.limb, {a.value.limb, &a24, nullptr, {c.value.limb}}, 0,
                                          m);
    return result;
  }

  Quad a24;
  const LaneModulus& m;
  std::size_t group;
};

}  // namespace
}  // namespace parcurve::detail::avx2

template <>
constexpr parcurve::FastPaths parcurve::fast_paths<parcurve::detail::avx2::GroupField>{.fused_products =
                                                                                           true};

namespace parcurve::detail::avx2 {
namespace {

PARCURVE_TARGET [[gnu::flatten]] void climb_group(const GroupField& f, const Quad* all_x,
                                                  const std::array<Quad*, 4>& all,
                                                  std::span<const ChoiceOf<Lanes>> swaps) {
  const std::size_t at = f.group * GroupField::n;
  GroupField::Element x;
  XPoint<GroupField> p;
  XPoint<GroupField> q;
  const std::array<Quad*, 4> own{p.x.limb, p.z.limb, q.x.limb, q.z.limb};
  GroupField::copy(x.limb, all_x + at);
  for (std::size_t i = 0; i < own.size(); ++i) GroupField::copy(own[i], all[i] + at);
  for (const ChoiceOf<Lanes>& swap : swaps) montgomery_ladder_step(f, x, p, q, swap, f);
  for (std::size_t i = 0; i < own.size(); ++i) GroupField::copy(all[i] + at, own[i]);
}

void take_steps(const Lanes& f, const MontgomeryForm& form, const ElementOf<Lanes>& x, XPoint<Lanes>& p,
                XPoint<Lanes>& q, std::span<const ChoiceOf<Lanes>> swaps) {
  const Quad a24 = broadcast(ladder_constant(form, f.modulus()).get_ui());
  for (std::size_t group = 0; group < lane_groups; ++group) {
    climb_group({a24, Limbs29Access::modulus(f), group}, x.values.data(),
                {p.x.values.data(), p.z.values.data(), q.x.values.data(), q.z.values.data()}, swaps);
  }
}

}  // namespace

TakeLadderSteps<Lanes>* ladder_steps_for(const Lanes& f, const MontgomeryForm& form) {
  const bool suits =
      Limbs29Access::modulus(f).shape == ladder_shape && bit_length(ladder_constant(form, f.modulus())) < 28;
  return suits ? take_steps : take_ladder_steps<Lanes, MontgomeryForm>;
}

}  // namespace parcurve::detail::avx2
#else
namespace parcurve::detail::avx2 {

TakeLadderSteps<LaneField<256>>* ladder_steps_for(const LaneField<256>& /*f*/,
                                                  const MontgomeryForm& /*form*/) {
  return take_ladder_steps<LaneField<256>, MontgomeryForm>;
}

}  // namespace parcurve::detail::avx2
#endif
