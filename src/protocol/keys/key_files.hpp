#pragma once

#include "parcurve/protocol/keys.hpp"

/// What the commands need of key files, beyond the public calls.
namespace parcurve::detail {

/// PrivateKey::read, trying each password in turn if the key is under one.
PrivateKey read_private_key(ByteView file, std::span<const Bytes> passwords);

/// PublicKey::read. If a curve is expected, explicit parameters for another field are refused before their
/// checks, which can take seconds.
PublicKey read_public_key(ByteView file, const Curve* expected);

}  // namespace parcurve::detail
