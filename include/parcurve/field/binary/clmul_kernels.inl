// GF(2^m) on carry-less multiplication, written once over Vec, one word of Vec::lanes numbers, and Wide,
// their double-word products. Each instruction set includes this file in its own namespace, after defining
// those, PARCURVE_TARGET and PARCURVE_UNROLL.

/// N and Tail are the modulus's sizes in words, or 0 if they are known only at run time.
template <std::size_t N, std::size_t Tail, bool Square>
PARCURVE_TARGET void product(Word* out, const Word* a, const Word* b, std::size_t lanes,
                             const ClmulModulus& m) {
  constexpr std::size_t capacity = N != 0 ? N : max_clmul_words;
  const std::size_t n = N != 0 ? N : m.words;
  const std::size_t tail = N != 0 ? Tail : m.tail_words;
  for (std::size_t lane = 0; lane < lanes; lane += Vec::lanes) {
    Vec x[capacity];
    Vec y[capacity];
    Wide diagonal[capacity];
    Vec word[2 * capacity];
    PARCURVE_UNROLL
    for (std::size_t i = 0; i < n; ++i) {
      x[i] = Vec::load(a + i * lanes + lane);
      y[i] = Vec::load((Square ? a : b) + i * lanes + lane);
      diagonal[i] = x[i] * y[i];
      word[2 * i] = diagonal[i].low();
      word[2 * i + 1] = diagonal[i].high();
    }
    if constexpr (!Square) {
      // Karatsuba on every pair: x_i y_j + x_j y_i = (x_i + x_j)(y_i + y_j) + x_i y_i + x_j y_j.
      Wide diagonals = diagonal[0];
      Vec carry = diagonal[0].high();
      PARCURVE_UNROLL
      for (std::size_t k = 1; k < 2 * n - 1; ++k) {
        diagonals = diagonals ^ diagonal[k < n ? k : k - n];
        Wide column = diagonals;
        PARCURVE_UNROLL
        for (std::size_t i = 0; i < n; ++i) {
          if (2 * i < k && k - i < n) column = column ^ ((x[i] ^ x[k - i]) * (y[i] ^ y[k - i]));
        }
        word[k] = column.low() ^ carry;
        carry = column.high();
      }
    }

    // Barrett's reduction, which is exact for polynomials. The quotient takes the place of the high words.
    Vec* quotient = word + n;
    Wide previous{};
    PARCURVE_UNROLL
    for (std::size_t k = 0; k <= tail; ++k) {
      Wide column{};
      PARCURVE_UNROLL
      for (std::size_t j = 0; j < tail; ++j) {
        if (j >= k) column = column ^ (quotient[n - 1 + k - j] * Vec::all(m.reciprocal[j]));
      }
      if (k > 0) quotient[k - 1] = quotient[k - 1] ^ column.low() ^ previous.high();
      previous = column;
    }
    previous = Wide{};
    PARCURVE_UNROLL
    for (std::size_t k = 0; k < n; ++k) {
      Wide column{};
      PARCURVE_UNROLL
      for (std::size_t j = 0; j < tail; ++j) {
        if (j <= k) column = column ^ (quotient[k - j] * Vec::all(m.tail[j]));
      }
      (word[k] ^ column.low() ^ previous.high()).store(out + k * lanes + lane);
      previous = column;
    }
  }
}

PARCURVE_TARGET inline void add(Word* out, const Word* a, const Word* b, std::size_t words) {
  for (std::size_t i = 0; i < words; i += Vec::lanes) (Vec::load(a + i) ^ Vec::load(b + i)).store(out + i);
}

PARCURVE_TARGET inline void scan(Word* out, const Word* table, std::size_t stride, const Word* masks,
                                 std::size_t entries, std::size_t words, std::size_t lanes) {
  for (std::size_t at = 0; at < words * lanes; at += Vec::lanes) {
    const Word* mask = masks + (at & (lanes - 1));
    Vec found = Vec::all(0);
    for (std::size_t e = 0; e < entries; ++e)
      found = found ^ (Vec::load(table + e * stride + at) & Vec::load(mask + e * lanes));
    found.store(out + at);
  }
}

template <std::size_t N, std::size_t Tail>
ClmulKernels kernels() {
  return {product<N, Tail, false>, product<N, Tail, true>, add, scan};
}

/// For a modulus of 3 to MaxWords words, with a tail of one or two.
template <std::size_t MaxWords>
ClmulKernels unrolled_kernels(const ClmulModulus& m) {
  if constexpr (MaxWords > 3) {
    if (m.words < MaxWords) return unrolled_kernels<MaxWords - 1>(m);
  }
  return m.tail_words == 1 ? kernels<MaxWords, 1>() : kernels<MaxWords, 2>();
}
