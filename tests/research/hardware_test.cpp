// Runs generated microcode by the rules of hardware/rtl/instruction_set.vhd, on plain integers. That is quick
// enough for every choice of parts; tests/cli/test_hardware.py runs the VHDL itself.
#include <set>

#include "research/hardware/design.hpp"
#include "support/fixtures.hpp"
#include "support/tiny_curves.hpp"

namespace parcurve::test {
namespace {

using namespace detail::hardware;

class Machine {
 public:
  Machine(const Reference& r, const Design& design, const mpz_class& k, const Xy& p)
      : r_(r),
        design_(design),
        unradix_(r.over(1, design.shape.radix)),
        point_(p.value()),
        registers_(design.registers, {-1}),
        units_(design.choices.multipliers + 1) {
    mpz_class rest = k;
    const bool naf = design.recoding.non_adjacent;
    while (digits_.size() < design.scalar_bits + (naf ? 1 : 0)) {
      digits_.push_back(naf && rest % 4 == 3 ? -1 : mpz_tstbit(rest.get_mpz_t(), 0));
      rest = (rest - digits_.back()) / 2;
    }
    if (design.recoding.low_digit_first) std::reverse(digits_.begin(), digits_.end());
    for (std::size_t line = 0; line != SIZE_MAX;) {
      const Instruction& i = design.microcode.at(line);
      execute(i);
      cycles += 1 + i.idle;
      line = next(i, line);
    }
  }

  bool is_wiped() const {
    return std::ranges::all_of(registers_, [](const Timed& t) { return t.value == 0; }) &&
           std::ranges::all_of(units_, [](const Timed& t) { return t.value == 0; });
  }

  std::size_t cycles = 0;
  bool valid = true;
  Xy product;

 private:
  struct Timed {
    mpz_class value;
    std::size_t ready = 0;
  };

  mpz_class when_ready(const Timed& t) const {
    if (t.value < 0 || cycles < t.ready) throw std::logic_error("a value is read too early");
    return t.value;
  }
  mpz_class read(std::size_t address) const {
    return address >= first_constant ? design_.constants.at(address - first_constant)
                                     : when_ready(registers_.at(address));
  }
  bool holds(std::size_t test) const {
    return test == digit_is_zero           ? digits_.back() == 0
           : test == digit_is_not_negative ? digits_.back() >= 0
                                           : read(test) == 0;
  }

  mpz_class result_of(const Instruction& i) const {
    switch (i.operation) {
      case Opcode::add:
        return r_.plus(read(i.a), read(i.b));
      case Opcode::sub:
        return r_.minus(read(i.a), read(i.b));
      case Opcode::pick:
        return read(holds(i.test) ? i.a : i.b);
      case Opcode::collect:
        return when_ready(units_.at(i.source));
      default:
        return i.operation == Opcode::load_x ? point_.first : point_.second;
    }
  }

  void execute(const Instruction& i) {
    const mpz_class started = i.start != 0 ? r_.times(r_.times(read(i.a), read(i.b)), unradix_) : 0;
    if (i.operation == Opcode::check) {
      valid = holds(i.test);
    } else if (i.operation == Opcode::store) {
      if (!holds(i.test)) product = {read(i.a), read(i.b)};
    } else if (i.operation != Opcode::none) {
      registers_.at(i.dest) = {result_of(i), cycles + 2};
    }
    if (i.start != 0) units_.at(i.start) = {started, cycles + design_.shape.delay};
  }

  std::size_t next(const Instruction& i, std::size_t line) {
    if (i.flow == Flow::finish) return SIZE_MAX;
    if (i.flow == Flow::repeat) {
      digits_.pop_back();
      if (!digits_.empty()) return i.target;
      for (std::size_t bit = 0; bit < r_.curve.field_bits(); ++bit)
        digits_.push_back(mpz_tstbit(design_.exponent.get_mpz_t(), bit));
    }
    return i.flow == Flow::jump || (i.flow == Flow::skip && digits_.back() == 0) ? i.target : line + 1;
  }

  const Reference& r_;
  const Design& design_;

