// The kernels on eight lanes of 52-bit limbs. The AVX-512 unit and its plain C++ model each include this file
// in their own namespace, after defining Vec, PARCURVE_TARGET, PARCURVE_INLINE and PARCURVE_UNROLL.

// clang-format off
#include "backend/avx512/columns.inl"
#include "backend/avx512/conversions.inl"
#include "backend/avx512/reductions.inl"
#include "backend/avx512/ladder.inl"
#include "parcurve/backend/shared/scan.inl"
// clang-format on

/// The columns of a b or of a (b - less_b), reduced row by row. Each limb of b is read only for its row,
/// which leaves the registers to a and the columns.
template <IfmaShape Shape, bool Difference>
PARCURVE_INLINE void sum_rows(Vec* column, const Vec* a, const Operands<Octet>& in, const IfmaModulus& m) {
  constexpr std::size_t n = Shape.limbs;
  constexpr std::size_t whole = Shape.mersenne ? n - 1 : n;
  const Octet* const b = in.b;
  const Octet* const less_b = in.less_b;
  // Where registers allow, the high halves have sums of their own, so that each waits for half as many.
  constexpr bool apart = n <= 5 && !Shape.wraps;
  Vec own[2 * n]{};
  Vec* const high = apart ? own : column;
  Vec factor = Vec::all(0);
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < n; ++i) {
    if constexpr (Difference) {
      const Vec limb = Vec::load(b[i]) + Vec::load(m.twice_prime[i]) - Vec::load(less_b[i]);
      factor = i == 0 ? limb : limb + (factor >> ifma_bits);
    } else {
      factor = Vec::load(b[i]);
    }
    if (i < whole || Difference) {
      add_row<whole>(column + i, high + i, a, factor);
    } else {
      add_short_row<whole>(column + i, a, factor);
    }
    if constexpr (Shape.mersenne) {
      const Vec bare = Difference ? factor & Vec::all(ifma_mask) : factor;
      add_short_row<1>(column + i + whole, &bare, a[whole]);
    }
    if constexpr (apart) column[i] = column[i] + high[i];
    Reduction<Shape>::take(column, high, i, m);
  }
  PARCURVE_UNROLL
  for (std::size_t i = n; i < (apart ? 2 * n : 0); ++i) column[i] = column[i] + high[i];
}

template <IfmaShape Shape>
PARCURVE_INLINE void sum_square(Vec* column, const Vec* a, const IfmaModulus& m) {
  constexpr std::size_t n = Shape.limbs;
  add_square<Shape.mersenne ? n - 1 : n>(column, a);
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < n; ++i) {
    if constexpr (Shape.mersenne) {
      const Vec factor = i + 1 < n ? a[i] + a[i] : a[i];
      add_short_row<1>(column + i + n - 1, &factor, a[n - 1]);
    }
    Reduction<Shape>::take(column, column, i, m);
  }
}

template <IfmaShape Shape, Rows Op>
PARCURVE_TARGET [[gnu::noinline]] void product(Octet* out, const Operands<Octet>& in, const IfmaModulus& m) {
  constexpr std::size_t n = Shape.limbs;
  using Reduce = Reduction<Shape>;
  Vec column[2 * n];
  PARCURVE_UNROLL
  for (Vec& sum : column) sum = Vec::all(0);
  Vec a[n];
  load<n>(a, in.a);
  if constexpr (Op == Rows::square) {
    sum_square<Shape>(column, a, m);
  } else if constexpr (Op == Rows::scale) {
    add_row<n>(column, column, a, Vec::load(in.b[0]));
  } else {
    sum_rows<Shape, Op == Rows::multiply_difference>(column, a, in, m);
  }
  if constexpr (Shape.wraps) Reduce::template reduce<Op == Rows::scale ? 1 : n>(column, m);
  Vec* const limb = column + Reduce::result;
  if (in.less[0] != nullptr) {
    Reduce::bias(limb, m);
    for (const Octet* const* less = in.less.data(); *less != nullptr; ++less) subtract<n>(limb, *less);
    Reduce::tighten(limb, m);
  }
  store_carried<n>(out, limb);
}

/// To keep the library small, only the standard primes and five limbs have a kernel of their own for this.
template <IfmaShape Shape>
PARCURVE_TARGET void multiply_difference(Octet* out, const Operands<Octet>& in, const IfmaModulus& m) {
  constexpr std::size_t n = Shape.limbs;
  Vec limb[n];
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < n; ++j)
    limb[j] = Vec::load(in.b[j]) + Vec::load(m.twice_prime[j]) - Vec::load(in.less_b[j]);
  Octet difference[n];
  store_carried<n>(difference, limb);
  product<Shape, Rows::multiply>(out, {in.a, difference, nullptr, in.less}, m);
}

template <IfmaShape Shape, bool Subtract>
PARCURVE_TARGET void sum_or_difference(Octet* out, const Octet* a, const Octet* b, const IfmaModulus& m) {
  constexpr std::size_t n = Shape.limbs;
  Vec limb[n];
  load<n>(limb, a);
  if constexpr (Subtract) Reduction<Shape>::bias(limb, m);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < n; ++j)
    limb[j] = Subtract ? limb[j] - Vec::load(b[j]) : limb[j] + Vec::load(b[j]);
  Reduction<Shape>::tighten(limb, m);
  store_carried<n>(out, limb);
}

template <std::size_t N>
PARCURVE_TARGET void half(Octet* out, const Octet* a, const IfmaModulus& m) {
  Vec limb[N];
  load<N>(limb, a);
  const Vec odd = (limb[0] << Vec::all(63)).sign();
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) {
    const Vec above = j + 1 < N ? limb[j + 1] << Vec::all(ifma_bits) : Vec::all(0);
    limb[j] = (((limb[j] | above) >> 1) & Vec::all(ifma_mask)) + (Vec::load(m.half_above[j]) & odd);
  }
  store_carried<N>(out, limb);
}

