#pragma once

#include "backend/words/generator/code.hpp"

namespace parcurve::generator {

/// A word each, from the lowest.
using Number = std::vector<Value>;

inline Number part_of(const Number& a, std::size_t first, std::size_t count) {
  return {a.begin() + static_cast<std::ptrdiff_t>(first),
          a.begin() + static_cast<std::ptrdiff_t>(first + count)};
}

/// Writes the steps of unsigned arithmetic on whole numbers.
class Numbers {
 public:
  explicit Numbers(Code& steps) : code(steps), zero(code.constant(0)) {}

  Number constant(const mpz_class& n, std::size_t words) {
    Number a;
    for (const Word word : detail::words_of(n, words)) a.push_back(code.constant(word));
    return a;
  }
  Number at(Value pointer, std::size_t first, std::size_t words) {
    Number a;
    for (std::size_t i = 0; i < words; ++i) a.push_back(code.word_at(pointer, first + i));
    return a;
  }

  /// a + 2^(64 place) b and a - b, in a's words. They leave the carry or the borrow.
  Number sum(Number a, const Number& b, std::size_t place = 0) {
    return chain(Op::add, Op::add_carry, std::move(a), b, place);
  }
  Number difference(Number a, const Number& b) {
    return chain(Op::subtract, Op::subtract_borrow, std::move(a), b, 0);
  }
  /// `if_set` where the carry is, and otherwise the other.
  Number selected(const Number& if_set, Number otherwise) {
    for (std::size_t i = 0; i < otherwise.size(); ++i) {
      if (otherwise[i] != if_set[i]) otherwise[i] = code.step(Op::select, otherwise[i], if_set[i]);
    }
    return otherwise;
  }
  Number if_carry(const Number& a) { return selected(a, Number(a.size(), zero)); }
  Number widened(Number a, std::size_t words) const {
    a.resize(words, zero);
    return a;
  }

  /// t += 2^(64 place) x b, where t ends with b's last word. It gains a word.
  ///
  /// The even products and the odd ones each fill whole words, and so need one chain of carries each. The
  /// first chain's carry goes into the last product's high word, which has room for it.
  void add_row(Number& t, std::size_t place, Value x, const Number& b) {
    const std::size_t n = b.size();
    std::vector<std::array<Value, 2>> products(n, {no_value, no_value});
    const auto product = [&](std::size_t j) -> std::array<Value, 2>& {
      if (products[j][0] == no_value)
        products[j] = code.is(b[j], 0) ? std::array{zero, zero} : code.multiply(x, b[j]);
      return products[j];
    };
    const auto add_alternate = [&](std::size_t first) {
      for (std::size_t j = first; !code.products_keep_carry && j < n; j += 2) product(j);
      if (!code.products_keep_carry) product(n - 1);
      bool carries = false;
      for (std::size_t i = first; i <= n; ++i) {
        const std::size_t j = i - (i - first) % 2;
        const Value word = j < n ? product(j)[i - j] : zero;
        if (!carries && code.is(word, 0)) continue;
        Value& total = i < n ? t[place + i] : product(n - 1)[1];
        total = code.step(carries ? Op::add_carry : Op::add, total, i < n ? word : zero);
        carries = true;
      }
    };
    add_alternate(n % 2);
    add_alternate((n + 1) % 2);
    t.push_back(product(n - 1)[1]);
  }

  /// x b, in one word more than b.
  Number row(Value x, const Number& b) {
    std::vector<std::array<Value, 2>> products;
    Number t;
    for (std::size_t j = 0; j < b.size(); ++j) {
      while (products.size() < (code.products_keep_carry ? j + 1 : b.size()))
        products.push_back(code.multiply(x, b[products.size()]));
      t.push_back(j == 0 ? products[0][0]
                         : code.step(j == 1 ? Op::add : Op::add_carry, products[j - 1][1], products[j][0]));
    }
    t.push_back(b.size() == 1 ? products[0][1] : code.step(Op::add_carry, products.back()[1], zero));
    return t;
  }

  Number product(const Number& a, const Number& b) {
    Number t = row(a[0], b);
    for (std::size_t i = 1; i < a.size(); ++i) add_row(t, i, a[i], b);
    return t;
  }

  /// Each product of two different words is taken once, and their sum doubled.
  Number square(const Number& a) {
    const std::size_t n = a.size();
    Number t = row(a[0], part_of(a, 1, n - 1));
    for (std::size_t i = 1; i + 1 < n; ++i) add_row(t, 2 * i, a[i], part_of(a, i + 1, n - 1 - i));
    t.push_back(zero);
    t = sum(t, t);
    t.insert(t.begin(), zero);
    Number squares;
    for (std::size_t i = 0; i < 2 * n; ++i) {
      while (squares.size() < (code.products_keep_carry ? i + 1 : 2 * n)) {
        const Value word = a[squares.size() / 2];
        for (const Value half : code.multiply(word, word)) squares.push_back(half);
      }
      t[i] = i == 0 ? squares[0] : code.step(i == 1 ? Op::add : Op::add_carry, t[i], squares[i]);
    }
    return t;
  }

  Code& code;
  const Value zero;

 private:
  Number chain(Op first, Op next, Number a, const Number& b, std::size_t place) {
    bool carries = false;
    for (std::size_t i = place; i < a.size(); ++i) {
      const Value word = i - place < b.size() ? b[i - place] : zero;
      if (!carries && code.is(word, 0)) continue;
      a[i] = code.step(carries ? next : first, a[i], word);
      carries = true;
    }
    return a;
  }
};

}  // namespace parcurve::generator