  mpz_class unradix_;
  std::pair<mpz_class, mpz_class> point_;
  std::vector<Timed> registers_, units_;
  /// The last is the current one.
  std::vector<int> digits_;
};

std::vector<std::string> coordinates_for(const CurveParameters& curve) {
  if (curve.form == "edwards") return {"homogeneous", "extended"};
  std::vector<std::string> names{"homogeneous", "jacobian", "lopez-dahab"};
  if (curve.form == "weierstrass" || curve.form == "tripling") names.emplace_back("xyzz");
  if (!curve.is_binary() && curve.cofactor == 1 && curve.order > 17 &&
      mpz_probab_prime_p(curve.order.get_mpz_t(), 9) != 0)
    names.emplace_back("complete");
  return names;
}

/// Calls `check` on each algorithm and system of coordinates, with a changing number of multipliers.
void each_design(const CurveParameters& curve, const std::function<void(const Design&)>& check) {
  std::size_t count = curve.modulus.get_ui();
  for (const std::string& coordinates : coordinates_for(curve)) {
    for (const std::string_view algorithm : algorithm_names) {
      const Choices choices{1 + count++ % 9, std::string(algorithm), coordinates};
      SCOPED_TRACE(choices.algorithm + ", " + coordinates + ", " + std::to_string(choices.multipliers));
      check(make_design(curve, choices));
    }
  }
}

void expect_right(const Reference& r, const Design& design, const mpz_class& k, const Xy& p) {
  const Machine machine(r, design, k, p);
  ASSERT_TRUE(machine.valid && machine.is_wiped());
  ASSERT_EQ(machine.product, r.multiply(k, p)) << k;
  ASSERT_EQ(machine.cycles, design.cycles(k));
}

class TinyHardware : public ::testing::TestWithParam<std::size_t> {};

TEST_P(TinyHardware, EveryDesignOnEveryPointAndScalar) {
  const Reference r = tiny_curves().at(GetParam());
  const std::vector<Xy> points = r.all_points();
  each_design(r.curve, [&](const Design& design) {
    for (const Xy& p : std::span(points).subspan(1)) {
      // A point and its opposite take the same paths.
      if (r.negate(p) < p) continue;
      for (std::size_t k = 0; k <= points.size() + 1 && !HasFailure(); ++k) expect_right(r, design, k, p);
      expect_right(r, design, 255, p);
    }
    for (mpz_class y = 0; y < r.curve.field_order(); ++y)
      EXPECT_EQ(Machine(r, design, 1, std::pair{r.curve.gx, y}).valid, r.contains(r.curve.gx, y));
  });
}
INSTANTIATE_TEST_SUITE_P(, TinyHardware, ::testing::Values(0, 1, 2, 4, 5, 8, 9, 10));

TEST(Hardware, EveryDesignOnARealCurveOfEachForm) {
  Random random;
  for (const char* name : {"brainpoolP160r1", "secp256k1", "dik256", "curve25519", "edwards25519"}) {
    const Reference r(Curve::named(name).parameters());
    each_design(r.curve, [&](const Design& design) {
      expect_right(r, design, random.below(r.curve.order), r.generator());
    });
  }
}

TEST(Hardware, EveryKindOfMultiplierOnTheWidestKeys) {
  Random random;
  for (const auto& [name, choices] :
       {std::pair{"bench1024w", Choices{9, "parallel-naf", "homogeneous", "montgomery"}},
        {"bench2048m", Choices{8, "parallel-right-to-left", "homogeneous", "carry-save"}}}) {
    const Reference r(Curve::named(name).parameters());
    expect_right(r, make_design(r.curve, choices), random.below(r.curve.order), r.generator());
  }
}

TEST(Hardware, OnlyTheLadderTakesTheSameCyclesForEveryScalar) {
  each_design(tiny_curves()[0].curve, [](const Design& design) {
    std::set<std::size_t> counts;
    std::size_t total = 0;
    for (int k = 0; k < 256; ++k) {
      counts.insert(design.cycles(k));
      total += design.cycles(k);
    }
    EXPECT_EQ(counts.size() == 1, design.choices.algorithm == "ladder");
    EXPECT_NEAR(total / 256.0, design.mean().cycles, 1);
  });
}

TEST(Hardware, TheMontgomeryFormDoublesInThreeLevelsAsAlkhatibCounts) {
  const Design design =
      make_design(Curve::named("curve25519").parameters(), {4, "right-to-left", "homogeneous", "carry-save"});
  // The inversion takes about one product's time for each bit.
  EXPECT_LT(design.base.cycles, (3 + 1.5) * static_cast<double>(design.scalar_bits * design.shape.delay));
}

TEST(Hardware, EightMultipliersTakeAThirdOfTheCycles) {
  const CurveParameters curve = Curve::named("P-256").parameters();
  const std::size_t eight = make_design(curve, {8}).mean().cycles;
  EXPECT_LE(eight, 150'000);
  EXPECT_LE(3 * eight, make_design(curve, {1}).mean().cycles);
}

TEST(Hardware, CoresShareADataPathUntilItIsFull) {
  const CurveParameters curve = Curve::named("P-256").parameters();
  const auto design = [&](std::size_t cores, std::size_t multipliers) {
    return make_design(curve, {.multipliers = multipliers, .coordinates = "xyzz", .cores = cores});
  };
  EXPECT_EQ(design(4, 8).groups, 1);
  EXPECT_GT(design(16, 32).groups, 1);
  EXPECT_EQ(design(1, 0).choices.multipliers, 4);
  EXPECT_EQ(design(3, 0).choices.multipliers, 6);
  EXPECT_ERROR(design(17, 0), "at most 16 cores");
}

TEST(Hardware, RefusesAnIncompleteEdwardsCurve) {
  EXPECT_ERROR(make_design({.form = "edwards", .modulus = 29, .a = 1, .b = 4}, {}), "Montgomery form");
}

}  // namespace
}  // namespace parcurve::test
