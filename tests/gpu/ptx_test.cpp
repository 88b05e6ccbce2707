// Runs the PTX spelling of the carry chains on an interpreter of its text, against GMP.
#include <map>
#include <set>

#include "backend/gpu/source/chains.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

using namespace detail::gpu;

/// The instructions as NVIDIA's "Parallel Thread Execution ISA" defines them. Any other is an error, and so
/// is reading a register or flag that nothing has set.
class Ptx {
 public:
  Ptx(const Chain& chain, std::size_t limbs) : limbs_(limbs) {
    std::istringstream lines(spelled(chain, Spelling::ptx));
    std::string line;
    std::getline(lines, line);
    while (std::getline(lines, line) && line.ends_with(";\"")) {
      std::erase_if(line, [](char c) { return c == '"' || c == ',' || c == ';' || c == '{' || c == '}'; });
      std::istringstream words(line);
      code_.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
    }
  }

  mpz_class operator()(const mpz_class& a, const mpz_class& b) {
    registers_.clear();
    flag_owner_.clear();
    for (std::size_t i = 0; i < 2 * limbs_; ++i)
      registers_['%' + std::to_string(limbs_ + i)] =
          mpz_class((i < limbs_ ? a : b) >> 32 * (i % limbs_) & UINT32_MAX).get_ui();
    for (const auto& instruction : code_) run(instruction);
    mpz_class result;
    for (std::size_t i = limbs_; i-- > 0;) result = (result << 32) + registers_.at('%' + std::to_string(i));
    return result;
  }

 private:
  void run(const std::vector<std::string>& words) {
    if (words[0] == "mov.b64") {
      registers_[words[1]] = registers_.at(words[3]) & UINT32_MAX;
      registers_[words[2]] = registers_.at(words[3]) >> 32;
      return;
    }
    std::array<std::uint64_t, 3> x{};
    for (std::size_t i = 2; i < words.size(); ++i)
      x.at(i - 2) = std::isdigit(words[i][0]) != 0 ? std::stoul(words[i]) : registers_.at(words[i]);
    std::string code = words[0];
    const std::string chain = code.starts_with("sub") ? "borrow" : "carry";
    const bool reads_flag = code[3] == 'c';
    if (reads_flag && flag_owner_ != chain) throw std::logic_error(code + " has no " + chain + " to read");
    if (reads_flag) code.erase(3, 1);
    const bool sets_flag = code.ends_with(".cc.u32");
    if (sets_flag) code.erase(code.size() - 7, 3);
    const std::uint64_t in = reads_flag ? flag_ : 0;
    const std::uint64_t result = code == "add.u32"      ? x[0] + x[1] + in
                                 : code == "sub.u32"    ? x[0] - x[1] - in
                                 : code == "mad.lo.u32" ? (x[0] * x[1] & UINT32_MAX) + x[2] + in
                                 : code == "mad.hi.u32" ? (x[0] * x[1] >> 32) + x[2] + in
                                 : code == "mul.lo.u32" || code == "mul.wide.u32" ? x[0] * x[1]
                                 : code == "and.b32"                              ? x[0] & x[1]
                                 : code == "xor.b32"                              ? x[0] ^ x[1]
                                 : code == "shf.r.clamp.b32" ? (x[1] << 32 | x[0]) >> x[2]
                                 : code == "mov.u32"         ? x[0]
                                                             : throw std::logic_error("unknown: " + words[0]);
    registers_[words[1]] = code == "mul.wide.u32" ? result : result & UINT32_MAX;
    if (!sets_flag) return;
    flag_ = result >> 32 & 1;
    flag_owner_ = chain;
  }

  std::size_t limbs_;
  std::vector<std::vector<std::string>> code_;
  std::map<std::string, std::uint64_t> registers_;
  std::uint64_t flag_ = 0;
  std::string flag_owner_;
};

/// The built-in curves', and some of each shape and at each edge of a limb.
std::set<mpz_class> curve_primes() {
  std::set<mpz_class> all{5, 263, 66529};
  for (const std::string& name : Curve::names()) {
    const CurveParameters curve = Curve::named(name).parameters();
    if (!curve.is_binary() && curve.field_bits() <= 521) all.insert(curve.modulus);
  }
  for (const int bits : {31, 32, 33, 64, 65, 96, 127, 128}) {
    const mpz_class top = mpz_class(1) << bits;
    for (const mpz_class& start :
         std::array<mpz_class, 4>{top - 200, top - (top >> bits / 2), top / 2, top / 3 * 2}) {
      mpz_class p;
      mpz_nextprime(p.get_mpz_t(), start.get_mpz_t());
      all.insert(p);
    }
  }
  // Those that wrap round, with gaps of every length and at each distance from a limb's end.
  for (const int bits : {97, 104, 121, 127, 128, 160}) {
    for (const int gap_bits : {9, 16, 24, 31, 32, 33, 34, 40, 41}) {
      mpz_class p;
      mpz_nextprime(p.get_mpz_t(),
                    mpz_class((mpz_class(1) << bits) - (mpz_class(1) << gap_bits)).get_mpz_t());
      all.insert(p);
    }
  }
  return all;
}

TEST(GpuPtx, GivesTheSumsDifferencesAndProductsThatGmpDoes) {
  Random random;
  for (const mpz_class& p : curve_primes()) {
    const std::size_t n = limb_count(p);
    const mpz_class radix = mpz_class(1) << 32 * n;
    const mpz_class unscale = detail::inverse_vartime(radix_of(p), p);
    // Limbs of all zeros or all ones make the longest carries.
    const auto extreme = [&] {
      mpz_class value;
      for (std::size_t i = 0; i < n; ++i)
        value = (value << 32) +
                random.pick(std::array{0U, 1U, 0x80000000U, UINT32_MAX, UINT32_MAX, UINT32_MAX - 1});
      return value < p ? value : mpz_class(p - 1 - (radix - 1 - value) % p);
    };
    std::vector<std::pair<mpz_class, mpz_class>> pairs;
    const std::array<mpz_class, 4> edges{0, 1, p - 1, p / 2 + 1};
    for (const mpz_class& a : edges) {
      for (const mpz_class& b : edges) pairs.emplace_back(a, b);
    }
    // A product just above zero or just below the prime takes the rare side of a last subtraction.
    for (const int near_zero : {1, 2, 977, -1, -2, -977}) {
      const mpz_class a = 1 + random.below(p - 1);
      pairs.emplace_back(a, detail::residue(near_zero * radix_of(p) * detail::inverse_vartime(a, p), p));
    }
    while (pairs.size() < 40 + 400 / n) {
      pairs.emplace_back(extreme(), extreme());
      pairs.emplace_back(random.below(p), random.below(p));
    }
    Ptx sum(sum_chain(p), n), difference(difference_chain(p), n), product(product_chain(p), n),
        square(square_chain(p), n), half(half_chain(p), n);
    for (const auto& [a, b] : pairs) {
      SCOPED_TRACE(p.get_str(16) + ' ' + a.get_str(16) + ' ' + b.get_str(16));
      ASSERT_EQ(sum(a, b), (a + b) % p);
      ASSERT_EQ(difference(a, b), (p + a - b) % p);
      ASSERT_EQ(half(a, 0), a * (p / 2 + 1) % p);
      ASSERT_EQ(product(a, b), a * b * unscale % p);
      ASSERT_EQ(square(a, 0), a * a * unscale % p);
    }
  }
}

}  // namespace
}  // namespace parcurve::test
