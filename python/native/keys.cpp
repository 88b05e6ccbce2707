#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "module.hpp"
#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "parcurve/protocol/encryption.hpp"
#include "parcurve/support/option_names.hpp"
#include "protocol/signatures/verifying.hpp"
#include "support/room.hpp"

namespace parcurve::python {
namespace {

/// Gives what stream(source, sink) writes, and hears signals while it reads.
template <class Stream>
nb::bytes streamed(nb::handle input, const Stream& stream) {
  const Buffer data(input);
  Bytes output;
  {
    Unlocked gil;
    const auto polling = [&, source = source_of(data.view())](std::span<std::uint8_t> buffer) {
      gil.poll();
      return source(buffer);
    };
    stream(polling, sink_into(output));
  }
  return bytes_of(output);
}

/// Gives make(bytes), run without the GIL.
template <class Make>
auto from_buffer(nb::handle object, const Make& make) {
  const Buffer buffer(object);
  return unlocked([&] { return make(buffer.view()); });
}

Ecdh mode_of(bool cofactor) { return cofactor ? Ecdh::cofactor : Ecdh::plain; }

std::vector<PrivateKey> generate(const Curve& curve, std::size_t count, bool allow_weak, Options options) {
  options.allow_weak = allow_weak;
  detail::require_room(count, detail::bytes_to_generate(curve.field_size()));
  std::vector<PrivateKey> keys;
  in_slices({curve, options}, count, [&](std::size_t /*first*/, std::size_t size) {
    std::ranges::move(PrivateKey::generate(curve, size, options), std::back_inserter(keys));
  });
  return keys;
}

PrivateKey read_private_key(nb::handle file, nb::handle password) {
  if (password.is_none()) return from_buffer(file, [](ByteView bytes) { return PrivateKey::read(bytes); });
  const Buffer secret(password);
  return from_buffer(file, [&](ByteView bytes) { return PrivateKey::read(bytes, secret.view()); });
}

SignatureOptions signature_options(int hash, bool raw, bool low_s, int scheme, bool allow_weak, int rules) {
  return {static_cast<Hash>(hash),
          raw ? SignatureFormat::raw : SignatureFormat::der,
          low_s,
          static_cast<SignatureScheme>(scheme),
          allow_weak,
          static_cast<ed25519::Rules>(rules)};
}

std::string explain(const PublicKey& key, nb::handle given, bool prehashed, nb::handle signature,
                    const SignatureOptions& how) {
  const Buffer message(given);
  const std::string cause = from_buffer(signature, [&](ByteView bytes) {
    return (prehashed ? detail::explain_digest_mismatch : explain_mismatch)(key, message.view(), bytes, how);
  });
  return support::with_options_spelled(cause, support::as_python_keyword);
}

/// There is one key, or one for each peer.
Rows derive_batch(const std::vector<const PrivateKey*>& keys, nb::handle items, bool padded, bool cofactor,
                  bool require_uncompressed, Options options) {
  const Strings peers(items);
  if (keys.size() != 1 && keys.size() != peers.size())
    throw std::invalid_argument("each peer needs one key, unless a single key serves them all");
  const Curve& curve = keys.at(0)->curve();
  options.require_uncompressed = require_uncompressed;
  Rows secrets(peers.size(), curve.field_size());
  in_slices({curve, options}, peers.size(), [&](std::size_t first, std::size_t size) {
    std::vector<ByteView> points = peers.slice(first, size);
    if (padded) unpad_infinities(points);
    if (keys.size() == 1) return secrets.write(first, derive(*keys[0], points, mode_of(cofactor), options));
    require_same_curve(curve, keys[first]->curve());
    secrets.write(first, derive(copies_of(keys, first, size), points, mode_of(cofactor), options));
  });
  return secrets;
}

nb::list sign_all(const PrivateKey& key, nb::handle items, const SignatureOptions& how,
                  const Options& options) {
  return signed_list({key.curve(), options}, items, [&](ByteStrings messages, std::size_t /*first*/) {
    return sign_batch(key, messages, how, options);
  });
}

/// There is one key, or one for each message. The caller's list keeps them alive.
Array verify_all(const std::vector<const PublicKey*>& keys, nb::handle message_items,
                 nb::handle signature_items, const SignatureOptions& how, const Options& options) {
  const Strings messages(message_items);
  const Strings signatures(signature_items);
  if (signatures.size() != messages.size() || (keys.size() != 1 && keys.size() != messages.size()))
    throw std::invalid_argument(
        "each message needs one signature, and one key unless a single key serves them all");
  Bytes verdicts(messages.size());
  if (keys.empty()) return array_of(verdicts);
  messages.in_slices({keys[0]->curve(), options}, [&](std::size_t first, std::size_t size) {
    std::vector<SignedMessage> some;
    for (std::size_t i = first; i < first + size; ++i)
      some.push_back({*keys[keys.size() == 1 ? 0 : i], messages[i], signatures[i]});
    if (size != 0) require_same_curve(keys[0]->curve(), some[0].key.curve());
    const std::vector<bool> valid = verify(some, how, options);
    std::copy(valid.begin(), valid.end(), verdicts.data() + first);
  });
  return array_of(std::move(verdicts));
}

void add_public_key(nb::module_& module) {
  nb::class_<PublicKey>(module, "PublicKey")
      .def_static("of",
                  [](const Curve& curve, nb::handle point) {
                    return from_buffer(point, [&](ByteView bytes) { return PublicKey(curve, bytes); });
                  })
      .def_static("read", [](nb::handle file) { return from_buffer(file, PublicKey::read); })
      .def("curve", [](const PublicKey& key) { return key.curve(); })
      .def("point", [](const PublicKey& key) { return bytes_of(key.point()); })
      .def("scheme",
           [](const PublicKey& key) {
             return static_cast<int>(key.scheme().value_or(SignatureScheme::automatic));
           })
      .def("takes_digests",
           [](const PublicKey& key, const SignatureOptions& how) {
             return scheme_for(key.curve(), how) == SignatureScheme::ecdsa;
           })
      .def("to_pem", [](const PublicKey& key) { return bytes_of(as_bytes(key.to_pem())); })
      .def("verify_digest",
           [](const PublicKey& key, nb::handle message_digest, nb::handle signature,
              const SignatureOptions& how) {
             const Buffer digest(message_digest);
             return from_buffer(
                 signature, [&](ByteView bytes) { return verify_digest(key, digest.view(), bytes, how); });
           })
      .def("explain_mismatch", explain)
      .def("encrypt", [](const PublicKey& key, nb::handle plaintext, int scheme, const Options& options) {
        return streamed(plaintext, [&](const Source& from, const Sink& to) {
          encrypt(key, from, to, static_cast<Scheme>(scheme), options);
        });
      });
  module.def("verify_batch", verify_all);
}

void add_private_key(nb::module_& module) {
  nb::class_<PrivateKey>(module, "PrivateKey")
      .def_static("of",
                  [](const Curve& curve, nb::handle scalar) {
                    return from_buffer(scalar, [&](ByteView bytes) { return PrivateKey(curve, bytes); });
                  })
      .def_static("generate", generate)
      .def_static("read", read_private_key, nb::arg(), nb::arg().none())
      .def("public_key", [](const PrivateKey& key) { return key.public_key(); })
      .def("scalar",
           [](const PrivateKey& key) { return array_of({key.scalar().begin(), key.scalar().end()}); })
      .def("to_pem", [](const PrivateKey& key) { return bytes_of(key.to_pem()); })
      .def("to_locked_pem",
           [](const PrivateKey& key, nb::handle password) {
             return bytes_of(from_buffer(password, [&](ByteView bytes) { return key.to_pem(bytes); }));
           })
      .def("derive",
           [](const PrivateKey& key, const PublicKey& peer, bool cofactor) {
             return bytes_of(unlocked([&] { return derive(key, peer, mode_of(cofactor)); }));
           })

      .def("sign_digest",
           [](const PrivateKey& key, nb::handle digest, const SignatureOptions& how) {
             return bytes_of(
                 from_buffer(digest, [&](ByteView bytes) { return sign_digest(key, bytes, how); }));
           })
      .def("sign_batch", sign_all)
      .def("decrypt", [](const PrivateKey& key, nb::handle ciphertext, int scheme, const Options& options) {
        return streamed(ciphertext, [&](const Source& from, const Sink& to) {
          decrypt(key, from, to, static_cast<Scheme>(scheme), options);
        });
      });
}

}  // namespace

void add_keys(nb::module_& module) {
  const nb::class_<SignatureOptions> opaque(module, "SignatureOptions");
  module.def("signature_options", signature_options);
  add_public_key(module);
  add_private_key(module);
  module.def("derive_batch", derive_batch);
  module.def("digest", [](nb::handle message, int hash) {
    return streamed(message,
                    [&](const Source& from, const Sink& to) { to(digest(static_cast<Hash>(hash), from)); });
  });
}

}  // namespace parcurve::python
