// The kernels on 29-bit limbs, written once over a type Vec of four 64-bit slots. Each instruction set
// includes this file in its own namespace, after defining PARCURVE_TARGET, PARCURVE_UNROLL and these:
//
//   Slot                        one limb of every lane, in memory
//   Vec                         the same in a register
//   add_product(column, a, b)   adds a b to *column

#include "parcurve/backend/shared/limbs29/karatsuba.inl"
#include "parcurve/backend/shared/limbs29/reductions.inl"
#include "parcurve/backend/shared/limbs29/rows.inl"
#include "parcurve/backend/shared/scan.inl"

/// A signed shift, made of unsigned ones.
PARCURVE_TARGET [[gnu::always_inline]] inline Vec shifted_down(Vec a, int count) {
  return ((a + Vec::all(first_bias)) >> count) - Vec::all(first_bias >> count);
}

/// A number's size in units of p, times 2^ratio_bits, for one whose two top limbs make `leading`.
PARCURVE_TARGET [[gnu::always_inline]] inline Vec over_prime(Vec leading, const LaneModulus& m) {
  return (leading >> Vec::load(m.estimate_shift)).times(m.reciprocal);
}

template <LaneShape Shape>
PARCURVE_TARGET [[gnu::always_inline]] inline Vec leading_limbs(const Vec* limb, const LaneModulus& m) {
  const std::size_t n = limbs_of<Shape>(m);
  return (limb[n - 1] << limb_bits) + (n > 1 ? limb[n - 2] : Vec::all(0));
}

/// LaneModulus::starts, less the subtrahends, of which there is at least one.
template <LaneShape Shape>
PARCURVE_TARGET [[gnu::always_inline]] inline void write_starts(Quad* starts, const Operands<Quad>& in,
                                                                std::size_t at, const LaneModulus& m) {
  const std::size_t n = limbs_of<Shape>(m);
  Vec limb[capacity<Shape>]{};
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < max_lane_subtrahends; ++i) {
    if (i > 0 && in.less[i] == nullptr) break;
    const Quad* const less = opaque_pointer(in.less[i] + at);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) limb[j] = limb[j] + Vec::load(less[j]);
  }
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < n; ++j) (Vec::all(limb_bias) - limb[j]).store(starts[j]);
  if constexpr (Shape.wrap == 0) {
    // A quotient that is greater by 2^29 c / p adds c to the result, which cancels the subtrahend's size.
    const Vec size = shifted_down(over_prime(leading_limbs<Shape>(limb, m), m), ratio_bits - limb_bits);
    (Vec::load(m.starts[n]) + size).store(starts[n]);
  }
}

/// The product of the group whose limbs start at `at`.
template <LaneShape Shape, Rows Op>
PARCURVE_TARGET [[gnu::always_inline]] inline void product_at(Quad* out, const Operands<Quad>& in,
                                                              std::size_t at, const LaneModulus& modulus) {
  using Reduction = std::conditional_t<Shape.wrap != 0, Wrapping<Shape>, Montgomery<Shape>>;
  const std::size_t n = limbs_of<Shape>(modulus);
  // Hidden, or the compiler would copy the constants to the stack ahead of the loop.
  const LaneModulus& m = *opaque_pointer(&modulus);
  Quad starts[capacity<Shape> + 1];
  if (in.less[0] != nullptr) write_starts<Shape>(starts, in, at, m);
  Reduction reduction{opaque_pointer(in.less[0] != nullptr ? starts : m.starts.data()), n};
  Vec column[2 * capacity<Shape>];
  PARCURVE_UNROLL
  for (std::size_t k = 0; k < 2 * n; ++k) column[k] = Vec::all(0);
  if constexpr (Op == Rows::scale) {
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j)
      column[reduction.mirrored(j)] =
          Vec::load(reduction.starts[j]) + Vec::load(in.a[at + j]).times(in.b[at]);
  } else if constexpr (Op == Rows::multiply && takes_karatsuba<Shape>) {
    Quad columns[2 * Shape.limbs];
    karatsuba<Shape.limbs / 2>(columns, in.a + at, in.b + at);
    sum_rows<Shape.limbs, Rows::columns>(column, {columns, columns, nullptr, {}}, 0, reduction, &m);
  } else {
    sum_rows<Shape.limbs, Op>(column, in, at, reduction, &m);
  }
  reduction.finish(opaque_pointer(out + at), column, *opaque_pointer(&m));
}

