// Karatsuba's product in three of half the length, as part of kernels.inl.

/// A sparse prime's folds each wait for the last, so they gain more from running beside the rows of a
/// product.
template <LaneShape Shape>
inline constexpr bool takes_karatsuba =
    Shape.limbs >= karatsuba_limbs && Shape.limbs % 2 == 0 && Shape.fold == LaneShape{0}.fold;

/// The sum of the products a[i] b[k - i].
template <std::size_t N>
PARCURVE_TARGET [[gnu::always_inline]] inline Vec column_of(const Vec* a, const Quad* b, std::size_t k) {
  const std::size_t first = k < N ? 0 : k - N + 1;
  Vec sum = a[first].times(b[k - first]);
  PARCURVE_UNROLL
  for (std::size_t i = 1; i < N; ++i) {
    if (i > first && i <= k) add_product(&sum, a[i], b[k - i]);
  }
  return sum;
}

template <std::size_t N>
PARCURVE_TARGET [[gnu::noinline]] void short_product(Quad* columns, const Quad* a, const Quad* b) {
  Vec held[N];
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < N; ++i) held[i] = Vec::load(a[i]).pinned();
  PARCURVE_UNROLL
  for (std::size_t k = 0; k + 1 < 2 * N; ++k) column_of<N>(held, opaque_pointer(b), k).store(columns[k]);
}

/// The 4 H - 1 columns of a b, for 2 H limbs. Sums on the way may wrap round 2^64.
template <std::size_t H>
PARCURVE_TARGET [[gnu::noinline]] void karatsuba(Quad* columns, const Quad* a, const Quad* b) {
  Quad b_fall[H];
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < H; ++i) (Vec::load(b[i]) - Vec::load(b[H + i])).store(b_fall[i]);
  short_product<H>(columns, a, b);
  short_product<H>(columns + 2 * H, a + H, b + H);
  Vec a_rise[H];
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < H; ++i) a_rise[i] = (Vec::load(a[H + i]) - Vec::load(a[i])).pinned();
  // The middle is the sum of all three products. The two columns that change for each k share a term.
  PARCURVE_UNROLL
  for (std::size_t k = 0; k < H; ++k) {
    const Quad* const fall = opaque_pointer(&b_fall[0]);
    Vec shared = Vec::load(columns[2 * H + k]);
    if (k + 1 < H) {
      shared = shared + Vec::load(columns[H + k]);
      (column_of<H>(a_rise, fall, H + k) + shared + Vec::load(columns[3 * H + k])).store(columns[2 * H + k]);
    }
    (column_of<H>(a_rise, fall, k) + shared + Vec::load(columns[k])).store(columns[H + k]);
  }
}
