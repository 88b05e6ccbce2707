// The batches of parcurve.ecdsa, parcurve.bip340 and parcurve.ed25519.
#include <nanobind/stl/optional.h>

#include "batch/access.hpp"
#include "module.hpp"
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "protocol/signatures/verifying.hpp"

namespace parcurve::python {
namespace {

using detail::FoundStrings;

/// Each slice makes a blind and shares inversions of its own, so a batch of a few thousand is best left
/// whole.
constexpr std::size_t head_start = 3;

/// Public input. An array's rows are read where they lie, and anything else is copied.
class WireItems {
 public:
  explicit WireItems(nb::handle items) {
    if (!nb::try_cast(items, array_, false)) copy_ = Strings(items);
    if (array_.is_valid() && array_.shape(1) > 1 && array_.stride(1) != 1)
      throw nb::type_error("each row's bytes must lie side by side");
  }

  std::size_t size() const { return array_.is_valid() ? array_.shape(0) : copy_.size(); }
  /// One item pairs with every slice.
  FoundStrings slice(std::size_t first, std::size_t count) const {
    if (size() == 1) return {1, detail::always(at(0))};
    return {count, [this, first](std::size_t i) { return at(first + i); }};
  }
  /// The most items from `first` on that can be hashed in a slice's time.
  std::size_t fitting(std::size_t first) const {
    if (!array_.is_valid() && size() != 1) return copy_.fitting(first);
    return size() == 0 ? 1 : 1 + Strings::bytes_in_a_slice / (1 + at(0).size());
  }

 private:
  ByteView at(std::size_t i) const {
    if (!array_.is_valid()) return copy_[i];
    return {array_.data() + static_cast<std::int64_t>(i) * array_.stride(0), array_.shape(1)};
  }

  nb::ndarray<const std::uint8_t, nb::ndim<2>, nb::device::cpu> array_;
  Strings copy_;
};

std::size_t paired_count(const WireItems& a, const WireItems& b, const WireItems& c) {
  return detail::SignedItems(a.slice(0, a.size()), b.slice(0, b.size()), c.slice(0, c.size())).size();
}

/// Gives each item's status.
template <class Verify>
Array statuses_of(Pace pace, nb::handle key_items, nb::handle message_items, nb::handle signature_items,
                  const Verify& verify) {
  const WireItems keys(key_items);
  const WireItems messages(message_items);
  const WireItems signatures(signature_items);
  Bytes statuses(paired_count(keys, messages, signatures));
  const auto work = [&](std::size_t first, std::size_t size) {
    const Verdicts found =
        verify(keys.slice(first, size), messages.slice(first, size), signatures.slice(first, size));
    for (std::size_t i = 0; i < size; ++i) statuses[first + i] = static_cast<std::uint8_t>(found.status(i));
  };
  in_slices(
      pace, statuses.size(), work, [&](std::size_t first) { return messages.fitting(first); }, head_start);
  return array_of(std::move(statuses));
}

ecdsa::Checks checks_of(bool low_s, bool raw, std::optional<int> hash) {
  return {low_s, raw ? SignatureFormat::raw : SignatureFormat::der,
          hash ? std::optional(static_cast<Hash>(*hash)) : std::nullopt};
}

PointBatch recover_all(const Curve& curve, nb::handle digest_items, nb::handle signature_items,
                       const ecdsa::Checks& how, const Options& options) {
  const WireItems digests(digest_items);
  const WireItems signatures(signature_items);
  detail::PointBlock keys(paired_count(digests, digests, signatures), detail::codec_of(curve).words);
  const auto work = [&](std::size_t first, std::size_t size) {
    keys.copy(
        first,
        detail::recover_keys(curve, digests.slice(first, size), signatures.slice(first, size), how, options),
        0, size);
  };
  in_slices(
      {curve, options}, keys.size, work, [&](std::size_t first) { return digests.fitting(first); },
      head_start);
  return detail::BatchAccess::make(curve.weierstrass(), std::move(keys));
}

nb::list sign_recoverably(const PrivateKey& key, nb::handle digests, int hash, const Options& options) {
  return signed_list({key.curve(), options}, digests, [&](ByteStrings some, std::size_t /*first*/) {
    return ecdsa::sign_recoverable(key, some, static_cast<Hash>(hash), options);
  });
}

nb::list sign_with_auxiliary(const PrivateKey& key, nb::handle messages, nb::handle given,
                             const Options& options) {
  const Strings auxiliary(given);
  const bool shared = auxiliary.size() == 1;
  if (!shared && auxiliary.size() != nb::len(messages))
    throw std::invalid_argument("each message needs its auxiliary bytes, unless one string serves them all");
  return signed_list({key.curve(), options}, messages, [&](ByteStrings some, std::size_t first) {
    return bip340::sign_with(key, some, shared ? auxiliary.slice(0, 1) : auxiliary.slice(first, some.size()),
                             options);
  });
}

}  // namespace

nb::list signed_list(Pace pace, nb::handle items,
                     const std::function<std::vector<Bytes>(ByteStrings, std::size_t first)>& sign) {
  // A copy, since a message that another thread changed between its two readings would reveal an Ed25519 key.
  const Strings messages(items);
  std::vector<Bytes> signatures;
  messages.in_slices(pace, [&](std::size_t first, std::size_t size) {
    std::ranges::move(sign(messages.slice(first, size), first), std::back_inserter(signatures));
  });
  nb::list list;
  for (const Bytes& signature : signatures) list.append(bytes_of(signature));
  return list;
}

void add_signatures(nb::module_& module) {
  const nb::class_<ecdsa::Checks> opaque(module, "Checks");
  module.def("checks", checks_of, nb::arg(), nb::arg(), nb::arg().none());
  module.def("ecdsa_verify", [](const Curve& curve, nb::handle keys, nb::handle digests,
                                nb::handle signatures, const ecdsa::Checks& how, const Options& options) {
    return statuses_of({curve, options}, keys, digests, signatures,
                       [&](const auto&... some) { return ecdsa::verify(curve, some..., how, options); });
  });
  module.def("ecdsa_recover", recover_all);
  module.def("ecdsa_sign_recoverable", sign_recoverably);
  module.def("bip340_public_key", [](const PublicKey& key) { return bytes_of(bip340::public_key(key)); });
  module.def("bip340_sign_with", sign_with_auxiliary);
  module.def("bip340_verify",
             [](nb::handle keys, nb::handle messages, nb::handle signatures, const Options& options) {
               return statuses_of({Curve::named("secp256k1"), options}, keys, messages, signatures,
                                  [&](const auto&... some) { return bip340::verify(some..., options); });
             });
  module.def("ed25519_verify", [](nb::handle keys, nb::handle messages, nb::handle signatures, int rules,
                                  const Options& options) {
    return statuses_of({Curve::named("ed25519"), options}, keys, messages, signatures,
                       [&](const auto&... some) {
                         return ed25519::verify(some..., static_cast<ed25519::Rules>(rules), options);
                       });
  });
}

}  // namespace parcurve::python
