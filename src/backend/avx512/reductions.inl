// The ways from a product's 2n columns to a settled number, for kernels.inl. Each has:
//
//   take(column, high, i, m)
//                       is called for each low column in turn, once that is complete. `high` is as for
//                       add_row. The product's residue is then in the n columns at `result`, for Wrapping
//                       after `reduce`
//   bias(limb, m)       prepares n columns for up to three subtrahends
//   tighten(limb, m)    takes a product, a sum or a difference below 1.5 p, with its carries still to move

/// The number plus 4.75 p, in the estimate's units.
template <std::size_t N>
PARCURVE_INLINE Vec leading_part(const Vec* limb, const IfmaModulus& m) {
  Vec top = (limb[N - 1] << Vec::load(m.top_shift)) + Vec::load(m.offset);
  if constexpr (N > 1) top = top + (limb[N - 2] >> Vec::load(m.next_shift));
  return top;
}

template <IfmaShape Shape>
struct Montgomery {
  static constexpr std::size_t n = Shape.limbs;
  static constexpr std::size_t result = n;

  /// Step i adds the multiple q p that clears column i.
  ///
  /// IFMA cannot subtract, so a limb -s takes the complement of q: -q s = (2^52 - 1 - q) s + s - 2^52 s. Over
  /// all the steps, the last two terms come to s at the limb's own column, and -s at n columns above it.
  PARCURVE_INLINE static void take(Vec* column, Vec* high, std::size_t i, const IfmaModulus& m) {
    if (i > 0 && (Shape.subtracted >> i & 1) != 0) {
      column[i] = column[i] + Vec::load(m.terms[i]);
      column[i + n] = column[i + n] - Vec::load(m.terms[i]);
    }
    Vec q = column[i];
    Vec carried = column[i];
    if constexpr (!Shape.minus_one) {
      // The low half of q p[0] only rounds the column up to a multiple of 2^52.
      q = Vec::all(0).plus_low(column[i], Vec::load(m.minus_inverse));
      carried = carried + Vec::all(ifma_mask);
      high[i + 1] = high[i + 1].plus_high(q, Vec::load(m.terms[0]));
    }
    high[i + 1] = high[i + 1] + (carried >> ifma_bits);
    PARCURVE_UNROLL
    for (std::size_t j = 1; j < n; ++j) {
      const bool subtracted = (Shape.subtracted >> j & 1) != 0;
      const Vec factor = subtracted ? q ^ Vec::all(ifma_mask) : q;
      if (subtracted || (Shape.added >> j & 1) != 0)
        add_row<1>(column + i + j, high + i + j, &factor, Vec::load(m.terms[j]));
    }
  }

  PARCURVE_INLINE static void bias(Vec* /*limb*/, const IfmaModulus& /*m*/) {}

  /// From (-4.5 p, 3 p) to about [0.25 p, 1.25 p], by one of eight multiples. They are looked up in a
  /// register, which leaves the multiplier free.
  PARCURVE_INLINE static void tighten(Vec* limb, const IfmaModulus& m) {
    const Vec index =
        Vec::all(0).plus_high(leading_part<n>(limb, m), Vec::load(m.reciprocal)) >> ifma_ratio_bits;
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) limb[j] = limb[j] + Vec::load(m.multiples[j]).lanes_at(index);
  }
};

/// Montgomery's reduction for IfmaShape::mersenne, where 1 is 2 2^(52 (n - 1)). So a low column moves up
/// whole, and only the last is cut to a limb, which keeps the result just over p at most.
template <IfmaShape Shape>
struct Mersenne {
  static constexpr std::size_t n = Shape.limbs;
  static constexpr std::size_t result = n;

  PARCURVE_INLINE static void take(Vec* column, Vec* /*high*/, std::size_t i, const IfmaModulus& /*m*/) {
    if (i + 1 == n) {
      column[n] = column[n] + (column[i] >> ifma_bits);
      column[i] = column[i] & Vec::all(ifma_mask);
    }
    column[i + n - 1] = column[i + n - 1] + (column[i] + column[i]);
  }

  PARCURVE_INLINE static void bias(Vec* /*limb*/, const IfmaModulus& /*m*/) {}

  /// To about [0.25 p, 1.25 p]. The two top limbs give the number in quarters of p.
  PARCURVE_INLINE static void tighten(Vec* limb, const IfmaModulus& /*m*/) {
    const Vec quarters = limb[n - 1] + limb[n - 1] + (limb[n - 2] >> (ifma_bits - 1));
    const Vec multiple = (quarters - Vec::all(1)) >> 2;
    limb[0] = limb[0] + multiple;
    limb[n - 1] = limb[n - 1] - (multiple + multiple);
  }
};

/// For p = 2^k - c. No column is ever negative.
template <IfmaShape Shape>
struct Wrapping {
  static constexpr std::size_t n = Shape.limbs;
  static constexpr std::size_t result = 0;

  PARCURVE_INLINE static void take(Vec* /*column*/, Vec* /*high*/, std::size_t /*i*/,
                                   const IfmaModulus& /*m*/) {}

  /// High is how many of the columns from n on may be nonzero. With SmallGap, c is below 2^13, and the last
  /// product has no high half.
  template <std::size_t High, bool SmallGap = false>
  PARCURVE_INLINE static void reduce(Vec* column, const IfmaModulus& m) {
    carry<High>(column + n);
    Vec high[High];
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < High; ++j) high[j] = column[n + j];
    column[n] = Vec::all(0);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < High; ++j) add_product(column + j, high[j], Vec::load(m.wrap));
    const Vec excess = cut_top(column, m) + (column[n] << (Vec::all(ifma_bits) - Vec::load(m.top_bits)));
    column[0] = column[0].plus_low(excess, Vec::load(m.gap));
    if constexpr (!SmallGap) column[1] = column[1].plus_high(excess, Vec::load(m.gap));
  }

  PARCURVE_INLINE static void bias(Vec* limb, const IfmaModulus& m) {
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) limb[j] = limb[j] + Vec::load(m.bias[j]);
  }

  PARCURVE_INLINE static void tighten(Vec* limb, const IfmaModulus& m) {
    limb[0] = limb[0].plus_low(cut_top(limb, m), Vec::load(m.gap));
  }

 private:
  /// Takes off the bits from 2^k up, and gives them.
  PARCURVE_INLINE static Vec cut_top(Vec* limb, const IfmaModulus& m) {
    const Vec excess = limb[n - 1] >> Vec::load(m.top_bits);
    limb[n - 1] = limb[n - 1] & Vec::load(m.top_mask);
    return excess;
  }
};

template <IfmaShape Shape>
using Reduction = std::conditional_t<Shape.wraps, Wrapping<Shape>,
                                     std::conditional_t<Shape.mersenne, Mersenne<Shape>, Montgomery<Shape>>>;