template <std::size_t N>
PARCURVE_TARGET void least(Octet* out, const Octet* a, const IfmaModulus& m) {
  Vec limb[N];
  load<N>(limb, a);
  subtract<N>(limb, m.prime.data());
  carry<N>(limb);
  const Vec below = limb[N - 1].sign();
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j)
    below.select(Vec::load(a[j]), limb[j] & Vec::all(ifma_mask)).store(out[j]);
}

template <std::size_t N>
PARCURVE_TARGET void blend(Octet* out, const Octet* a, const std::uint32_t* masks) {
  const Vec mask = Vec::widened(masks);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) mask.select(Vec::load(a[j]), Vec::load(out[j])).store(out[j]);
}

template <IfmaShape Shape, bool Shared>
PARCURVE_TARGET void scan(Octet* out, const Octet* table, std::size_t entries, const std::uint8_t* digits,
                          bool is_signed, const IfmaModulus& m) {
  constexpr std::size_t n = Shape.limbs;
  const Vec digit = Vec::widened(digits);
  Vec found[n]{};
  if constexpr (Shared) {
    for (std::size_t e = 0; e < entries; ++e) {
      const Vec wanted = (digit >> 4).equals(Vec::all(e));
      PARCURVE_UNROLL
      for (std::size_t j = 0; j < n; ++j)
        found[j] = found[j] | (Vec::load(table[e * n + j]).lanes_at(digit >> 1) & wanted);
    }
  } else {
    scan_entries<n>(found, n, table, 1, n, entries, digit >> 1, Vec::all(1));
  }

  if (is_signed) {
    const Vec negative = (digit & Vec::all(1)).equals(Vec::all(1));
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) found[j] = (found[j] ^ negative) - negative;
    Reduction<Shape>::bias(found, m);
    Reduction<Shape>::tighten(found, m);
    return store_carried<n>(out, found);
  }
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < n; ++j) found[j].store(out[j]);
}

/// The sum is from p to 201 p, and then loses the multiple of p that leaves about 0.25 p to 1.25 p.
template <std::size_t N>
PARCURVE_TARGET void combine(Octet* out, const IfmaSum& sum, const Octet* const* sources,
                             const IfmaModulus& m) {
  Vec limb[N + 1];
  load<N>(limb, sum.start.data());
  limb[N] = Vec::all(0);
  for (const IfmaSum::Term& term : sum.terms) {
    const Octet* const source = sources[term.source];
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < N; ++j) {
      const Vec chosen = Vec::load(source[j]).lanes_at(Vec::load(term.lanes));
      add_product(limb + j, chosen ^ Vec::load(term.complements), Vec::load(term.sizes));
    }
  }
  if (!sum.needs_settling) {
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < N; ++j) limb[j].store(out[j]);
    return;
  }
  limb[N - 1] = limb[N - 1] + (limb[N] << Vec::all(ifma_bits));
  // The estimate is scaled down to fit a factor. It counts 4.75 p too many.
  constexpr int headroom = 8;
  const Vec ratio = Vec::all(0).plus_high(leading_part<N>(limb, m) >> headroom, Vec::load(m.reciprocal));
  const Vec quotient = (ratio >> (ifma_ratio_bits - headroom)) - Vec::all(5);
  Vec high = Vec::all(0);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) {
    limb[j] = limb[j] - high.plus_low(quotient, Vec::load(m.prime[j]));
    high = Vec::all(0).plus_high(quotient, Vec::load(m.prime[j]));
  }
  limb[N - 1] = limb[N - 1] - (high << Vec::all(ifma_bits));
  store_carried<N>(out, limb);
}

template <IfmaShape Shape>
IfmaKernels kernels_of_shape() {
  // Sums are the same for all of Montgomery's shapes.
  constexpr IfmaShape plain{.limbs = Shape.limbs, .wraps = Shape.wraps};
  constexpr Rows scale = Shape.wraps ? Rows::scale : Rows::multiply;
  IfmaKernels table{product<Shape, Rows::multiply>,
                    nullptr,
                    product<Shape, Rows::square>,
                    product<Shape, scale>,
                    sum_or_difference<plain, false>,
                    sum_or_difference<plain, true>,
                    half<Shape.limbs>,
                    least<Shape.limbs>,
                    blend<Shape.limbs>,
                    scan<plain, false>,
                    scan<plain, true>,
                    combine<Shape.limbs>,
                    from_words<Shape.limbs>,
                    to_words<Shape.limbs>,
                    gather,
                    scatter};
  if constexpr (Shape.limbs == 5 || Shape != IfmaShape{Shape.limbs}) {
    table.multiply_difference = product<Shape, Rows::multiply_difference>;
  } else {
    table.multiply_difference = multiply_difference<Shape>;
  }
  if constexpr (Shape.wraps) {
    table.ladder = ladder<Shape>;
    table.square_pair = square_pair<Shape>;
  }
  return table;
}

/// Candidates are the special shapes, and then the dense ones from one limb up.
template <std::size_t Candidate = 0>
IfmaKernels kernels(const IfmaShape& shape) {
  constexpr std::size_t specials = special_ifma_shapes.size();
  constexpr IfmaShape own =
      Candidate < specials ? special_ifma_shapes[Candidate % specials] : IfmaShape{Candidate - specials + 1};
  if constexpr (own.limbs < max_ifma_limbs) {
    if (shape != own) return kernels<Candidate + 1>(shape);
  }
  return kernels_of_shape<own>();
}
