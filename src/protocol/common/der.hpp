#pragma once

#include <openssl/asn1.h>

#include <initializer_list>
#include <vector>

#include "parcurve/support/numbers.hpp"

/// DER through libcrypto's generic layer. Its key objects are avoided, since they do curve
/// arithmetic.
namespace parcurve::detail::der {

/// The tag of an explicit context-specific field.
constexpr int context(int number) { return 0x100 + number; }

/// One value of a DER text, which it refers to. A malformed or unexpected one throws std::invalid_argument.
struct Item {
  int tag;
  ByteView content;

  /// The text's only value.
  static Item whole(ByteView text);
  /// Its first value, whatever follows.
  static Item first(ByteView text);
  std::vector<Item> children() const;
  /// The child at this place.
  Item operator[](std::size_t index) const;

  ByteView octets() const;
  /// A bit string of whole bytes.
  ByteView bits() const;
  /// Not negative.
  mpz_class integer() const;
  /// Dotted.
  std::string oid() const;
};

Bytes tagged(int tag, ByteView content);
Bytes sequence(std::initializer_list<ByteView> items);
Bytes octets(ByteView bytes);
Bytes bits(ByteView bytes);
Bytes integer(const mpz_class& n);
Bytes oid(const std::string& dotted);

}  // namespace parcurve::detail::der
