// The lane kernels, written once over a type Vec of four 64-bit slots. Each instruction set includes this
// file in its own namespace, after defining Vec, PARCURVE_TARGET and PARCURVE_UNROLL.

enum class Operation { multiply, square, settle };

// A shape with no limb count stands for any modulus: its kernels loop over the count that they are given.
template <LaneShape Shape>
inline constexpr std::size_t capacity = Shape.limbs != 0 ? Shape.limbs : max_limbs;

/// Keeps a column nonnegative, so that a logical shift can carry it. Each carry hands on 2^34 of it.
inline constexpr std::uint64_t first_bias = std::uint64_t{1} << 63;
inline constexpr std::uint64_t next_bias = first_bias - (first_bias >> limb_bits);

/// Sums a b into the columns, and folds each of the lowest limbs - 1 columns into those above it.
///
/// Rows go in strips, each swept column by column, so that a strip's factors stay in registers when the
/// columns do not fit them.
template <LaneShape Shape, Operation Op>
PARCURVE_TARGET [[gnu::always_inline]] inline void accumulate(Vec* column, const Quad* a, const Quad* b,
                                                              const LaneModulus& m) {
  const std::size_t n = Shape.limbs != 0 ? Shape.limbs : m.shape.limbs;
  constexpr std::size_t strip = Shape.limbs <= 10 ? 1 : 3;
  PARCURVE_UNROLL
  for (std::size_t first = 0; first < n; first += strip) {
    Vec factor[strip]{};
    Vec low[strip]{};
    a = opaque(a);
    const Quad* fold = opaque(m.fold.data());
    PARCURVE_UNROLL
    for (std::size_t step = 0; step < n + strip; ++step) {
      const std::size_t k = first + step;
      PARCURVE_UNROLL
      for (std::size_t row = 0; row < strip; ++row) {
        const std::size_t i = first + row;
        const std::size_t j = step - row;
        if (i >= n || row > step) continue;
        if (Op == Operation::multiply && j < n) {
          if (j == 0) factor[row] = Vec::load(b[i]);
          column[k].add_product(factor[row], a[j]);
        }
        if (Op == Operation::square && j >= i && j < n) {
          if (j == i) factor[row] = Vec::load(a[i]);
          column[k].add_product(factor[row], a[j]);
          if (j == i) factor[row] = factor[row] + factor[row];
        }
        if (i + 1 < n && j == 0) {
          low[row] = column[k] & Vec::all(limb_mask);
          column[k + 1] = column[k + 1] + (column[k] >> limb_bits);
        }
        if (i + 1 < n && j > 0 && j <= n && (Shape.fold >> (j - 1) & 1) != 0) {
          column[k].add_product(low[row], fold[j - 1]);
        }
      }
    }
  }
}

/// The last Montgomery step. Of the multiples of p that clear the lowest remaining column it adds the one
/// that leaves the result nearest zero, so a subtracted term needs no reduction of its own.
template <LaneShape Shape>
PARCURVE_TARGET [[gnu::always_inline]] inline void finish(Quad* out, Vec* column, Vec top_limb,
                                                          const LaneModulus& m) {
  const std::size_t n = Shape.limbs != 0 ? Shape.limbs : m.shape.limbs;
  Vec leading = column[2 * n - 2] + (top_limb << limb_bits);
  if (n > 2) {
    leading = leading + ((column[2 * n - 3] + Vec::all(first_bias)) >> limb_bits) -
              Vec::all(first_bias >> limb_bits);
  } else if (n == 2) {
    leading = leading + (column[1] >> limb_bits) - Vec::all(first_bias >> limb_bits);
  }
  const Vec nearest = (leading >> Vec::load(m.estimate_shift)).times(m.reciprocal) >> (limb_bits - 1);
  const Vec lowest = nearest - Vec::all(half_limb);
  const Vec quotient = lowest + ((column[n - 1].times(m.minus_inverse) - lowest) & Vec::all(limb_mask));

  column[n - 1].add_product(quotient, m.prime[0]);
  Vec carry = column[n - 1] >> limb_bits;
  PARCURVE_UNROLL
  for (std::size_t j = 1; j < n; ++j) {
    Vec sum = column[n - 1 + j] + Vec::all(next_bias + half_limb);
    if ((Shape.prime >> j & 1) != 0) sum.add_product(quotient, m.prime[j]);
    sum = sum + carry;
    ((sum & Vec::all(limb_mask)) - Vec::all(half_limb)).store(out[j - 1]);
    carry = sum >> limb_bits;
  }
  (top_limb + carry - Vec::all(first_bias >> limb_bits)).store(out[n - 1]);
}

