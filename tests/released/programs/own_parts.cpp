// Parts that a user wrote. Each has only what the release asked of it, so any new demand fails here.
#include <parcurve/parts.hpp>

#include "check.hpp"
#include "reference.hpp"

using namespace parcurve;
using namespace released;

namespace {

constexpr long prime = 1000003;

struct OwnField {
  struct Element {
    long value;
  };
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = false;

  static mpz_class modulus() { return prime; }
  static Element zero() { return {0}; }
  static Element one() { return {1}; }
  static Element add(Element a, Element b) { return {(a.value + b.value) % prime}; }
  static Element sub(Element a, Element b) { return {(a.value + prime - b.value) % prime}; }
  static Element mul(Element a, Element b) { return {a.value * b.value % prime}; }
  static Element sqr(Element a) { return mul(a, a); }
  static Element inv(Element a) { return a.value == 0 ? a : from_integer(over(1, a.value, prime)); }
  static Choice<> is_zero(Element a) { return Choice<>::from_bit(a.value == 0 ? 1 : 0); }
  static Element from_integer(const mpz_class& n) { return {mod(n, prime).get_si()}; }
  static mpz_class to_integer(Element a) { return a.value; }
};

struct OwnConstantTimeField : OwnField {
  static constexpr bool constant_time = true;
  static void assign_if(const Choice<>& choice, Element& target, const Element& source) {
    target.value ^= (target.value ^ source.value) & static_cast<long>(choice.mask());
  }
};

class OwnInteger {
 public:
  OwnInteger() = default;
  explicit OwnInteger(long value) : value_(value) {}
  explicit OwnInteger(const std::string& decimal) : value_(std::stol(decimal)) {}
  bool operator==(const OwnInteger&) const = default;
  auto operator<=>(const OwnInteger& b) const { return value_ <=> b.value_; }
  OwnInteger operator+(OwnInteger b) const { return OwnInteger(value_ + b.value_); }
  OwnInteger operator-(OwnInteger b) const { return OwnInteger(value_ - b.value_); }
  OwnInteger operator*(OwnInteger b) const { return OwnInteger(value_ * b.value_); }
  OwnInteger operator/(OwnInteger b) const { return OwnInteger(value_ / b.value_); }
  OwnInteger operator%(OwnInteger b) const { return OwnInteger(value_ % b.value_); }
  friend std::ostream& operator<<(std::ostream& out, OwnInteger a) { return out << a.value_; }

 private:
  long value_ = 0;
};

/// 2 y^2 = x^3 + 3 x^2 + 5 x + 23, which holds (1, 4).
struct OwnForm {
  static constexpr bool has_b = true;
  static constexpr bool has_a2 = true;
  static Cubic cubic() { return {2, 3, 5, 23}; }
};

using Words = std::vector<std::uint64_t>;

struct OwnMultiplier {
  static Words multiply(const Words& a, const Words& b) {
    Words product(2 * a.size());
    for (std::size_t i = 0; i < 64 * a.size(); ++i) {
      for (std::size_t j = 0; j < 64 * b.size(); ++j)
        product[(i + j) / 64] ^= (a[i / 64] >> i % 64 & b[j / 64] >> j % 64 & 1) << (i + j) % 64;
    }
    return product;
  }
};

struct OwnReduction {
  static std::size_t step(std::size_t gap) { return std::min<std::size_t>(gap, 8); }
};

struct OwnInversion {
  template <class F>
  static Words invert(const F& f, const Words& a) {
    return f.from_integer(k163().inv(f.to_integer(a)));
  }
};

struct OwnStrategy {
  template <class J>
  typename J::Products operator()(const J& job) const {
    typename J::Products products(job.size());
    job.in_parallel(job.size(), [&](std::size_t i) {
      const typename J::Point whole = job.algorithm(job.group, job.scalars[i], job.points[i]);
      products[i] = i % job.threads == 0 ? whole : job.multiply(i);
    });
    return products;
  }
};

/// The integers under addition.
struct OwnGroup {
  using Point = long;
  static std::size_t team_size() { return 1; }
  static long infinity() { return 0; }
  static long from_affine(long p) { return p; }
  static long negate(long p) { return -p; }
  static long twice(long p) { return 2 * p; }
  static long triple(long p) { return 3 * p; }
  static long add(long p, long q) { return p + q; }
  static long add_vartime(long p, long q) { return p + q; }
  static bool choose(const auto& bit) { return bit(0) != 0; }
  static void assign_if(bool choice, long& target, long source) { target = choice ? source : target; }
};

/// A field under addition, with what the tables of `window` and FixedBase need.
struct OwnTableGroup {
  using FieldType = OwnField;
  using Point = std::array<OwnField::Element, 1>;
  const OwnField& field() const { return f; }
  static std::size_t team_size() { return 1; }
  static Point from_affine(Point p) { return p; }
  static Point negate(Point p) { return {OwnField::sub({0}, p[0])}; }
  static Point twice(Point p, Inputs inputs = Inputs::any) { return add(p, p, inputs); }
  static Point add(Point p, Point q, Inputs /*inputs*/ = Inputs::any) { return {OwnField::add(p[0], q[0])}; }
  static Choice<> choose(const auto& bit) { return Choice<>::from_lanes(bit); }
  static void negate_if(Choice<> choice, Point& p) { assign_if(choice, p, negate(p)); }
  static void assign_if(Choice<> choice, Point& target, Point source) {
    if (choice.any_vartime()) target = source;
  }

