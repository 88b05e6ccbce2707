// The whole Montgomery ladder as one kernel, and likewise a run of squarings, for kernels.inl. The ladder
// runs the shared formula. Half of its steps are sums, so it gains most from being inlined. Inlining the
// other formulas would take an engine for each shape of prime.

/// A field whose elements stay in registers, for a prime that wraps round. Nothing is carried until it is a
/// factor, and sums are not reduced. That is enough for the ladder, where only products are summed: a
/// difference is below 6.5 p, and a factor may be up to 16 p.
///
/// The formula is compiled for any CPU until it is inlined, so these members cannot be always_inline.
template <IfmaShape Shape, bool SmallGap = false>
struct RegisterField {
  static constexpr std::size_t n = Shape.limbs;
  static constexpr std::size_t lanes = 8;
  static constexpr bool constant_time = true;
  struct alignas(64) Element {
    Vec limb[n];
  };

  PARCURVE_TARGET Element add(const Element& a, const Element& b) const {
    Element sum;
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) sum.limb[j] = a.limb[j] + b.limb[j];
    return sum;
  }
  PARCURVE_TARGET Element sub(const Element& a, const Element& b) const {
    Element difference;
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) difference.limb[j] = a.limb[j] - b.limb[j];
    Wrapping<Shape>::bias(difference.limb, m);
    return difference;
  }
  PARCURVE_TARGET Element mul(const Element& a, const Element& b) const {
    Vec column[2 * n]{};
    const Element left = carried(a);
    const Element right = carried(b);
    PARCURVE_UNROLL
    for (std::size_t i = 0; i < n; ++i) add_row<n>(column + i, column + i, left.limb, right.limb[i]);
    return reduced<n>(column);
  }
  PARCURVE_TARGET Element sqr(const Element& a) const {
    Vec column[2 * n]{};
    add_square<n>(column, carried(a).limb);
    return reduced<n>(column);
  }
  PARCURVE_TARGET void assign_if(const Choice<lanes>& choice, Element& target, const Element& source) const {
    const Vec mask = Vec::widened(ChoiceMasks::of(choice));
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) target.limb[j] = mask.select(source.limb[j], target.limb[j]);
  }

  /// As a Factor, it stands for a24.
  PARCURVE_TARGET Term<RegisterField> times_minus(const AnyTerm auto& a, const AnyTerm auto& c) const {
    const Vec factor = Vec::all(a24);
    Vec column[n + 1]{};
    add_row<n>(column, column, carried(a.value).limb, factor);
    return {*this, sub(reduced<1>(column), c.value)};
  }

  PARCURVE_INLINE static Element carried(const Element& a) {
    Element factor;
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) factor.limb[j] = a.limb[j];
    carry<n>(factor.limb);
    return factor;
  }
  template <std::size_t High>
  PARCURVE_INLINE Element reduced(Vec* column) const {
    Wrapping<Shape>::template reduce<High, SmallGap>(column, m);
    Element result;
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) result.limb[j] = column[j];
    return result;
  }

  const IfmaModulus& m;
  Word a24;
};

template <IfmaShape Shape>
PARCURVE_TARGET [[gnu::flatten]] void ladder(const IfmaLadder& in, std::span<const Choice<8>> swaps,
                                             const IfmaModulus& m) {
  using F = RegisterField<Shape, true>;
  const F f{m, in.a24};
  typename F::Element x;
  XPoint<F> p;
  XPoint<F> q;
  load<F::n>(x.limb, in.x);
  load<F::n>(p.x.limb, in.points[0]);
  load<F::n>(p.z.limb, in.points[1]);
  load<F::n>(q.x.limb, in.points[2]);
  load<F::n>(q.z.limb, in.points[3]);
  for (const Choice<8>& swap : swaps) montgomery_ladder_step(f, x, p, q, swap, f);
  store_carried<F::n>(in.points[0], p.x.limb);
  store_carried<F::n>(in.points[1], p.z.limb);
  store_carried<F::n>(in.points[2], q.x.limb);
  store_carried<F::n>(in.points[3], q.z.limb);
}

template <IfmaShape Shape>
PARCURVE_TARGET [[gnu::flatten]] void square_pair(Octet* a, Octet* b, std::size_t times,
                                                  const IfmaModulus& m) {
  using F = RegisterField<Shape>;
  const F f{m, 0};
  typename F::Element x;
  typename F::Element y;
  load<F::n>(x.limb, a);
  load<F::n>(y.limb, b);
  while (times-- > 0) {
    x = f.sqr(x);
    y = f.sqr(y);
  }
  store_carried<F::n>(a, x.limb);
  store_carried<F::n>(b, y.limb);
}
