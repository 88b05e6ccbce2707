#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "parcurve/support/words.hpp"

namespace parcurve::generator {

using detail::Word;

/// One word that never changes: an index of Code::origins.
using Value = std::size_t;
inline constexpr Value no_value = SIZE_MAX;

/// What every instruction set has. Sums and differences set the carry. `multiply` and `store` keep it, where
/// Code::products_keep_carry says so, and so does `select`. The others lose it.
enum class Op {
  add,
  add_carry,
  subtract,
  subtract_borrow,
  /// b if the last sum carried or the last difference borrowed, and otherwise a.
  select,
  /// `out` is the low word, and `high` the high one.
  multiply,
  multiply_low,
  bit_and,
  /// The low word of (a + 2^64 b) / 2^amount.
  shift_down,
  /// Writes a as word `amount` from the pointer b.
  store,
};

struct Step {
  Op op;
  Value a, b;
  std::size_t amount = 0;
  Value out = no_value;
  Value high = no_value;
};

/// Where a value comes from.
struct Origin {
  enum Kind { computed, argument, memory, constant } kind;
  /// The argument's place, the word's index from its pointer, or the constant.
  Word number = 0;
  Value pointer = no_value;
};

/// A routine with no branch, as steps on values. No address can depend on a value that was computed.
class Code {
 public:
  explicit Code(bool keep_carry) : products_keep_carry(keep_carry) {}

  Value argument(std::size_t place) { return known({Origin::argument, place}); }
  Value word_at(Value pointer, std::size_t index) { return known({Origin::memory, index, pointer}); }
  Value constant(Word word) { return known({Origin::constant, word}); }
  bool is(Value value, Word word) const {
    return origins[value].kind == Origin::constant && origins[value].number == word;
  }

  Value step(Op op, Value a, Value b, std::size_t amount = 0) {
    steps.push_back({op, a, b, amount, fresh()});
    return steps.back().out;
  }
  /// The low word and the high one. Keeping one `a` for several products saves moves.
  std::array<Value, 2> multiply(Value a, Value b) {
    const Value low = step(Op::multiply, a, b);
    return {low, steps.back().high = fresh()};
  }

  /// The store goes as early as it can, to free a register. Since the pointer may equal another argument,
  /// that is after the last read of the same word from any.
  void store(Value value, Value pointer, std::size_t index) {
    const auto is_in_the_way = [&](Value read) {
      return origins[read].kind == Origin::memory && origins[read].number == index &&
             origins[read].pointer != argument(constants_argument);
    };
    const auto last = std::find_if(steps.rbegin(), steps.rend(), [&](const Step& step) {
      return step.out == value || step.high == value || is_in_the_way(step.a) || is_in_the_way(step.b);
    });
    steps.insert(last.base(), {Op::store, value, pointer, index});
  }

  static constexpr std::size_t constants_argument = 3;
  const bool products_keep_carry;
  std::vector<Origin> origins;
  std::vector<Step> steps;

 private:
  Value fresh() {
    origins.push_back({Origin::computed});
    return origins.size() - 1;
  }
  Value known(const Origin& origin) {
    const auto [entry, is_new] =
        known_.try_emplace({origin.kind, origin.number, origin.pointer}, origins.size());
    if (is_new) origins.push_back(origin);
    return entry->second;
  }

  std::map<std::tuple<Origin::Kind, Word, Value>, Value> known_;
};

}  // namespace parcurve::generator
