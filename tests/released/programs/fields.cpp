// The fields, their elements and Choice.
#include <parcurve/parts.hpp>

#include "check.hpp"
#include "reference.hpp"

using namespace parcurve;
using namespace released;

namespace {

using Words = std::vector<std::uint64_t>;

template <class F>
constexpr bool has(std::size_t lanes, bool constant_time, std::size_t max_bits) {
  return Field<F> && F::lanes == lanes && F::constant_time == constant_time && F::max_bits == max_bits;
}
static_assert(has<GmpField>(1, false, 8192) && has<IntegerField<DigitInteger>>(1, false, 8192));
static_assert(has<FixedField<128>>(1, true, 128) && has<LimbField<64>>(1, true, 64));
static_assert(has<LaneField<64>>(8, true, 64) && has<ClmulField<163, 4>>(4, true, 163));
static_assert(has<BinaryField<ShiftAndAdd>>(1, false, 2048) && !Field<int>);
static_assert(std::is_same_v<decltype(FixedField<128>::inline_products), const bool>);
static_assert(std::is_same_v<ClmulField<163>, ClmulField<163, 1>> && std::is_same_v<Choice<>, Choice<1>>);
static_assert(std::is_same_v<BinaryField<ShiftAndAdd>, BinaryField<ShiftAndAdd, WordReduction, Euclid>>);
static_assert(std::is_same_v<DigitInteger, SchoolbookInteger<10>> && BigInteger<DigitInteger>);
static_assert(std::is_same_v<BitInteger, SchoolbookInteger<2>> && BigInteger<mpz_class> && !BigInteger<int>);
static_assert(ShiftAndAdd::name == "shift-add" && RightToLeftComb::name == "comb-right" &&
              LeftToRightComb::name == "comb-left");

mpz_class prime() { return (mpz_class(1) << 61) - 1; }
constexpr unsigned long u = 0x1234567890abcdef;
constexpr unsigned long v = 0x1fedcba098765432;

/// `expected` holds u + v, u - v, u v, u^2 and 1 / u.
template <Field F>
void check_field(const F& f, const mpz_class& modulus, const std::array<mpz_class, 5>& expected) {
  const typename F::Element a = f.from_integer(u);
  typename F::Element b = f.from_integer(v);
  const std::array actual{f.add(a, b), f.sub(a, b), f.mul(a, b), f.sqr(a), f.inv(a)};
  for (std::size_t i = 0; i < actual.size(); ++i) CHECK(f.to_integer(actual[i]) == expected[i]);
  CHECK(f.modulus() == modulus && f.to_integer(f.one()) == 1);
  CHECK(f.is_zero(f.inv(f.zero())).any_vartime() && !f.is_zero(a).any_vartime());
  if constexpr (F::constant_time) {
    f.assign_if(Choice<F::lanes>(), b, a);
    CHECK(f.to_integer(b) == v);
    f.assign_if(Choice<F::lanes>::from_bit(1), b, a);
    CHECK(f.to_integer(b) == u);
  }
}

template <Field F>
void check_prime(const F& f) {
  const mpz_class p = prime();
  const mpz_class a = u;
  check_field(f, p, {mod(a + v, p), mod(a - v, p), mod(a * v, p), mod(a * a, p), over(1, a, p)});
}

template <Field F>
void check_binary(const F& f) {
  const PlainBinary k = k163();
  check_field(f, k.p, {u ^ v, u ^ v, k.mul(u, v), k.mul(u, u), k.inv(u)});
}

/// Puts lane + 1 in each lane, and reads it back.
template <class F>
typename F::Element check_words(const F& f, std::size_t words) {
  CHECK(f.words() == words);
  Words in(F::lanes * words);
  for (std::size_t lane = 0; lane < F::lanes; ++lane) in[lane * words] = lane + 1;
  typename F::Element a = f.from_words(in);
  Words out(in.size());
  f.to_words(a, out);
  CHECK(out == in && f.to_integer(a) == 1);
  return a;
}

void choices() {
  const auto odd = Choice<2>::from_lanes([](std::size_t lane) { return lane; });
  const auto all = Choice<2>::from_bit(1);
  CHECK(odd.mask() == 0 && odd.mask(1) == ~std::uint64_t{0} && !Choice<2>().any_vartime());
  CHECK((odd & all).mask(0) == 0 && (odd | all).mask(0) != 0 && (odd ^ all).mask(1) == 0 &&
        (~odd).mask(0) != 0);
}

void prime_fields() {
  check_prime(GmpField(prime()));
  check_prime(IntegerField<DigitInteger>(prime()));
  check_prime(IntegerField<BitInteger>(prime()));
  CHECK(GmpField::to_integer(GmpField::one()) == 1 && GmpField::is_zero(GmpField::zero()).any_vartime());
  CHECK_THROWS(std::invalid_argument, GmpField(4));

  const FixedField<128> fixed(prime());
  check_prime(fixed);
  check_prime(FixedField<128>(prime(), Backend::portable));
  const std::array entries{FixedField<128>::zero(), check_words(fixed, 1)};
  FixedField<128>::Element found;
  fixed.scan(entries, {1}, found);
  CHECK(fixed.to_integer(found) == 1);
  CHECK_THROWS(std::invalid_argument, FixedField<128>(number(hex::p)));
}

void lane_fields() {
  const LaneField<64> lanes(prime());
  check_prime(lanes);
  check_prime(LaneField<64>(prime(), Backend::portable));
  CHECK(lanes.to_integer(lanes.neg(check_words(lanes, 1)), 7) == prime() - 8);

  const LimbField<64> limbs(prime());
  check_prime(limbs);
  check_prime(LimbField<64>(prime(), Backend::portable));
  Words words(1);
  limbs.to_words(LimbField<64>::neg(limbs.from_integer(-5)), words);
  CHECK(words[0] == 5);
}

void counting() {
  OperationCounts counts;
  const CountingField f(GmpField(prime()), counts);
  CHECK(f.mul_constant(f.inv(1), f.mul(f.mul(2, 3), f.sqr(f.sqr(f.sqr(1))))) == 6);
  CHECK(counts.inversions == 1 && counts.products == 2 && counts.squares == 3 &&
        counts.constant_products == 1);
  CHECK(OperationCounts{1, 2, 3, 4}.to_string() == "1I + 2M + 3S + 4D");
  CHECK(OperationCounts{.products = 2}.to_string() == "2M");
  check_prime(f);
}

void schoolbook_integers() {
  const DigitInteger a("-47");
  const DigitInteger b = 5;
  CHECK(a + b == -42 && a - b == -52 && a * b == -235 && a / b == -9 && a % b == -2 && -a == 47);
  CHECK((b << 2) == 20 && (b >> 1) == 2 && a < b && DigitInteger() == 0 && power_modulo(b, 3, 7) == 6);
  std::ostringstream text;
  text << BitInteger(-47);
  CHECK(text.str() == "-47" && a.to_string() == "-47");
  CHECK_THROWS(std::domain_error, a / 0);
}

void binary_fields() {
  const PlainBinary k = k163();
  check_binary(BinaryField<ShiftAndAdd, BitReduction, Euclid>(k.p));
  check_binary(BinaryField<RightToLeftComb, WordReduction, ItohTsujii>(k.p));
  const BinaryField<LeftToRightComb> f(k.p);
  check_binary(f);
  // (x + 1)^2 = x^2 + 1.
  for (const Words& square : {ShiftAndAdd::multiply({3}, {3}), RightToLeftComb::multiply({3}, {3}),
                              LeftToRightComb::multiply({3}, {3})})
    CHECK(square == Words{5, 0});
  CHECK(BitReduction::step(9) == 1 && WordReduction::step(9) == 9 && WordReduction::step(99) == 64);
  CHECK(f.to_integer(Euclid::invert(f, f.from_integer(u))) == k.inv(u));
  CHECK(f.to_integer(ItohTsujii::invert(f, f.from_integer(u))) == k.inv(u));
  const auto c = f.from_integer(k.mul(u, u) ^ u);
  CHECK(f.to_integer(trace(f, c)) == 0 && f.to_integer(trace(f, f.one())) == 1);
  CHECK((f.to_integer(solve_quadratic(f, c)) | 1) == (u | 1));
}

void clmul_fields() {
  const PlainBinary k = k163();
  check_binary(ClmulField<163>(k.p, Backend::portable));
  const ClmulField<163, 4> f(k.p);
  check_binary(f);
  const std::array entries{check_words(f, 3), f.from_integer(u), f.from_integer(v)};
  ClmulField<163, 4>::Element out;
  f.scan(entries, {2, 1, 0, 0}, out);
  CHECK(f.to_integer(out) == v && f.to_integer(out, 1) == u && f.to_integer(out, 3) == 4);
  f.mul_sub(out, entries[1], entries[2], &entries[1]);
  CHECK(f.to_integer(out) == (k.mul(u, v) ^ u));
  f.mul_sub(out, entries[1], entries[2], nullptr);
  CHECK(f.to_integer(out) == k.mul(u, v));
  f.sqr_sub(out, entries[1], &entries[2]);
  CHECK(f.to_integer(out) == (k.mul(u, u) ^ v));
  f.sqr_sub(out, entries[1], nullptr);
  CHECK(f.to_integer(out) == k.mul(u, u));
}

}  // namespace

int main() {
  return run(
      {choices, prime_fields, lane_fields, counting, schoolbook_integers, binary_fields, clmul_fields});
}
