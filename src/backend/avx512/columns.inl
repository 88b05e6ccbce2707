// Sums and products of limbs in registers, with no reduction, for kernels.inl.

/// Moves the carries up. IFMA ignores bits 52 and above of a factor, so they are left where they were too.
template <std::size_t N>
PARCURVE_INLINE void carry(Vec* limb) {
  PARCURVE_UNROLL
  for (std::size_t j = 1; j < N; ++j) limb[j] = limb[j] + (limb[j - 1] >> ifma_bits);
}

PARCURVE_INLINE void add_product(Vec* column, const Vec& a, const Vec& b) {
  column[0] = column[0].plus_low(a, b);
  column[1] = column[1].plus_high(a, b);
}

template <std::size_t N>
PARCURVE_INLINE void load(Vec* limb, const Octet* from) {
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) limb[j] = Vec::load(from[j]);
}

template <std::size_t N>
PARCURVE_INLINE void subtract(Vec* limb, const Octet* less) {
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) limb[j] = limb[j] - Vec::load(less[j]);
}

/// The limbs may be negative, but not the whole.
template <std::size_t N>
PARCURVE_INLINE void store_carried(Octet* out, Vec* limb) {
  carry<N>(limb);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) (j + 1 < N ? limb[j] & Vec::all(ifma_mask) : limb[j]).store(out[j]);
}

/// Adds a times one limb: the low halves to one set of columns, and the high ones to another or the same. The
/// low halves go first, so that no two neighbouring instructions add to one column.
template <std::size_t N>
PARCURVE_INLINE void add_row(Vec* low, Vec* high, const Vec* a, const Vec& factor) {
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) low[j] = low[j].plus_low(a[j], factor);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) high[j + 1] = high[j + 1].plus_high(a[j], factor);
}

/// A doubled limb would not fit a factor, so the columns are doubled.
template <std::size_t N>
PARCURVE_INLINE void add_square(Vec* column, const Vec* a) {
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < N; ++j) {
      if (j > i) column[i + j] = column[i + j].plus_low(a[j], a[i]);
    }
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < N; ++j) {
      if (j > i) column[i + j + 1] = column[i + j + 1].plus_high(a[j], a[i]);
    }
    column[2 * i] = column[2 * i] + column[2 * i];
    column[2 * i + 1] = column[2 * i + 1] + column[2 * i + 1];
    add_product(column + 2 * i, a[i], a[i]);
  }
}

/// Adds `top` times N limbs with no carry left in them, where `top` is 0, 1 or 2. A shift by -1 gives zero.
template <std::size_t N>
PARCURVE_INLINE void add_short_row(Vec* column, const Vec* a, const Vec& top) {
  const Vec shift = top - Vec::all(1);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) column[j] = column[j] + (a[j] << shift);
}