template <LaneShape Shape, Operation Op>
PARCURVE_TARGET void product(Quad* out, const Quad* a, const Quad* b, const Quad* c, std::size_t groups,
                             const LaneModulus& modulus) {
  const std::size_t n = Shape.limbs != 0 ? Shape.limbs : modulus.shape.limbs;
#pragma GCC unroll 1
  for (std::size_t at = 0; at < groups * n; at += n) {
    // Hidden, or the compiler would copy the constants to the stack ahead of the loop.
    const LaneModulus& m = *opaque(&modulus);
    Vec column[2 * capacity<Shape>];
    PARCURVE_UNROLL
    for (std::size_t k = 0; k < 2 * n; ++k) column[k] = Vec::all(k == 0 ? first_bias : k < n ? next_bias : 0);
    if constexpr (Op == Operation::settle) {
      column[n - 1] = Vec::all(first_bias);
      PARCURVE_UNROLL
      for (std::size_t j = 0; j < n; ++j) column[n + j] = Vec::load(c[at + j]);
    } else {
      accumulate<Shape, Op>(column, a + at, b + at, m);
      if (c != nullptr) {
        PARCURVE_UNROLL
        for (std::size_t j = 0; j < n; ++j) column[n + j] = column[n + j] - Vec::load(c[at + j]);
      }
    }
    finish<Shape>(out + at, column, column[2 * n - 1], m);
  }
}

template <std::size_t Limbs>
PARCURVE_TARGET void combine(Quad* out, const LaneSum& sum, const std::int64_t* const* sources,
                             const LaneModulus& m) {
  const std::size_t n = Limbs != 0 ? Limbs : m.shape.limbs;
  Vec limb[capacity<LaneShape{Limbs}>]{};
  for (const LaneSum::Term* term = sum.terms; term != sum.terms + sum.count; ++term) {
    const std::int64_t* source = sources[term->source];
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) limb[j].add_product(Vec::all(source[4 * j]), term->factors);
  }
  if (sum.settle) {
    const Vec leading = (limb[n - 1] << limb_bits) + (n > 1 ? limb[n - 2] : Vec::all(0));
    const Vec estimate = ((leading + Vec::all(first_bias)) >> 8) - Vec::all(first_bias >> 8);
    // The product is -2^49 times the sum over p, to be rounded to the nearest integer.
    const Vec scaled = (estimate >> Vec::load(m.estimate_shift)).times(m.reciprocal);
    const Vec quotient = ((scaled + Vec::all(first_bias + (1ULL << 48))) >> 49) - Vec::all(first_bias >> 49);
    Vec carry = Vec::all(first_bias >> limb_bits);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j + 1 < n; ++j) {
      const Vec total = limb[j] + Vec::all(next_bias + half_limb) + quotient.times(m.prime[j]) + carry;
      limb[j] = (total & Vec::all(limb_mask)) - Vec::all(half_limb);
      carry = total >> limb_bits;
    }
    limb[n - 1] = limb[n - 1] + quotient.times(m.prime[n - 1]) + carry - Vec::all(first_bias >> limb_bits);
  }
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < n; ++j) limb[j].store(out[j]);
}

template <std::size_t Limbs, bool Subtract>
PARCURVE_TARGET void sum_or_difference(Quad* out, const Quad* a, const Quad* b, std::size_t limbs) {
  const std::size_t quads = 2 * (Limbs != 0 ? Limbs : limbs);
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < quads; ++i)
    (Subtract ? Vec::load(a[i]) - Vec::load(b[i]) : Vec::load(a[i]) + Vec::load(b[i])).store(out[i]);
}

template <std::size_t Limbs>
PARCURVE_TARGET void blend(Quad* out, const Quad* a, const std::uint32_t* masks, std::size_t limbs) {
  const std::size_t n = Limbs != 0 ? Limbs : limbs;
  const Vec chosen[2] = {Vec::widened(masks), Vec::widened(masks + 4)};
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < 2 * n; ++i) {
    const Vec kept = Vec::load(out[i]);
    (kept + ((Vec::load(a[i]) - kept) & chosen[i < n ? 0 : 1])).store(out[i]);
  }
}

PARCURVE_TARGET inline void scan(Quad* out, const Quad* table, const Quad* index, std::size_t entries,
                                 std::size_t limbs) {
  Vec masks[max_table_entries];
  for (std::size_t e = 0; e < entries; ++e) masks[e] = Vec::load(*index).equal_halves(Vec::all(e << 32 | e));
  for (std::size_t j = 0; j < limbs; ++j, table += entries) {
    Vec found = Vec::all(0);
#pragma GCC unroll 4
    for (std::size_t e = 0; e < entries; ++e) found = found | (Vec::load(table[e]) & masks[e]);
    found.sign_extended().store(out[j]);
    (found >> 32).sign_extended().store(out[limbs + j]);
  }
}

template <LaneShape Shape>
LaneKernels kernels() {
  return {product<Shape, Operation::multiply>,
          product<Shape, Operation::square>,
          product<Shape, Operation::settle>,
          combine<Shape.limbs>,
          sum_or_difference<Shape.limbs, false>,
          sum_or_difference<Shape.limbs, true>,
          blend<Shape.limbs>,
          scan};
}
