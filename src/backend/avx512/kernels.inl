// The kernels on eight lanes of 52-bit limbs. The AVX-512 unit and its plain C++ model each include this file
// in their own namespace, after defining Vec, PARCURVE_TARGET, PARCURVE_INLINE and PARCURVE_UNROLL.

// clang-format off
#include "backend/avx512/columns.inl"
#include "backend/avx512/conversions.inl"
#include "backend/avx512/reductions.inl"
#include "backend/avx512/ladder.inl"
#include "parcurve/backend/shared/scan.inl"
// clang-format on

template <IfmaShape Shape, Rows Op>
PARCURVE_TARGET void product(Octet* out, const Operands<Octet>& in, const IfmaModulus& m) {
  constexpr std::size_t n = Shape.limbs;
  using Reduce = Reduction<Shape>;
  Vec column[2 * n];
  PARCURVE_UNROLL
  for (Vec& sum : column) sum = Vec::all(0);
  Vec a[n];
  load<n>(a, in.a);
  if constexpr (Op == Rows::square) {
    add_square<n>(column, a);
  } else {
    Vec b[n];
    load<n>(b, in.b);
    if (Op == Rows::multiply && in.less_b != nullptr) {
      PARCURVE_UNROLL
      for (std::size_t j = 0; j < n; ++j) b[j] = b[j] + Vec::load(m.twice_prime[j]) - Vec::load(in.less_b[j]);
      carry<n>(b);
    }
    add_rows<n, Op == Rows::scale ? 1 : n>(column, a, b);
  }
  if constexpr (Op == Rows::scale) {
    Reduce::template reduce<1>(column, m);
  } else {
    Reduce::reduce(column, m);
  }
  Vec* const limb = column + Reduce::result;
  if (in.less[0] != nullptr) {
    Reduce::bias(limb, m);
    for (const Octet* const* less = in.less.data(); *less != nullptr; ++less) subtract<n>(limb, *less);
    Reduce::tighten(limb, m);
  }
  store_carried<n>(out, limb);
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

template <IfmaShape Shape>
PARCURVE_TARGET void scan(Octet* out, const Octet* table, std::size_t entries, const std::uint8_t* digits,
                          bool is_signed, const IfmaModulus& m) {
  constexpr std::size_t n = Shape.limbs;
  const Vec digit = Vec::widened(digits);
  Vec found[n]{};
  scan_entries<n>(found, n, table, 1, n, entries, digit >> 1, Vec::all(1));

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
                    product<Shape, Rows::square>,
                    product<Shape, scale>,
                    sum_or_difference<plain, false>,
                    sum_or_difference<plain, true>,
                    half<Shape.limbs>,
                    least<Shape.limbs>,
                    blend<Shape.limbs>,
                    scan<plain>,
                    combine<Shape.limbs>,
                    from_words<Shape.limbs>,
                    to_words<Shape.limbs>,
                    gather,
                    scatter};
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
