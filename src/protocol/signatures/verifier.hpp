#pragma once

#include "engine/sum/public_sums.hpp"
#include "parcurve/protocol/verdicts.hpp"
#include "parcurve/support/byte_strings.hpp"
#include "protocol/common/order_field.hpp"

/// What the schemes' verifications share.
namespace parcurve::detail {

/// Byte strings that are found on demand, for a ByteStrings parameter.
struct FoundStrings {
  std::size_t count;
  BytesAt at;

  std::size_t size() const { return count; }
  ByteView operator[](std::size_t i) const { return at(i); }
};

/// A batch's input, paired as Verdicts describes.
class SignedItems {
 public:
  SignedItems(ByteStrings keys, ByteStrings messages, ByteStrings signatures);

  std::size_t size() const { return size_; }
  ByteView key(std::size_t i) const { return paired(keys_, i); }
  ByteView message(std::size_t i) const { return paired(messages_, i); }
  ByteView signature(std::size_t i) const { return paired(signatures_, i); }
  BytesAt keys() const {
    return [this](std::size_t i) { return key(i); };
  }

 private:
  static ByteView paired(const ByteStrings& strings, std::size_t i) {
    return strings[strings.size() == 1 ? 0 : i];
  }

  ByteStrings keys_, messages_, signatures_;
  std::size_t size_ = 1;
};

/// What every chunk of one call needs. The curve must outlive it.
class Verifier {
 public:
  /// Each item's sum has so many `products`, beside the generator's.
  Verifier(const Curve& curve, std::size_t items, const Options& options, std::size_t products = 1);

  /// Whether a number, of as many words as the order has, is below that.
  bool is_below_order(std::span<const Word> number) const { return compare(number, order) < 0; }
  PublicScalars zeros(std::size_t count) const { return {count, order.size()}; }
  /// As sum_vartime.
  PointBlock sum(const Chunk& chunk, const PublicScalars& a, std::span<PublicProduct> products) const {
    return sum_vartime(chunk, a, products, blind_ ? &*blind_ : nullptr);
  }

  /// Gives `judge` each chunk of the job, and its items' statuses to set, which start as ok.
  Verdicts verdicts(const BatchJob& job, const std::function<void(Chunk&, std::span<Status>)>& judge) const;

  /// Below, at or above zero, for public numbers of one size.
  static int compare(std::span<const Word> a, std::span<const Word> b) {
    return mpn_cmp(a.data(), b.data(), static_cast<mp_size_t>(a.size()));
  }

  const Target target;
  const OrderField field;
  const std::vector<Word> order;

 private:
  std::optional<PointBlock> blind_;
};

}  // namespace parcurve::detail
