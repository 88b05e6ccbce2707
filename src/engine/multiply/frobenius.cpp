#include "engine/multiply/frobenius.hpp"

namespace parcurve::detail {
namespace {

template <class Integer>
std::array<Integer, 2> times_tau(const std::array<Integer, 2>& r, std::int64_t mu) {
  return {Integer(-2 * r[1]), Integer(r[0] + mu * r[1])};
}

template <class Integer>
Integer norm(const std::array<Integer, 2>& r, std::int64_t mu) {
  return r[0] * r[0] + mu * r[0] * r[1] + 2 * r[1] * r[1];
}

/// r = (r - digit) factor / 2^shift, exactly, for numbers of two's complement that fit `words` words
/// throughout.
void divide_out(Word* r0, Word* r1, std::size_t words, const std::array<std::int64_t, 2>& digit,
                const std::array<std::int64_t, 2>& factor, const std::array<std::int64_t, 2>& tau_factor,
                std::size_t shift) {
  using Wide = SignedDoubleWord;
  std::array<Wide, 2> sum;
  std::array<Word, 2> last{};
  const std::array<Word*, 2> r{r0, r1};
  for (std::size_t j = 0; j < 2; ++j) sum[j] = -(digit[0] * factor[j] + digit[1] * tau_factor[j]);
  for (std::size_t i = 0; i < words; ++i) {
#pragma GCC unroll 2
    for (std::size_t j = 0; j < 2; ++j) {
      sum[j] += Wide(r0[i]) * factor[j] + Wide(r1[i]) * tau_factor[j];
      if (i > 0) r[j][i - 1] = last[j] >> shift | Word(sum[j]) << (64 - shift);
      last[j] = Word(sum[j]);
      sum[j] >>= 64;
    }
  }
  for (std::size_t j = 0; j < 2; ++j) r[j][words - 1] = Word(std::int64_t(last[j]) >> shift);
}

}  // namespace

std::optional<Frobenius> Frobenius::of(const CurveParameters& curve) {
  if (!curve.is_binary() || curve.a > 1 || curve.b != 1) return std::nullopt;
  const std::int64_t mu = curve.a == 1 ? 1 : -1;
  Lattice::Vector period{1, 0};
  for (std::size_t i = 0; i < curve.field_bits(); ++i) period = times_tau(period, mu);
  period[0] -= 1;
  return Frobenius(mu, period, divide_up(std::max(bit_length(curve.order), curve.field_bits()), 64));
}

Frobenius::Frobenius(std::int64_t mu, const Lattice::Vector& period, std::size_t words)
    : mu_(mu),
      lattice_({period, times_tau(period, mu)}, words),
      // Made odd, a remainder is at most 2 + tau times the period, give or take signs: 8 times its norm.
      norm_bits_(bit_length(9 * norm(period, mu))),
      // No digit is longer than 6.1, so after i places the rest is within 2^((norm_bits - 5 i) / 2) + 1.4 of
      // zero. Once that is below 4, the rest is a digit.
      places_(divide_up(norm_bits_ - 2, spacing) + 1) {
  period_ = lattice_.words_of_pair(period);
  while ((tau_residue_ * (tau_residue_ - Word(mu)) + 2) % (4 * entries) != 0) tau_residue_ += 2;
  for (std::size_t i = 0; i < spacing; ++i) conjugate_ = times_tau(conjugate_, mu);
  conjugate_ = {conjugate_[0] + mu * conjugate_[1], -conjugate_[1]};
  choose_digits();
}

TableDigit Frobenius::digit_of(Word r0, Word r1) const {
  const auto residue = static_cast<std::uint32_t>(r0 + r1 * tau_residue_) >> 1;
  const std::uint32_t negative = residue >> (spacing - 1) & 1;
  return {static_cast<std::uint32_t>((residue ^ (0 - negative)) % entries), negative};
}

/// Each residue's digit is its member of least norm. One of its neighbours is then a multiple of tau^2, and
/// that one's odd part is a smaller digit.
void Frobenius::choose_digits() {
  std::vector<Small> candidates;
  for (std::int64_t r0 = -7; r0 <= 7; r0 += 2) {
    for (std::int64_t r1 = -7; r1 <= 7; ++r1) {
      if (digit_of(Word(r0), Word(r1)).negative == 0) candidates.push_back({r0, r1});
    }
  }
  std::stable_sort(candidates.begin(), candidates.end(),
                   [&](const Small& a, const Small& b) { return norm(a, mu_) < norm(b, mu_); });
  std::array<std::optional<std::size_t>, entries> rank;
  for (const Small& digit : candidates) {
    const std::size_t entry = digit_of(Word(digit[0]), Word(digit[1])).index;
    if (rank[entry]) continue;
    for (std::size_t j = 0; j < 2; ++j) nibbles_[j] |= Word(digit[j] & 15) << 4 * entry;
    if (entry > 0) {
      // The residue of entry i is 2i + 1.
      Step step{.entry = entry, .minus_one = entry % 2 == 1};
      Small rest{digit[0] + (step.minus_one ? 1 : -1), digit[1]};
      for (; rest[0] % 2 == 0; ++step.power) rest = {rest[1] + mu_ * rest[0] / 2, -rest[0] / 2};
      const TableDigit parent = digit_of(Word(rest[0]), Word(rest[1]));
      step.parent = rank[parent.index].value();
      step.negate_parent = parent.negative != 0;
      parents_ = std::max(parents_, step.parent + 1);
      steps_.push_back(step);
    }
    rank[entry] = steps_.size();
  }
}

DigitTable Frobenius::recode(const Scalars& k) const {
  DigitTable digits(places_, k.size());
  const Small tau_conjugate = times_tau(conjugate_, mu_);
  SecretVector<Word> pair;
  for (std::size_t i = 0; i < k.size(); ++i) {
    lattice_.remainder(k[i], pair);
    lattice_.add_if(~pair[0] & 1, pair, period_);
    Word* const r0 = pair.data();
    Word* const r1 = r0 + lattice_.words();
    for (std::size_t place = 0; place + 1 < places_; ++place) {
      // The digit of r + tau^spacing leaves a rest that is odd again.
      const TableDigit digit = digit_of(*r0 + 2 * entries, *r1);
      digits.set(place, i, digit);
      Small value;
      for (std::size_t j = 0; j < 2; ++j) {
        const std::int64_t sign = opaque(-std::int64_t{digit.negative});
        value[j] = ((std::int64_t(nibbles_[j] << (60 - 4 * digit.index)) >> 60) ^ sign) - sign;
      }
      const std::size_t words = divide_up((norm_bits_ - place * spacing) / 2 + 12, 64);
      divide_out(r0, r1, words, value, conjugate_, tau_conjugate, spacing);
    }
    digits.set(places_ - 1, i, digit_of(*r0, *r1));
  }
  return digits;
}

}  // namespace parcurve::detail
