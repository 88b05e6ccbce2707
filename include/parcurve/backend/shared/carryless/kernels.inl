// GF(2^m) on carry-less multiplication, written once over Vec, one word of Vec::lanes numbers, and Wide,
// their double-word products. Each instruction set includes this file in its own namespace, after defining
// those, PARCURVE_TARGET and PARCURVE_UNROLL.

#include "parcurve/backend/shared/scan.inl"

/// A Vec of eight serves only elements of eight lanes, so that its kernels have fixed addresses and no loop.
constexpr std::size_t known(std::size_t lanes) { return Vec::lanes == 8 ? 8 : lanes; }

/// A product that is already in two words.
struct Split {
  Vec lower, upper;
  PARCURVE_TARGET Split operator^(const Split& b) const { return {lower ^ b.lower, upper ^ b.upper}; }
  PARCURVE_TARGET Vec low() const { return lower; }
  PARCURVE_TARGET Vec high() const { return upper; }
};

/// With Shifts, the constant is the exponent of a single term, as in the tail of a trinomial.
template <bool Shifts>
PARCURVE_TARGET [[gnu::always_inline]] inline auto times_constant(Vec a, Word constant) {
  if constexpr (Shifts) {
    return Split{a << Vec::all(constant), a >> Vec::all(64 - constant)};
  } else {
    return a * Vec::all(constant);
  }
}

/// Barrett's reduction, which is exact for polynomials. The quotient takes the place of the high words.
template <bool Shifts>
PARCURVE_TARGET [[gnu::always_inline]] inline void reduce(Word* out, Vec* word, std::size_t lanes,
                                                          std::size_t n, std::size_t tail,
                                                          const ClmulModulus& m) {
  using Sum = std::conditional_t<Shifts, Split, Wide>;
  Vec* quotient = word + n;
  Sum previous{};
  PARCURVE_UNROLL
  for (std::size_t k = 0; k <= tail; ++k) {
    Sum column{};
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < tail; ++j) {
      if (j >= k)
        column = column ^
                 (times_constant<Shifts>)(quotient[n - 1 + k - j], Shifts ? m.exponents[j] : m.reciprocal[j]);
    }
    if (k > 0) quotient[k - 1] = quotient[k - 1] ^ column.low() ^ previous.high();
    previous = column;
  }
  previous = Sum{};
  PARCURVE_UNROLL
  for (std::size_t k = 0; k < n; ++k) {
    Sum column{};
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < tail; ++j) {
      if (j <= k)
        column = column ^ (times_constant<Shifts>)(quotient[k - j], Shifts ? m.exponents[j] : m.tail[j]);
    }
    word[k] = word[k] ^ column.low() ^ previous.high();
    previous = column;
  }
  // Last, as after any store the compiler would read the constants again.
  PARCURVE_UNROLL
  for (std::size_t k = 0; k < n; ++k) word[k].store(out + k * lanes);
}

/// N and Tail are the modulus's sizes in words, or 0 if they are known only at run time.
template <std::size_t N, std::size_t Tail, bool Shifts, bool Square>
PARCURVE_TARGET void product(Word* out, const Operands<Word>& in, std::size_t lanes, const ClmulModulus& m) {
  lanes = known(lanes);
  constexpr std::size_t capacity = N != 0 ? N : max_clmul_words;
  const std::size_t n = N != 0 ? N : m.words;
  const std::size_t tail = N != 0 ? Tail : m.tail_words;
  for (std::size_t lane = 0; lane < lanes; lane += Vec::lanes) {
    Vec x[capacity];
    Vec y[capacity];
    Wide diagonal[capacity];
    diagonal[0] = Wide{};
    Vec word[2 * capacity];
    PARCURVE_UNROLL
    for (std::size_t i = 0; i < n; ++i) {
      x[i] = Vec::load(in.a + i * lanes + lane);
      y[i] = Square ? x[i] : Vec::load(in.b + i * lanes + lane);
    }
    if (!Square && in.less_b != nullptr) {
      PARCURVE_UNROLL
      for (std::size_t i = 0; i < n; ++i) y[i] = y[i] ^ Vec::load(in.less_b + i * lanes + lane);
    }
    PARCURVE_UNROLL
    for (std::size_t i = 0; i < n; ++i) {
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

    for (const Word* const* less = in.less.data(); *less != nullptr; ++less) {
      PARCURVE_UNROLL
      for (std::size_t i = 0; i < n; ++i) word[i] = word[i] ^ Vec::load(*less + i * lanes + lane);
    }
    // The brackets keep argument-dependent lookup from also finding another set's copy.
    (reduce<Shifts>)(out + lane, word, lanes, n, tail, m);
  }
}

template <std::size_t N>
PARCURVE_TARGET void add(Word* out, const Word* a, const Word* b, std::size_t words, std::size_t lanes) {
  const std::size_t n = N != 0 ? N : words;
  lanes = known(lanes);
  for (std::size_t first = 0; first < n * lanes; first += n * Vec::lanes) {
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) {
      const std::size_t at = first + j * Vec::lanes;
      (Vec::load(a + at) ^ Vec::load(b + at)).store(out + at);
    }
  }
}

PARCURVE_TARGET inline void blend(Word* out, const Word* a, const Word* masks, std::size_t words,
                                  std::size_t lanes) {
  for (std::size_t at = 0; at < words * lanes; at += Vec::lanes) {
    const Vec kept = Vec::load(out + at);
    (kept ^ ((kept ^ Vec::load(a + at)) & Vec::load(masks + (at & (lanes - 1))))).store(out + at);
  }
}

template <std::size_t N>
PARCURVE_TARGET void scan(Word* out, const Word* table, std::size_t stride, const Word* index,
                          std::size_t entries, std::size_t words, std::size_t lanes) {
  const std::size_t n = N != 0 ? N : words;
  lanes = known(lanes);
  for (std::size_t lane = 0; lane < lanes; lane += Vec::lanes) {
    Vec found[N != 0 ? N : max_clmul_words]{};
    (scan_entries<N>)(found, n, table + lane, lanes, stride, entries, Vec::load(index + lane), Vec::all(1));
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) found[j].store(out + j * lanes + lane);
  }
}

template <std::size_t N, std::size_t Tail, bool Shifts = false>
ClmulKernels kernels() {
  return {product<N, Tail, Shifts, false>, product<N, Tail, Shifts, true>, add<N>, blend, scan<N>};
}

/// For a modulus of 3 to MaxWords words, with a tail of one or two.
template <std::size_t MaxWords>
ClmulKernels unrolled_kernels(const ClmulModulus& m) {
  if constexpr (MaxWords > 3) {
    if (m.words < MaxWords) return unrolled_kernels<MaxWords - 1>(m);
  }
  if (m.single_terms) return kernels<MaxWords, 2, true>();
  return m.tail_words == 1 ? kernels<MaxWords, 1>() : kernels<MaxWords, 2>();
}
