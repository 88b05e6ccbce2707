// Between lanes and numbers whose words lie side by side, for kernels.inl.

/// Swaps the rows and columns of two squares of four words: one in the low halves, and one in the high.
PARCURVE_INLINE void transpose(Vec* four) {
  static constexpr Octet even{{0, 8, 2, 10, 4, 12, 6, 14}};
  static constexpr Octet odd{{1, 9, 3, 11, 5, 13, 7, 15}};
  static constexpr Octet lower{{0, 1, 8, 9, 4, 5, 12, 13}};
  static constexpr Octet upper{{2, 3, 10, 11, 6, 7, 14, 15}};
  const Vec pairs[4] = {four[0].mixed(four[1], even), four[0].mixed(four[1], odd),
                        four[2].mixed(four[3], even), four[2].mixed(four[3], odd)};
  PARCURVE_UNROLL
  for (std::size_t i = 0; i < 4; ++i) four[i] = pairs[i % 2].mixed(pairs[2 + i % 2], i < 2 ? lower : upper);
}

/// Four words at a time. The last four may overlap those before, so that nothing past a number is touched.
PARCURVE_TARGET inline void gather(Octet* out, const Word* const* places, std::size_t n) {
  for (std::size_t j = 0; n < 4 && j < n; ++j) {
    for (std::size_t lane = 0; lane < 8; ++lane) Vec::copy_word(&out[j].lane[lane], places[lane] + j);
  }
  for (std::size_t done = 0; n >= 4 && done < n; done += 4) {
    const std::size_t j = std::min(done, n - 4);
    Vec four[4];
    PARCURVE_UNROLL
    for (std::size_t i = 0; i < 4; ++i) four[i] = Vec::halves(places[i] + j, places[4 + i] + j);
    transpose(four);
    PARCURVE_UNROLL
    for (std::size_t i = 0; i < 4; ++i) four[i].store(out[j + i]);
  }
}

PARCURVE_TARGET inline void scatter(Word* const* places, const Octet* a, std::size_t n) {
  for (std::size_t j = 0; n < 4 && j < n; ++j) {
    for (std::size_t lane = 0; lane < 8; ++lane) Vec::copy_word(places[lane] + j, &a[j].lane[lane]);
  }
  for (std::size_t done = 0; n >= 4 && done < n; done += 4) {
    const std::size_t j = std::min(done, n - 4);
    Vec four[4];
    load<4>(four, a + j);
    transpose(four);
    PARCURVE_UNROLL
    for (std::size_t i = 0; i < 4; ++i) four[i].store_halves(places[i] + j, places[4 + i] + j);
  }
}

/// Cuts the bits of N numbers of one width into M of another. What is missing is zero.
template <std::size_t N, int From, std::size_t M, int To>
PARCURVE_INLINE void recut(Octet* out, const Octet* in) {
  PARCURVE_UNROLL
  for (std::size_t j = 0; j < M; ++j) {
    Vec bits = Vec::all(0);
    PARCURVE_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      const int shift = static_cast<int>(i) * From - static_cast<int>(j) * To;
      if (shift >= 0 && shift < To) bits = bits | Vec::load(in[i]) << Vec::all(shift);
      if (shift < 0 && -shift < From)
        bits = bits | ((Vec::load(in[i]) >> -shift) & Vec::all(~Word{0} >> -shift));
    }
    (bits & Vec::all(~Word{0} >> (64 - To))).store(out[j]);
  }
}

template <std::size_t N>
inline constexpr std::size_t word_capacity = divide_up(N * ifma_bits, 64);

template <std::size_t N>
PARCURVE_TARGET void from_words(Octet* out, const Word* const* places, std::size_t words) {
  Octet word[word_capacity<N>];
  PARCURVE_UNROLL
  for (Octet& each : word) Vec::all(0).store(each);
  gather(word, places, words);
  recut<word_capacity<N>, 64, N, ifma_bits>(out, word);
}

template <std::size_t N>
PARCURVE_TARGET void to_words(Word* const* places, const Octet* a, std::size_t words) {
  Octet word[word_capacity<N>];
  recut<N, ifma_bits, word_capacity<N>, 64>(word, a);
  scatter(places, word, words);
}
