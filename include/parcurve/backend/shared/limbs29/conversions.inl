// Between lanes and other layouts, as part of kernels.inl. Limbs is n, or 0 if n is known only at run time.

template <std::size_t Limbs>
inline constexpr std::size_t word_capacity = divide_up(capacity<LaneShape{Limbs}> * limb_bits, 64);

template <std::size_t Limbs>
PARCURVE_TARGET void from_words(Quad* out, const Word* values, std::size_t words, std::size_t limbs) {
  const std::size_t n = Limbs != 0 ? Limbs : limbs;
#pragma GCC unroll 1
  for (std::size_t group = 0; group < lane_groups; ++group, out += n, values += 4 * words) {
    Vec word[word_capacity<Limbs>];
    PARCURVE_UNROLL
    for (std::size_t i = 0; i < word_capacity<Limbs>; ++i)
      word[i] = i < words ? Vec::strided(values + i, words) : Vec::all(0);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) {
      const std::size_t i = j * limb_bits / 64;
      const int shift = static_cast<int>(j * limb_bits % 64);
      const Vec low = word[i] >> shift;
      ((shift + limb_bits > 64 ? low | word[i + 1] << (64 - shift) : low) & Vec::all(limb_mask))
          .store(out[j]);
    }
  }
}

template <std::size_t Limbs>
PARCURVE_TARGET void to_words(Word* values, const Quad* a, std::size_t words, const LaneModulus& m) {
  const std::size_t n = limbs_of<LaneShape{Limbs}>(m);
#pragma GCC unroll 1
  for (std::size_t group = 0; group < lane_groups; ++group, a += n, values += 4 * words) {
    // The last carry is -1 for a negative number, which then gets p added.
    Vec negative = Vec::all(0);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) negative = shifted_down(negative + Vec::load(a[j]), limb_bits);
    Vec word[word_capacity<Limbs>]{};
    Vec carry = Vec::all(0);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) {
      carry = carry + Vec::load(a[j]) + (Vec::load(m.prime[j]) & negative);
      const Vec digit = carry & Vec::all(limb_mask);
      carry = shifted_down(carry, limb_bits);
      const std::size_t i = j * limb_bits / 64;
      const int shift = static_cast<int>(j * limb_bits % 64);
      word[i] = word[i] | digit << shift;
      if (shift + limb_bits > 64) word[i + 1] = digit >> (64 - shift);
    }
    PARCURVE_UNROLL
    for (std::size_t i = 0; i < word_capacity<Limbs>; ++i) {
      if (i >= words) break;
      Quad four;
      word[i].store(four);
      for (std::size_t lane = 0; lane < 4; ++lane)
        values[lane * words + i] = static_cast<Word>(four.lane[lane]);
    }
  }
}

/// Four limbs of four lanes at a time, and the rest one by one.
PARCURVE_TARGET inline void gather(Quad* out, const std::uint32_t* const* places, std::size_t n) {
  for (std::size_t group = 0; group < lane_groups; ++group, out += n, places += 4) {
    const std::uint32_t* const from[4] = {places[0], places[1], places[2], places[3]};
    std::size_t j = 0;
    for (; j + 4 <= n; j += 4) {
      Vec four[4] = {Vec::widened(from[0] + j), Vec::widened(from[1] + j), Vec::widened(from[2] + j),
                     Vec::widened(from[3] + j)};
      Vec::transpose(four);
      PARCURVE_UNROLL
      for (std::size_t i = 0; i < 4; ++i) four[i].store(out[j + i]);
    }
    for (; j < n; ++j) {
      PARCURVE_UNROLL
      for (std::size_t lane = 0; lane < 4; ++lane)
        out[j].lane[lane] = static_cast<std::int32_t>(from[lane][j]);
    }
  }
}

PARCURVE_TARGET inline void scatter(std::uint32_t* const* places, const Quad* a, std::size_t n) {
  for (std::size_t group = 0; group < lane_groups; ++group, a += n, places += 4) {
    std::uint32_t* const to[4] = {places[0], places[1], places[2], places[3]};
    std::size_t j = 0;
    for (; j + 4 <= n; j += 4) {
      Vec four[4] = {Vec::load(a[j]), Vec::load(a[j + 1]), Vec::load(a[j + 2]), Vec::load(a[j + 3])};
      Vec::transpose(four);
      PARCURVE_UNROLL
      for (std::size_t lane = 0; lane < 4; ++lane) four[lane].store_narrowed(to[lane] + j);
    }
    for (; j < n; ++j) {
      PARCURVE_UNROLL
      for (std::size_t lane = 0; lane < 4; ++lane) to[lane][j] = static_cast<std::uint32_t>(a[j].lane[lane]);
    }
  }
}

template <std::size_t Limbs>
PARCURVE_TARGET void any_bits(Quad* out, const Quad* a, std::size_t limbs) {
  const std::size_t n = Limbs != 0 ? Limbs : limbs;
  for (std::size_t group = 0; group < lane_groups; ++group) {
    Vec bits = Vec::all(0);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) bits = bits | Vec::load(a[group * n + j]);
    bits.store(out[group]);
  }
}
