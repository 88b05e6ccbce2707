#include "research/hardware/microprogram.hpp"

#include "research/hardware/assembler.hpp"

namespace parcurve::detail::hardware {
namespace {

Values chained(std::initializer_list<Values> parts) {
  Values all;
  for (const Values& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

/// What is done for each digit, in this order. Any part may be empty.
struct Loop {
  Instructions before{}, if_nonzero{}, if_zero{}, after{};
};

class Writer {
 public:
  Writer(const CurveParameters& curve, const Choices& choices, const PointGraphs& points)
      : curve_(curve),
        points_(points),
        design_{.choices = choices,
                .shape = multiplier_shape(curve, choices.multiplier_kind),
                .scalar_bits = 8 * divide_up(bit_length(curve.order), 8)},
        assembler_(curve, design_.shape, choices),
        total_(assembler_.reserve(points.size)),
        base_(assembler_.reserve(points.size)) {}

  Design write() {
    take_request();
    const Loop loop = algorithm();
    const bool naf = design_.recoding.non_adjacent;
    design_.digit = append_loop(loop, design_.scalar_bits + (naf ? 1 : 0));
    give_answer(invert());
    append(assembler_.wipe());
    append({{.flow = Flow::finish, .comment = "done"}});
    if (design_.microcode.size() > max_lines) throw std::invalid_argument("the microcode would be too long");
    design_.registers = assembler_.registers();
    design_.constants = assembler_.constants();
    return design_;
  }

 private:
  Loop algorithm() {
    const std::string& name = design_.choices.algorithm;
    design_.recoding = {.non_adjacent = name.ends_with("naf"),
                        .low_digit_first = name.starts_with("parallel") || name == "right-to-left"};
    if (name == "ladder") return ladder();
    if (name.starts_with("parallel")) return parallel_right_to_left(design_.recoding.non_adjacent);
    if (name == "right-to-left") return right_to_left();
    if (name == "left-to-right" || name == "naf") return left_to_right(name == "naf");
    throw std::invalid_argument("no such algorithm can be generated");
  }

  /// The base is the total plus P throughout. Both digits run the same instructions.
  Loop ladder() {
    Block step("A ladder step: add the two points, and double the one that the digit picks");
    const std::size_t zero = step.held(digit_is_zero);
    const Values low = step.held(total_);
    const Values high = step.held(base_);
    const Values doubled = twice(step, step.pick(zero, low, high, "point to double"));
    const Values sum = add(step, low, high, doubled);
    step.keep(total_, step.pick(zero, doubled, sum, "lower point"));
    step.keep(base_, step.pick(zero, sum, doubled, "higher point"));
    return {.before = assembler_.assemble(step)};
  }

  Loop parallel_right_to_left(bool is_signed) {
    Block both(is_signed ? "Add the base or its opposite to the total, and double the base beside that"
                         : "Add the base to the total, and double the base beside that");
    const auto with_sign = [&](const Values& p) {
      return is_signed ? both.pick(both.held(digit_is_not_negative), p, both.run(points_.negate, p, "negate"),
                                   "sign")
                       : p;
    };
    const Values doubled = twice(both, both.held(base_));
    const Values term = with_sign(both.held(base_));
    const Values doubled_term = with_sign(doubled);
    both.keep(total_, add(both, both.held(total_), term, doubled_term));
    both.keep(base_, doubled);
    return {.if_nonzero = assembler_.assemble(both), .if_zero = doubling("Double the base", base_, base_)};
  }

  /// The doubling comes first, since it is the sum where the total equals the base.
  Loop right_to_left() {
    const Values next = assembler_.reserve(points_.size);
    Block sum("Add the base to the total");
    sum.keep(total_, add(sum, sum.held(total_), sum.held(base_), sum.held(next)));
    Block move("The double is the next base");
    move.keep(base_, move.held(next));
    Loop loop{
        doubling("Double the base", base_, next), assembler_.assemble(sum), {}, assembler_.assemble(move)};
    assembler_.release(next);
    return loop;
  }

  Loop left_to_right(bool is_signed) {
    const Values doubled = assembler_.reserve(points_.size);
    append(doubling("Double P, for the case that the total equals it", base_, doubled));
    const Values opposites = assembler_.reserve(is_signed ? 2 * points_.size : 0);
    Block sum(is_signed ? "Add P or -P to the total" : "Add P to the total");
    Values terms = sum.held(chained({base_, doubled}));
    if (is_signed) {
      Block negation("Negate P and its double");
      negation.keep(opposites, chained({negation.run(points_.negate, negation.held(base_), "negate"),
                                        negation.run(points_.negate, negation.held(doubled), "negate")}));
      append(assembler_.assemble(negation));
      terms = sum.pick(sum.held(digit_is_not_negative), terms, sum.held(opposites), "sign");
    }
    const Values total = sum.held(total_);
    const Values q(terms.begin(), terms.begin() + points_.size);
    const Values plain = sum.run(points_.mixed_add, chained({total, {q[0], q[1]}}), "mixed addition");
    sum.keep(total_, corrected(sum, plain, Values(terms.begin() + points_.size, terms.end()), total, q));
    Loop loop{doubling("Double the total", total_, total_), assembler_.assemble(sum)};
    assembler_.release(chained({doubled, opposites}));
    return loop;
  }

  Values twice(Block& block, const Values& p) const { return block.run(points_.twice, p, "doubling"); }
  /// `doubled` must be the sum if p equals q.
  Values add(Block& block, const Values& p, const Values& q, const Values& doubled) const {
    return corrected(block, block.run(points_.add, chained({p, q}), "addition"), doubled, p, q);
  }
  Values corrected(Block& block, const Values& sum, const Values& doubled, const Values& p,
                   const Values& q) const {
    return block.run(points_.correct_sum, chained({sum, doubled, p, q}), "equal or infinite terms");
  }
  Instructions doubling(const std::string& heading, const Values& from, const Values& to) {
    Block block(heading);
    block.keep(to, twice(block, block.held(from)));
    return assembler_.assemble(block);
  }

  /// A number from a port, taken as an element, stands for itself over the radix. Times this, it is the
  /// coordinate that the formulas want.
  mpz_class scale_in() const {
    if (curve_.is_binary()) return 1;
    const mpz_class& p = curve_.modulus;
    return residue(design_.shape.radix * inverse_vartime(curve_.edwards_scale, p), p);
  }

  void take_request() {
    Block block("Take the point P as the base, check it, and start the total at infinity");
    Values xy;
    for (const Opcode load : {Opcode::load_x, Opcode::load_y})
      xy.push_back(block.product(block.operation(load, {}, "input"), block.constant(scale_in()), "input"));
    const Values lifted = block.run(points_.lift, xy, "curve equation");
    block.operation(Opcode::check, {lifted.back()}, "curve equation");
    block.keep(base_, lifted);
    block.keep(total_, block.run(points_.infinity, {}, "infinity"));
    append(assembler_.assemble(block));
  }

  /// By Fermat's theorem, from the exponent's lowest bit, so that a square and a product can run side by
  /// side. The exponent is public. It gives the register that holds the inverse.
  std::size_t invert() {
    const std::size_t power = base_[0];
    const std::size_t inverse = base_[1];
    Block start("Begin to invert the total's denominator");
    start.keep({power, inverse},
               {start.run(points_.denominator, start.held(total_), "denominator")[0], start.constant(1)});
    append(assembler_.assemble(start));
    const auto step = [&](bool multiplies) {
      Block block(multiplies ? "Invert: square and multiply" : "Invert: square");
      const std::size_t a = block.held(power);
      if (multiplies) block.keep({inverse}, {block.product(block.held(inverse), a, "multiply")});
      block.keep({power}, {block.product(a, a, "square")});
      return assembler_.assemble(block);
    };
    const mpz_class exponent = curve_.field_order() - 2;
    for (std::size_t bit = 0; bit < curve_.field_bits(); ++bit)
      design_.exponent = 2 * design_.exponent + mpz_tstbit(exponent.get_mpz_t(), bit);
    const Work for_each_one =
        append_loop({.if_nonzero = step(true), .if_zero = step(false)}, curve_.field_bits());
    design_.base = design_.base + for_each_one * mpz_popcount(exponent.get_mpz_t());
    return inverse;
  }

  void give_answer(std::size_t inverse) {
    Block block("Give the total in affine coordinates");
    Values answer = block.run(points_.to_affine, block.held(chained({total_, {inverse}})), "to affine");
    const mpz_class scale = curve_.is_binary() ? mpz_class(1) : inverse_vartime(scale_in(), curve_.modulus);
    for (const std::size_t i : {0, 1}) answer[i] = block.product(answer[i], block.constant(scale), "output");
    block.operation(Opcode::store, answer, "output");
    append(assembler_.assemble(block));
  }

  /// For code that runs `times` times whatever the scalar.
  void append(const Instructions& code, std::size_t times = 1) {
    design_.microcode.insert(design_.microcode.end(), code.begin(), code.end());
    design_.base = design_.base + work_of(code) * times;
  }

  /// Counts the work as if all digits were zero, and gives what each other digit adds.
  Work append_loop(const Loop& loop, std::size_t digits) {
    Instructions& code = design_.microcode;
    const std::size_t top = code.size();
    append(loop.before, digits);
    Instructions nonzero = loop.if_nonzero;
    if (!nonzero.empty()) {
      const bool has_else = !loop.if_zero.empty();
      const std::size_t past = code.size() + 1 + nonzero.size() + (has_else ? 1 : 0);
      if (has_else)
        nonzero.push_back(
            {.flow = Flow::jump, .target = past + loop.if_zero.size(), .comment = "end of this case"});
      append({{.flow = Flow::skip, .target = past, .comment = "pass over the next block if the digit is 0"}},
             digits);
    }
    append(nonzero, 0);
    append(loop.if_zero, digits);
    append(loop.after, digits);
    append({{.flow = Flow::repeat, .target = top, .comment = "next digit"}}, digits);
    return work_of(nonzero) - work_of(loop.if_zero);
  }

  const CurveParameters& curve_;
  const PointGraphs& points_;
  Design design_;
  Assembler assembler_;
  /// The registers of two points.
  Values total_, base_;
};

}  // namespace

Design write_microprogram(const CurveParameters& curve, const Choices& choices, const PointGraphs& points) {
  return Writer(curve, choices, points).write();
}

}  // namespace parcurve::detail::hardware
