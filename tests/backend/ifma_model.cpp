#include "backend/ifma_model.hpp"

#include "parcurve/coordinates/x_only.hpp"

#define PARCURVE_TARGET
#define PARCURVE_INLINE inline
#define PARCURVE_UNROLL

namespace parcurve::detail::ifma_model {

/// Like the instructions, it has no branch or address that depends on a lane.
struct Vec {
  std::array<Word, 8> v;

  template <class Lane>
  static Vec each(Lane lane) {
    Vec result{};
    for (std::size_t i = 0; i < 8; ++i) result.v[i] = static_cast<Word>(lane(i));
    return result;
  }
  static DoubleWord product(Word a, Word b) { return DoubleWord{a & ifma_mask} * (b & ifma_mask); }

  // clang-format off
  static Vec all(Word value) { return each([&](std::size_t /*i*/) { return value; }); }
  static Vec load(const Octet& from) { return {from.lane}; }
  static Vec widened(const std::uint8_t* bytes) { return each([&](std::size_t i) { return bytes[i]; }); }
  static Vec widened(const std::uint32_t* masks) { return each([&](std::size_t i) { return std::int32_t(masks[i]); }); }
  void store(Octet& to) const { to.lane = v; }
  static Vec halves(const Word* low, const Word* high) { return each([&](std::size_t i) { return i < 4 ? low[i] : high[i - 4]; }); }
  void store_halves(Word* low, Word* high) const { std::copy_n(&v[0], 4, low); std::copy_n(&v[4], 4, high); }
  static void copy_word(Word* to, const Word* from) { *to = *from; }
  Vec mixed(const Vec& b, const Octet& indices) const { return each([&](std::size_t i) { return (indices.lane[i] < 8 ? v : b.v)[indices.lane[i] % 8]; }); }
  Vec operator+(const Vec& b) const { return each([&](std::size_t i) { return v[i] + b.v[i]; }); }
  Vec operator-(const Vec& b) const { return each([&](std::size_t i) { return v[i] - b.v[i]; }); }
  Vec operator&(const Vec& b) const { return each([&](std::size_t i) { return v[i] & b.v[i]; }); }
  Vec operator|(const Vec& b) const { return each([&](std::size_t i) { return v[i] | b.v[i]; }); }
  Vec operator^(const Vec& b) const { return each([&](std::size_t i) { return v[i] ^ b.v[i]; }); }
  Vec operator>>(int count) const { return each([&](std::size_t i) { return std::int64_t(v[i]) >> count; }); }
  Vec operator>>(const Vec& counts) const { return each([&](std::size_t i) { return std::int64_t(v[i]) >> counts.v[i]; }); }
  Vec operator<<(const Vec& counts) const { return each([&](std::size_t i) { return (v[i] << counts.v[i] % 64) & opaque(Word{nonzero_bit(counts.v[i] / 64)} - 1); }); }
  Vec plus_low(const Vec& a, const Vec& b) const { return each([&](std::size_t i) { return v[i] + (product(a.v[i], b.v[i]) & ifma_mask); }); }
  Vec plus_high(const Vec& a, const Vec& b) const { return each([&](std::size_t i) { return v[i] + (product(a.v[i], b.v[i]) >> ifma_bits); }); }
  Vec sign() const { return each([&](std::size_t i) { return opaque(std::int64_t(v[i]) >> 63); }); }
  // clang-format on
  Vec equals(const Vec& b) const { return ((*this ^ b) - all(1)).sign(); }
  Vec select(const Vec& if_set, const Vec& otherwise) const {
    return otherwise ^ ((if_set ^ otherwise) & *this);
  }
  Vec lanes_at(const Vec& index) const {
    Vec found{};
    for (std::size_t i = 0; i < 8; ++i) found = found | (all(v[i]) & (index & all(7)).equals(all(i)));
    return found;
  }
};

#include "backend/avx512/kernels.inl"

}  // namespace parcurve::detail::ifma_model

parcurve::detail::IfmaKernels parcurve::test::model_ifma_kernels(const detail::IfmaShape& shape) {
  return detail::ifma_model::kernels(shape);
}
