// The two ways in which 29-bit limbs are reduced. kernels.inl includes this file.
//
// Each is what sum_rows needs, and has `finish`, which turns the columns into a settled number. No branch may
// come between the rows and the finish, and little that waits for the last row: the CPU's queues would fill.

/// A limb count of zero stands for any: such kernels loop over the modulus's count.
template <LaneShape Shape>
inline constexpr std::size_t capacity = Shape.limbs != 0 ? Shape.limbs : max_limbs;
template <LaneShape Shape>
constexpr std::size_t limbs_of(const LaneModulus& m) {
  return Shape.limbs != 0 ? Shape.limbs : std::max(m.shape.limbs, Shape.wrap + 1);
}

/// Writes the balanced limb of a column that holds limb_bias and a carry, and gives its own carry.
PARCURVE_TARGET [[gnu::always_inline]] inline Vec store_limb(Quad& out, Vec column) {
  ((column & Vec::all(limb_mask)) - Vec::all(half_limb)).store(out);
  return column >> limb_bits;
}

/// For any odd prime. Each low column is folded into those above it, and a multiple of p clears the last one.
/// That multiple also cancels the subtrahend's size, so a b - c needs no second reduction. Its quotient is
/// estimated from the subtrahend alone, so it need not wait for the product; that takes five spare bits in
/// the limbs.
///
/// Folding a column by 2^-29 mod p keeps the chain between steps short, and a special prime's zero limbs then
/// drop out with no code of their own.
template <LaneShape Shape>
struct Montgomery {
  static constexpr bool from_top = false;
  /// See LaneModulus::starts.
  const Quad* starts;
  std::size_t n;
  Vec quotient{};

  PARCURVE_TARGET [[gnu::always_inline]] Vec start(std::size_t k) const {
    return k < n ? Vec::all(k == 0 ? first_bias : next_bias) : Vec::load(starts[k - n]);
  }
  PARCURVE_TARGET [[gnu::always_inline]] Vec take(Vec* column, std::size_t i, const LaneModulus& m) {
    if (i + 1 == n) {
      const Vec lowest = Vec::load(starts[n]);
      const Vec above_lowest = (Shape.minus_one ? *column : column->times(m.minus_inverse)) - lowest;
      quotient = (lowest + (above_lowest & Vec::all(limb_mask))).pinned();
      // Only the carry counts, and column - quotient has the same one.
      if (Shape.minus_one) *column = above_lowest;
      return quotient;
    }
    column[1] = column[1] + (column[0] >> limb_bits);
    return column[0] & Vec::all(limb_mask);
  }
  PARCURVE_TARGET [[gnu::always_inline]] void spread(Vec* column, Vec digit, std::size_t i, std::size_t j,
                                                     const LaneModulus& m) const {
    if (i + 1 < n && (Shape.fold >> (j - 1) & 1) != 0) add_product(column, digit, m.fold[j - 1]);
  }

  PARCURVE_TARGET [[gnu::always_inline]] void finish(Quad* out, const Vec* column,
                                                     const LaneModulus& m) const {
    Vec carry{};
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) {
      Vec sum = column[n - 1 + j];
      if (j == 0 ? !Shape.minus_one : (Shape.prime >> j & 1) != 0) add_product(&sum, quotient, m.prime[j]);
      carry = j == 0 ? sum >> limb_bits : store_limb(out[j - 1], sum + carry);
    }
    (column[2 * n - 1] - Vec::all(first_bias + half_limb) + carry).store(out[n - 1]);
  }
};

/// For p = 2^k - c with a small c: each high column, times 2^(29 n) mod p, wraps round to a low one. Its two
/// halves go as they are, so no carry runs between the steps. A column then takes five operations, where
/// Montgomery's reduction takes ten.
template <LaneShape Shape>
struct Wrapping {
  static constexpr bool from_top = true;
  const Quad* starts;
  std::size_t n;

  /// The column of a limb of the result, and the limb of a column.
  std::size_t mirrored(std::size_t place) const { return 2 * n - 2 - place; }

  PARCURVE_TARGET [[gnu::always_inline]] Vec start(std::size_t k) const {
    return mirrored(k) < n ? Vec::load(starts[mirrored(k)]) : Vec::all(0);
  }
  PARCURVE_TARGET [[gnu::always_inline]] static Vec take(Vec* column, std::size_t /*i*/,
                                                         const LaneModulus& /*m*/) {
    return *column;
  }
  PARCURVE_TARGET [[gnu::always_inline]] void spread(Vec* column, Vec digit, std::size_t i, std::size_t j,
                                                     const LaneModulus& m) const {
    const std::size_t limb = n - j;
    if (i + 1 == n) return;
    if (limb < Shape.wrap) *column = (*column + digit.times_unsigned(m.wrap[limb])).pinned();
    if (limb >= 1 && limb <= Shape.wrap) add_product(column, digit >> 32, m.wrap_high[limb - 1]);
  }

  /// The top column's bits from 2^k on wrap round too. The one below it carries first, so that the last carry
  /// is small.
  PARCURVE_TARGET [[gnu::always_inline]] void finish(Quad* out, Vec* column, const LaneModulus& m) const {
    Vec& second = column[mirrored(n - 2)];
    const Vec leading = column[mirrored(n - 1)] + Vec::load(m.leading_bias) + (second >> limb_bits);
    const Vec above = leading >> Vec::load(m.top_bits);
    const Vec excess_low = above & Vec::all(limb_mask);
    const Vec excess_high = (above >> limb_bits) - Vec::load(m.excess_bias);
    second = (second & Vec::all(limb_mask)) + Vec::all(next_bias);

    Vec carry = Vec::all(first_bias >> limb_bits);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j + 1 < n; ++j) {
      Vec sum = column[mirrored(j)];
      if (j < Shape.wrap) add_product(&sum, excess_low, m.gap[j]);
      if (j >= 1 && j <= Shape.wrap) add_product(&sum, excess_high, m.gap[j - 1]);
      carry = store_limb(out[j], sum + carry);
    }
    ((leading & Vec::load(m.top_mask)) - Vec::load(m.top_bias) + carry).store(out[n - 1]);
  }
};
