#pragma once

#include <nlohmann/json.hpp>

#include "parcurve/curve.hpp"

namespace parcurve::web {

using Json = nlohmann::ordered_json;

inline constexpr std::size_t max_fields_bytes = 8192;
inline constexpr std::size_t max_plaintext_bytes = std::size_t{16} << 20;
/// ElGamal makes a text up to 2.4 times as long.
inline constexpr std::size_t max_body_bytes = 3 * max_plaintext_bytes;

/// What the page and the server send each other: one line of JSON, and then any bytes. The accessors throw
/// std::invalid_argument, naming the field and never its value.
struct Message {
  /// The line is an object of at most max_fields_bytes, with no nesting.
  static Message parse(std::string_view body);
  std::string body() const;

  /// Empty if the field is absent.
  std::string text(const char* name) const;
  /// False if the field is absent.
  bool flag(const char* name) const;
  std::size_t number(const char* name, std::size_t least, std::size_t most) const;
  /// The index of the field's value among these.
  std::size_t choice(const char* name, std::span<const std::string_view> values) const;
  /// The built-in curve in the field "curve". A name is never taken for a path.
  Curve curve() const;

  Json fields = Json::object();
  Bytes bytes{};
};

}  // namespace parcurve::web
