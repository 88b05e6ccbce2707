// The kernels on eight lanes of 52-bit limbs. The AVX-512 unit and its plain C++ model each include this file
// in their own namespace, after defining Vec, PARCURVE_TARGET and PARCURVE_UNROLL.
//
// The product is that of the 29-bit lanes. But IFMA reads only 52 unsigned bits of each operand, so sums
// cannot wait for their carries, and every value is kept in [0, p).

using Slot = Octet;

PARCURVE_TARGET [[gnu::always_inline]] inline void add_product(Vec* column, const Vec& a, const Octet& b) {
  column[0] = column[0].plus_low(a, Vec::load(b));
  column[1] = column[1].plus_high(a, Vec::load(b));
}

#include "parcurve/backend/shared/rows.inl"
#include "parcurve/backend/shared/scan.inl"

/// Each low column is cleared by a multiple of p, which leaves less than 2p.
struct Montgomery {
  static constexpr bool from_top = false;
  std::size_t n;

  PARCURVE_TARGET static Vec start(std::size_t /*k*/) { return Vec::all(0); }
  PARCURVE_TARGET [[gnu::always_inline]] static Vec take(Vec* column, std::size_t /*i*/,
                                                         const IfmaModulus& m) {
    const Vec quotient = Vec::all(0).plus_low(column[0], Vec::load(m.minus_inverse));
    add_product(column, quotient, m.prime[0]);
    column[1] = column[1] + column[0].shifted_down(ifma_bits);
    return quotient;
  }
  PARCURVE_TARGET [[gnu::always_inline]] void spread(Vec* column, const Vec& quotient, std::size_t /*i*/,
                                                     std::size_t j, const IfmaModulus& m) const {
    if (j < n) add_product(column, quotient, m.prime[j]);
  }
};

/// Carries signed limbs, whose total is in [-p, p), and adds p if the total is negative.
template <std::size_t N>
PARCURVE_TARGET [[gnu::always_inline]] inline void store_lifted(Octet* out, Vec* limb, const IfmaModulus& m) {
  Vec carry = Vec::all(0);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) carry = (limb[j] + carry).shifted_down(ifma_bits);
  const Vec negative = carry;
  carry = Vec::all(0);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) {
    const Vec sum = limb[j] + (Vec::load(m.prime[j]) & negative) + carry;
    (sum & Vec::all(ifma_mask)).store(out[j]);
    carry = sum.shifted_down(ifma_bits);
  }
}

template <std::size_t N>
PARCURVE_TARGET void multiply(Octet* out, const Octet* a, const Octet* b, const IfmaModulus& m) {
  Vec column[2 * N];
  PARCURVE_UNROLL
  for (Vec& sum : column) sum = Vec::all(0);
  Montgomery reduction{N};
  sum_rows<N, Rows::multiply>(column, {a, b, nullptr, {}}, 0, reduction, &m);
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) column[N + j] = column[N + j] - Vec::load(m.prime[j]);
  store_lifted<N>(out, column + N, m);
}

template <std::size_t N, bool Subtract>
PARCURVE_TARGET void sum_or_difference(Octet* out, const Octet* a, const Octet* b, const IfmaModulus& m) {
  Vec limb[N];
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) {
    const Vec other = Vec::load(b[j]);
    limb[j] = Vec::load(a[j]) - (Subtract ? other : Vec::load(m.prime[j]) - other);
  }
  store_lifted<N>(out, limb, m);
}

PARCURVE_TARGET inline void blend(Octet* out, const Octet* a, const Octet& masks, std::size_t limbs) {
  for (std::size_t j = 0; j < limbs; ++j)
    blended(Vec::load(out[j]), Vec::load(a[j]), Vec::load(masks)).store(out[j]);
}

template <std::size_t N>
PARCURVE_TARGET void scan(Octet* out, const Octet* table, std::size_t stride, const Octet& index,
                          std::size_t entries) {
  Vec found[N]{};
  scan_entries<N>(found, N, table, 1, stride, entries, Vec::load(index), Vec::all(1));
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < N; ++j) found[j].store(out[j]);
}

template <std::size_t MaxLimbs>
IfmaKernels kernels(std::size_t limbs) {
  if constexpr (MaxLimbs > 1) {
    if (limbs < MaxLimbs) return kernels<MaxLimbs - 1>(limbs);
  }
  return {multiply<MaxLimbs>, sum_or_difference<MaxLimbs, false>, sum_or_difference<MaxLimbs, true>, blend,
          scan<MaxLimbs>};
}
