// Alkhatib's designs of 4 + 4 and 5 + 4 multipliers in the family parallel/, with a thread for each
// multiplier.
#include "parts.hpp"

namespace parcurve::bench {
namespace {

/// Doubles by one composition's schedule and adds by another's. They must differ only in their threads, so
/// that each can read the other's points.
class TwoSidedGroup final : public AnyGroup {
  using Word = research::Word;
  using Plan = std::shared_ptr<const research::Composition>;

 public:
  TwoSidedGroup(Plan doubler, Plan adder)
      : AnyGroup(doubler->group->stack_bytes), doubler_(std::move(doubler)), adder_(std::move(adder)) {}

  Point twice(const Point& p) const override { return doubler().twice(p); }
  Point triple(const Point& p) const override { return doubler().triple(p); }
  Point add(const Point& p, const Point& q, Inputs inputs) const override {
    return adder().add(p, q, inputs);
  }
  Point add_vartime(const Point& p, const Point& q) const override { return adder().add_vartime(p, q); }
  Point add_vartime(const Point& p, const Affine& q) const override { return adder().add_vartime(p, q); }

  Affine load(std::span<const Word> x, std::span<const Word> y) const override {
    return doubler().load(x, y);
  }
  Word store(const Point& p, std::span<Word> x, std::span<Word> y) const override {
    return doubler().store(p, x, y);
  }
  std::size_t team_size() const override { return doubler().team_size(); }
  Point infinity() const override { return doubler().infinity(); }
  Point from_affine(const Affine& p) const override { return doubler().from_affine(p); }
  Point negate(const Point& p) const override { return doubler().negate(p); }
  Affine negate(const Affine& p) const override { return doubler().negate(p); }
  Point scan(std::span<const Point> points, research::TableDigit digit) const override {
    return doubler().scan(points, digit);
  }

 private:
  const AnyGroup& doubler() const { return *doubler_->group; }
  const AnyGroup& adder() const { return *adder_->group; }

  Plan doubler_;
  Plan adder_;
};

/// With no threads to add on, the doubler's threads do both formulas in turn.
void add_design(Suite& suite, const Curve& curve, const char* algorithm, std::size_t doubling,
                std::size_t adding) {
  const Method method{"fixed", "homogeneous", algorithm, "tasks"};
  suite.add({"parallel", curve.name(), method.field, method.coordinates, algorithm, method.executor,
             labelled("u", doubling + adding)},
            [=] {
              const CurveParameters& c = curve.parameters();
              const auto plan = make_plan(c, method, doubling);
              const auto group = std::make_shared<const TwoSidedGroup>(
                  plan, adding == 0 ? plan : make_plan(c, method, adding));
              research::AnyAlgorithm multiply = plan->algorithm;
              multiply.settings.threads = doubling + adding;
              const Scalar k = random_scalars(c, 1)[0];
              const auto work = [=, p = plan->generator] { return multiply(*group, k, p); };
              check_product(*plan, c, k, work());
              return timed(1, work);
            });
}

}  // namespace

void add_two_sided_designs(Suite& suite) {
  if (suite.custom()) return;
  for (const auto& [name, multipliers] : {std::pair{"curve25519", 8}, {"brainpoolP256r1", 9}}) {
    for (const std::size_t threads : suite.paper_threads(multipliers)) {
      // The serial executor's rows have the design with one thread on each side.
      if (threads < 4) continue;
      const std::size_t adding = threads / 2;
      add_design(suite, Curve::named(name), "parallel-right-to-left", threads - adding, adding);
      for (const char* serial : {"right-to-left", "naf"})
        add_design(suite, Curve::named(name), serial, threads - adding, 0);
    }
  }
}

}  // namespace parcurve::bench
