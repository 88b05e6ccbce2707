#pragma once

#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/encryption.hpp"
#include "web/calls.hpp"

/// The fields `key` and `scheme` of a request.
namespace parcurve::web {

template <class Key>
Key key_in(const Message& request) {
  Key key = Key::read(as_bytes(request.text("key")));
  refuse_signing_keys(key.curve());
  if (key.curve().parameters().field_bits() > max_key_bits)
    throw std::invalid_argument("the page takes keys of at most 571 bits");
  return key;
}

inline Scheme scheme_in(const Message& request) {
  constexpr std::array<std::string_view, 2> names{"hpke", "elgamal"};
  return request.choice("scheme", names) == 0 ? Scheme::hpke : Scheme::elgamal;
}

}  // namespace parcurve::web
