// Montgomery arithmetic on eight lanes of 52-bit limbs, written once over Vec. The AVX-512 unit and its plain
// C++ model each include this file in their own namespace, after defining Vec, PARCURVE_TARGET and
// PARCURVE_UNROLL.
//
// IFMA reads only 52 unsigned bits of each operand, so unlike the 29-bit kernels these keep every value in
// [0, p).

/// Carries signed limbs, whose total is in [-p, p), and adds p if the total is negative.
template <std::size_t N>
PARCURVE_TARGET [[gnu::always_inline]] inline void store_lifted(Word* out, Vec* limb, const IfmaModulus& m) {
  Vec carry = Vec::all(0);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) carry = (limb[j] + carry).shifted_down(ifma_bits);
  const Vec negative = carry;
  carry = Vec::all(0);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) {
    const Vec sum = limb[j] + (Vec::all(m.prime[j]) & negative) + carry;
    (sum & Vec::all(ifma_mask)).store(out + 8 * j);
    carry = sum.shifted_down(ifma_bits);
  }
}

template <std::size_t N>
PARCURVE_TARGET void multiply(Word* out, const Word* a, const Word* b, const IfmaModulus& m) {
  Vec column[2 * N];
  PARCURVE_UNROLL
  for (Vec& sum : column) sum = Vec::all(0);
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    const Vec factor = Vec::load(b + 8 * i);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < N; ++j) {
      column[i + j] = column[i + j].plus_low(factor, Vec::load(a + 8 * j));
      column[i + j + 1] = column[i + j + 1].plus_high(factor, Vec::load(a + 8 * j));
    }
    const Vec quotient = Vec::all(0).plus_low(column[i], Vec::all(m.minus_inverse));
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < N; ++j) {
      column[i + j] = column[i + j].plus_low(quotient, Vec::all(m.prime[j]));
      column[i + j + 1] = column[i + j + 1].plus_high(quotient, Vec::all(m.prime[j]));
    }
    column[i + 1] = column[i + 1] + column[i].shifted_down(ifma_bits);
  }
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) column[N + j] = column[N + j] - Vec::all(m.prime[j]);
  store_lifted<N>(out, column + N, m);
}

template <std::size_t N, bool Subtract>
PARCURVE_TARGET void sum_or_difference(Word* out, const Word* a, const Word* b, const IfmaModulus& m) {
  Vec limb[N];
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) {
    const Vec other = Vec::load(b + 8 * j);
    limb[j] = Vec::load(a + 8 * j) - (Subtract ? other : Vec::all(m.prime[j]) - other);
  }
  store_lifted<N>(out, limb, m);
}

PARCURVE_TARGET inline void blend(Word* out, const Word* a, const Word* masks, std::size_t limbs) {
  for (std::size_t at = 0; at < 8 * limbs; at += 8) {
    const Vec kept = Vec::load(out + at);
    (kept + ((Vec::load(a + at) - kept) & Vec::load(masks))).store(out + at);
  }
}

PARCURVE_TARGET inline void scan(Word* out, const Word* table, std::size_t stride, const Word* index,
                                 std::size_t entries, std::size_t limbs) {
  for (std::size_t at = 0; at < 8 * limbs; at += 8) {
    // Each entry replaces the one before it in the lanes whose index is not below its own.
    Vec found = Vec::load(table + at);
    for (std::size_t e = 1; e < entries; ++e) {
      const Vec reached = (Vec::all(e - 1) - Vec::load(index)).shifted_down(63);
      found = found + ((Vec::load(table + e * stride + at) - found) & reached);
    }
    found.store(out + at);
  }
}

template <std::size_t MaxLimbs>
IfmaKernels kernels(std::size_t limbs) {
  if constexpr (MaxLimbs > 1) {
    if (limbs < MaxLimbs) return kernels<MaxLimbs - 1>(limbs);
  }
  return {multiply<MaxLimbs>, sum_or_difference<MaxLimbs, false>, sum_or_difference<MaxLimbs, true>, blend,
          scan};
}