  OwnField f;
};

template <class Coordinates, class Executor = Serial, Field F>
void check_on_own_form(const F& f) {
  const Group<F, OwnForm, Coordinates, Executor> group(f, {});
  const Xy product = xy_of(group, window(group, Scalar(mpz_class(1000)), group.point(1, 4)));
  CHECK(product == times(PlainCubic{prime, 2, 3, 5, {1, 4}}, 1000));
}

void fields_and_form() {
  check_on_own_form<Affine>(OwnField());
  check_on_own_form<Homogeneous, Tasks<2>>(OwnField());
  check_on_own_form<CompleteHomogeneous>(OwnField());
  check_on_own_form<LopezDahab>(OwnConstantTimeField());
  check_on_own_form<Jacobian>(IntegerField<OwnInteger>(prime));
}

void binary_field() {
  const PlainBinary k = k163();
  const auto& [x, y] = k.g;
  const BinaryField<OwnMultiplier, OwnReduction, OwnInversion> f(k.p);
  CHECK(f.to_integer(f.mul(f.from_integer(x), f.inv(f.from_integer(y)))) == k.mul(x, k.inv(y)));
}

void groups() {
  const OwnGroup group;
  const Scalar k(mpz_class(1000));
  for (const long product :
       {ladder(group, k, 7L), left_to_right_vartime(group, k, 7L), right_to_left_vartime(group, k, 7L),
        naf_vartime(group, k, 7L), wnaf_vartime(group, k, 7L), double_base_vartime(group, k, 7L),
        parallel_right_to_left_vartime(group, k, 7L, 2), parallel_naf_vartime(group, k, 7L, 2),
        sum_of_products_vartime(group, k, 3L, k, 4L)}) {
    CHECK(product == 7000);
  }
  const OwnTableGroup tabled{};
  const OwnTableGroup::Point seven{{{7}}};
  CHECK(window(tabled, k, seven)[0].value == 7000 &&
        FixedBase(tabled, seven, 10).multiply(k)[0].value == 7000);
}

void strategies() {
  const std::vector k{Scalar(mpz_class(1000)), Scalar(mpz_class(77))};
  const auto algorithm = [](const OwnGroup& /*group*/, const Scalar& scalar, long p) {
    return scalar.to_integer_vartime().get_si() * p;
  };
  const auto is_right = [&](const auto&... strategy) {
    return (... && (multiply_all(strategy, OwnGroup(), k, std::vector{2L, 3L}, algorithm, 2) ==
                    std::vector{2000L, 231L}));
  };
  CHECK(is_right(OwnStrategy(), Sequential(), PerRequest(), Split(), Paired(), Precompute()));
  CHECK(is_right(PipelineVartime(), Automatic()));
}

}  // namespace

int main() { return run({fields_and_form, binary_field, groups, strategies}); }
