#pragma once

#include <span>
#include <stdexcept>

#include "parcurve/support/choice.hpp"
#include "parcurve/support/secret.hpp"
#include "parcurve/support/words.hpp"

namespace parcurve {

namespace detail {
struct ScalarAccess;
}

/// A secret, nonnegative integer of a public width. Its storage is wiped when it is released.
class Scalar {
 public:
  Scalar() = default;

  /// Big-endian. The width is 8 bits a byte, or `width` if given, which must hold the bytes.
  explicit Scalar(std::span<const std::uint8_t> bytes, std::size_t width = 0)
      : width_(std::max(width, 8 * bytes.size())), words_(detail::divide_up(width_, 64)) {
    detail::read_big_endian(bytes, words_);
  }

  /// From a public integer. The width is the integer's length, or `width` if that is more.
  explicit Scalar(const mpz_class& value, std::size_t width = 0)
      : width_(std::max(width, detail::bit_length(value))) {
    if (value < 0) throw std::invalid_argument("a scalar cannot be negative");
    const auto words = detail::words_of(value, detail::divide_up(width_, 64));
    words_.assign(words.begin(), words.end());
  }

  std::size_t width() const { return width_; }

  /// Up to 32 bits from a public position. Bits past the width are zero.
  std::uint32_t bits(std::size_t position, std::size_t count = 1) const {
    return static_cast<std::uint32_t>(detail::bits_at(words_, position, count));
  }

  /// The bits from `position` on, as a scalar of this width.
  Scalar slice(std::size_t position, std::size_t width) const {
    Scalar part;
    part.width_ = width;
    part.words_.resize(detail::divide_up(width, 64));
    for (std::size_t done = 0; done < width; done += 32) {
      detail::xor_bits_at(part.words_, done, bits(position + done, std::min<std::size_t>(32, width - done)));
    }
    return part;
  }

  /// The width without leading zeros.
  std::size_t length_vartime() const {
    std::size_t length = width_;
    while (length > 0 && bits(length - 1) == 0) --length;
    return length;
  }

  mpz_class to_integer_vartime() const { return detail::integer_of(words_); }

 private:
  friend detail::ScalarAccess;

  std::size_t width_ = 0;
  SecretVector<detail::Word> words_;
};

struct detail::ScalarAccess {
  /// The number must fit the width.
  static Scalar from_words(std::span<const Word> words, std::size_t width) {
    Scalar k;
    k.width_ = width;
    k.words_.assign(words.data(), words.data() + divide_up(width, 64));
    return k;
  }

  /// k if the secret bit is 1, and zero if it is 0.
  static Scalar times_bit(Scalar k, std::uint32_t bit) {
    for (Word& word : k.words_) word &= opaque(Word{0} - bit);
    return k;
  }
};

/// The scalars of one multiplication on a group whose point holds several requests: one scalar for each, or
/// one for all. Requests past the last scalar use the last. It refers to the scalars and does not copy them.
class Scalars {
 public:
  Scalars(const Scalar& k) : Scalars(std::span(&k, 1)) {}  // NOLINT(google-explicit-constructor)
  explicit Scalars(std::span<const Scalar> scalars) : scalars_(scalars) {
    if (scalars.empty()) throw std::invalid_argument("a multiplication needs a scalar");
    for (const Scalar& k : scalars) width_ = std::max(width_, k.width());
  }

  std::size_t size() const { return scalars_.size(); }
  /// The greatest width, and at least 1.
  std::size_t width() const { return width_; }
  const Scalar& operator[](std::size_t request) const {
    return scalars_[std::min(request, scalars_.size() - 1)];
  }

  /// The scalars of the requests from `first` on, at most `count` of them.
  Scalars slice(std::size_t first, std::size_t count) const {
    const auto rest = scalars_.subspan(std::min(first, scalars_.size() - 1));
    return Scalars(rest.first(std::min(count, rest.size())));
  }

 private:
  std::span<const Scalar> scalars_;
  std::size_t width_ = 1;
};

}  // namespace parcurve
