#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace parcurve {

/// A signed integer of any size, one digit a byte, with the pencil-and-paper algorithms. These are the
/// baselines of Liu, Kultinov and Wang, "The Implementations and Applications of Elliptic Curve
/// Cryptography" (2024). Division truncates toward zero, as it does for int. Variable time.
template <int Radix>
class SchoolbookInteger {
  /// Least significant first, with no leading zeros.
  using Digits = std::vector<std::uint8_t>;
  using Self = SchoolbookInteger;

 public:
  SchoolbookInteger(int value = 0) : negative_(value < 0) {  // NOLINT(google-explicit-constructor)
    for (long rest = negative_ ? -long{value} : value; rest != 0; rest /= Radix)
      digits_.push_back(rest % Radix);
  }

  /// Decimal, with an optional minus sign.
  explicit SchoolbookInteger(std::string_view decimal) {
    const std::string_view digits = decimal.substr(decimal.starts_with('-') ? 1 : 0);
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
      throw std::invalid_argument("the text is not a decimal integer");
    }
    for (const char digit : digits) *this = *this * 10 + (digit - '0');
    if (digits.size() != decimal.size()) *this = -*this;
  }

  std::string to_string() const {
    std::string text;
    for (Digits rest = digits_; !rest.empty() || text.empty();) {
      int remainder = 0;
      for (auto digit = rest.rbegin(); digit != rest.rend(); ++digit) {
        remainder = remainder * Radix + *digit;
        *digit = remainder / 10;
        remainder %= 10;
      }
      trim(rest);
      text += static_cast<char>('0' + remainder);
    }
    if (negative_) text += '-';
    return {text.rbegin(), text.rend()};
  }
  friend std::ostream& operator<<(std::ostream& out, const Self& a) { return out << a.to_string(); }

  friend bool operator==(const Self& a, const Self& b) = default;
  friend std::strong_ordering operator<=>(const Self& a, const Self& b) {
    if (a.negative_ != b.negative_) return b.negative_ <=> a.negative_;
    return a.negative_ ? compare(b.digits_, a.digits_) : compare(a.digits_, b.digits_);
  }

  friend Self operator-(const Self& a) { return {a.digits_, !a.negative_}; }
  friend Self operator-(const Self& a, const Self& b) { return a + -b; }
  friend Self operator+(const Self& a, const Self& b) {
    if (std::is_lt(compare(a.digits_, b.digits_))) return b + a;
    Digits result = a.digits_;
    if (a.negative_ == b.negative_) {
      add(result, b.digits_);
    } else {
      subtract(result, b.digits_);
    }
    return {std::move(result), a.negative_};
  }

  friend Self operator*(const Self& a, const Self& b) {
    Digits product(a.digits_.size() + b.digits_.size());
    for (std::size_t i = 0; i < a.digits_.size(); ++i) {
      unsigned carry = 0;
      for (std::size_t j = 0; j < b.digits_.size(); ++j) {
        carry += product[i + j] + a.digits_[i] * b.digits_[j];
        product[i + j] = carry % Radix;
        carry /= Radix;
      }
      product[i + b.digits_.size()] = carry;
    }
    return {std::move(product), a.negative_ != b.negative_};
  }

  friend Self operator/(const Self& a, const Self& b) { return divide(a, b).first; }
  friend Self operator%(const Self& a, const Self& b) { return divide(a, b).second; }
  /// Times and over 2^bits.
  friend Self operator<<(const Self& a, std::size_t bits) { return a * power_of_two(bits); }
  friend Self operator>>(const Self& a, std::size_t bits) { return a / power_of_two(bits); }

  /// base^exponent in [0, modulus), for exponent >= 0 and modulus > 0.
  friend Self power_modulo(Self base, Self exponent, const Self& modulus) {
    if (exponent < 0 || modulus <= 0) throw std::domain_error("the exponent or the modulus is out of range");
    Self result = Self(1) % modulus;
    for (base = (base % modulus + modulus) % modulus; exponent != 0; exponent = exponent >> 1) {
      if (exponent.digits_[0] % 2 == 1) result = result * base % modulus;
      base = base * base % modulus;
    }
    return result;
  }

 private:
  static_assert(Radix == 2 || Radix == 10);

  SchoolbookInteger(Digits digits, bool negative) : digits_(std::move(digits)) {
    trim(digits_);
    negative_ = negative && !digits_.empty();
  }

  static void trim(Digits& digits) {
    while (!digits.empty() && digits.back() == 0) digits.pop_back();
  }

  static std::strong_ordering compare(const Digits& a, const Digits& b) {
    if (a.size() != b.size()) return a.size() <=> b.size();
    return std::lexicographical_compare_three_way(a.rbegin(), a.rend(), b.rbegin(), b.rend());
  }

  /// For a >= b.
  static void add(Digits& a, const Digits& b) {
    int carry = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const int sum = a[i] + (i < b.size() ? b[i] : 0) + carry;
      carry = sum >= Radix ? 1 : 0;
      a[i] = sum - carry * Radix;
    }
    if (carry != 0) a.push_back(1);
  }

  /// For a >= b.
  static void subtract(Digits& a, const Digits& b) {
    int borrow = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const int difference = a[i] - (i < b.size() ? b[i] : 0) - borrow;
      borrow = difference < 0 ? 1 : 0;
      a[i] = difference + borrow * Radix;
    }
    trim(a);
  }

  /// Long division: the quotient and the remainder.
  static std::pair<Self, Self> divide(const Self& a, const Self& b) {
    if (b.digits_.empty()) throw std::domain_error("division by zero");
    Digits quotient(a.digits_.size());
    Digits remainder;
    for (std::size_t i = a.digits_.size(); i-- > 0;) {
      remainder.insert(remainder.begin(), a.digits_[i]);
      trim(remainder);
      for (; std::is_gteq(compare(remainder, b.digits_)); ++quotient[i]) subtract(remainder, b.digits_);
    }
    return {Self(std::move(quotient), a.negative_ != b.negative_), Self(std::move(remainder), a.negative_)};
  }

  static Self power_of_two(std::size_t exponent) {
    Self power = 1;
    for (std::size_t i = 0; i < exponent; ++i) power = power + power;
    return power;
  }

  Digits digits_;
  bool negative_ = false;
};

using DigitInteger = SchoolbookInteger<10>;
using BitInteger = SchoolbookInteger<2>;

}  // namespace parcurve