template <LaneShape Shape, Rows Op>
PARCURVE_TARGET [[gnu::noinline]] void product(Quad* out, const Operands<Quad>& in, std::size_t groups,
                                               const LaneModulus& m) {
  const std::size_t n = limbs_of<Shape>(m);
#pragma GCC unroll 1
  for (std::size_t at = 0; at < groups * n; at += n) product_at<Shape, Op>(out, in, at, m);
}

/// Stores a sum of up to LaneSum::max_weight numbers, less the nearest multiple of p.
template <LaneShape Shape>
PARCURVE_TARGET [[gnu::always_inline]] inline void store_settled(Quad* out, const Vec* limb,
                                                                 const LaneModulus& m) {
  const std::size_t n = limbs_of<Shape>(m);
  // Such a sum may pass the estimate's limit of 64 p, so it is scaled down first.
  constexpr int headroom = 8;
  constexpr int point = ratio_bits - headroom;
  const Vec ratio = over_prime(shifted_down(leading_limbs<Shape>(limb, m), headroom), m);
  const Vec quotient = shifted_down(ratio + Vec::all(1ULL << (point - 1)), point);
  Vec carry = Vec::all(first_bias >> limb_bits);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j + 1 < n; ++j)
    carry = store_limb(out[j], limb[j] + Vec::all(limb_bias) - quotient.times(m.prime[j]) + carry);
  (limb[n - 1] - quotient.times(m.prime[n - 1]) + carry - Vec::all(first_bias >> limb_bits))
      .store(out[n - 1]);
}

template <LaneShape Shape>
PARCURVE_TARGET void settle(Quad* out, const Operands<Quad>& in, std::size_t groups, const LaneModulus& m) {
  const std::size_t n = limbs_of<Shape>(m);
#pragma GCC unroll 1
  for (std::size_t at = 0; at < groups * n; at += n) {
    Vec limb[capacity<Shape>]{};
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) limb[j] = Vec::load(in.a[at + j]);
    store_settled<Shape>(out + at, limb, *opaque_pointer(&m));
  }
}

template <LaneShape Shape>
PARCURVE_TARGET void combine(Quad* out, const LaneSum& sum, const std::int64_t* const* sources,
                             const LaneModulus& m) {
  const std::size_t n = limbs_of<Shape>(m);
  Vec limb[capacity<Shape>]{};
  for (const LaneSum::Term* term = sum.terms; term != sum.terms + sum.count; ++term) {
    const std::int64_t* source = sources[term->source];
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) add_product(&limb[j], Vec::all(source[4 * j]), term->factors);
  }
  if (sum.settle) return store_settled<Shape>(out, limb, m);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < n; ++j) limb[j].store(out[j]);
}

template <std::size_t Limbs, bool Subtract>
PARCURVE_TARGET void sum_or_difference(Quad* out, const Quad* a, const Quad* b, std::size_t limbs) {
  const std::size_t quads = lane_groups * (Limbs != 0 ? Limbs : limbs);
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < quads; ++i)
    (Subtract ? Vec::load(a[i]) - Vec::load(b[i]) : Vec::load(a[i]) + Vec::load(b[i])).store(out[i]);
}

template <std::size_t Limbs>
PARCURVE_TARGET void blend(Quad* out, const Quad* a, const std::uint32_t* masks, std::size_t limbs) {
  const std::size_t n = Limbs != 0 ? Limbs : limbs;
  const Vec chosen[lane_groups] = {Vec::widened(masks), Vec::widened(masks + 4)};
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < lane_groups * n; ++i)
    blended(Vec::load(out[i]), Vec::load(a[i]), chosen[i / n]).store(out[i]);
}

template <std::size_t Limbs>
PARCURVE_TARGET void pack(Quad* entry, const Quad* a, std::size_t limbs) {
  const std::size_t n = Limbs != 0 ? Limbs : limbs;
  for (std::size_t j = 0; j < n; ++j)
    ((Vec::load(a[j]) & Vec::all(0xffffffff)) | Vec::load(a[n + j]) << 32).store(entry[j]);
}

template <std::size_t Limbs>
PARCURVE_TARGET void scan(Quad* out, const Quad* table, const std::uint8_t* digits, bool is_signed,
                          std::size_t entries, std::size_t limbs) {
  const std::size_t n = Limbs != 0 ? Limbs : limbs;
  const Vec digit[lane_groups] = {Vec::widened(digits), Vec::widened(digits + 4)};
  const Vec index = digit[0] >> 1 | digit[1] >> 1 << 32;
  Vec found[capacity<LaneShape{Limbs}>]{};
  scan_entries<Limbs>(found, n, table, 1, n, entries, index, Vec::all(0x100000001));
  Quad sign[lane_groups];
  for (std::size_t g = 0; g < lane_groups; ++g)
    (Vec::all(1) - ((digit[g] & Vec::all(is_signed ? 1 : 0)) << 1)).store(sign[g]);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < n; ++j) {
    found[j].times(sign[0]).store(out[j]);
    (found[j] >> 32).times(sign[1]).store(out[n + j]);
  }
}

/// Every entry is read, and the lanes are then exchanged within a register.
PARCURVE_TARGET inline void pick(Quad* out, const Quad* table, const std::uint8_t* digits, bool is_signed,
                                 std::size_t limbs) {
  Vec element = Vec::all(0);
  Vec half = Vec::all(0);
  Quad sign[lane_groups];
#pragma GCC unroll 2
  for (int g = 0; g < int{lane_groups}; ++g) {
    const Vec digit = Vec::widened(g == 0 ? digits : digits + 4);
    element = element | digit >> 4 << 32 * g;
    half = half | ((digit & Vec::all(6)) | (digit >> 3 & Vec::all(1))) << 32 * g;
    (Vec::all(1) - ((digit & Vec::all(is_signed ? 1 : 0)) << 1)).store(sign[g]);
  }
  for (std::size_t j = 0; j < limbs; ++j) {
    Vec found = Vec::all(0);
#pragma GCC unroll 4
    for (std::size_t e = 0; e < picked_elements; ++e)
      found = found |
              (Vec::load(table[e * limbs + j]).halves_at(half) & element.equals(Vec::all(e * 0x100000001)));
    found.times(sign[0]).store(out[j]);
    (found >> 32).times(sign[1]).store(out[limbs + j]);
  }
}

#include "parcurve/backend/shared/limbs29/conversions.inl"

/// A wide product would gain too little from a kernel of its own.
template <LaneShape Shape>
PARCURVE_TARGET void multiply_difference(Quad* out, const Operands<Quad>& in, std::size_t groups,
                                         const LaneModulus& m) {
  if constexpr (Shape.limbs != 0 && Shape.limbs <= 9) {
    product<Shape, Rows::multiply_difference>(out, in, groups, m);
  } else {
    Quad difference[lane_groups * capacity<Shape>];
    for (std::size_t i = 0; i < groups * limbs_of<Shape>(m); ++i)
      (Vec::load(in.b[i]) - Vec::load(in.less_b[i])).store(difference[i]);
    product<Shape, Rows::multiply>(out, {in.a, difference, nullptr, in.less}, groups, m);
  }
}

template <LaneShape Shape>
LaneKernels kernels() {
  // To keep the library small, sizes share the other steps where those take little of the time: the rare
  // steps beside long products, and all of them at the sizes that few curves have.
  constexpr std::size_t n = Shape.limbs;
  constexpr std::size_t converted = n == 8 || n == 9 ? n : 0;
  constexpr std::size_t common = n == 7 || n == 14 || n == 16 || n == 18 ? n : converted;
  return {product<Shape, Rows::multiply>,
          multiply_difference<Shape>,
          product<Shape, Rows::square>,
          product < Shape,
          Shape.wrap != 0 ? Rows::scale : Rows::multiply >,
          settle<LaneShape{common}>,
          combine<LaneShape{common}>,
          sum_or_difference<common, false>,
          sum_or_difference<common, true>,
          blend<converted>,
          pack<converted>,
          scan<common>,
          pick,
          from_words<converted>,
          to_words<converted>,
          gather,
          scatter,
          any_bits<converted>};
}

/// A template only so that it is compiled just where it is used.
template <std::size_t Wrap = max_wrap_limbs>
LaneKernels looped_kernels(const LaneShape& shape) {
  return shape.wrap != 0 ? kernels<LaneShape{.limbs = 0, .wrap = Wrap}>() : kernels<LaneShape{0}>();
}

/// For a shape of up to Limbs limbs.
template <std::size_t Limbs, std::size_t Candidate = 0>
LaneKernels unrolled_kernels(const LaneShape& shape) {
  if constexpr (Limbs > 1 && Candidate == 0) {
    if (shape.limbs < Limbs) return unrolled_kernels<Limbs - 1>(shape);
  }
  if constexpr (Candidate == special_shapes.size()) {
    return kernels<LaneShape{Limbs}>();
  } else {
    if constexpr (special_shapes[Candidate].limbs == Limbs) {
      if (special_shapes[Candidate] == shape) return kernels<special_shapes[Candidate]>();
    }
    return unrolled_kernels<Limbs, Candidate + 1>(shape);
  }
}
