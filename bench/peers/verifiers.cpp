#include "peers/verifiers.hpp"

#include <openssl/objects.h>

#include "parcurve/support/words.hpp"
#include "peers/library.hpp"

#ifdef PARCURVE_WITH_SODIUM
#include <sodium.h>
#endif
#ifdef PARCURVE_WITH_CRYPTO_MB
#include "peers/crypto_mb.hpp"
// It must follow the header above, which turns off its use of OpenSSL.
#include <crypto_mb/ed25519.h>
#endif

namespace parcurve::peers {
namespace {

using Verify = decltype(WireVerifier::verify);
/// Room for any of libsecp256k1's parsed forms.
using Parsed = std::array<std::uint8_t, 65>;

Verify secp256k1_ecdsa(const Library& library) {
  return [context = secp256k1_context_of(library), read_key = library.function("secp256k1_ec_pubkey_parse"),
          read = library.function("secp256k1_ecdsa_signature_parse_compact"),
          verify = library.function("secp256k1_ecdsa_verify")](const WireBatch& batch, std::size_t i) {
    Parsed key{};
    Parsed signature{};
    return read_key(context, key.data(), batch.key(i).data(), batch.key_size()) == 1 &&
           read(context, signature.data(), batch.signature(i).data()) == 1 &&
           verify(context, signature.data(), batch.message(i).data(), key.data()) == 1;
  };
}

Verify secp256k1_recovery(const Library& library) {
  return [context = secp256k1_context_of(library),
          read = library.function("secp256k1_ecdsa_recoverable_signature_parse_compact"),
          recover = library.function("secp256k1_ecdsa_recover"),
          write = library.function("secp256k1_ec_pubkey_serialize")](const WireBatch& batch, std::size_t i) {
    constexpr unsigned uncompressed = 2;
    Parsed signature{};
    Parsed key{};
    Parsed written{};
    std::size_t size = written.size();
    return read(context, signature.data(), batch.signature(i).data(), int{batch.signature(i).back()}) == 1 &&
           recover(context, key.data(), signature.data(), batch.message(i).data()) == 1 &&
           write(context, written.data(), &size, key.data(), uncompressed) == 1 &&
           std::ranges::equal(written, batch.key(i));
  };
}

Verify secp256k1_schnorr(const Library& library) {
  return [context = secp256k1_context_of(library), read = library.function("secp256k1_xonly_pubkey_parse"),
          verify = library.function("secp256k1_schnorrsig_verify")](const WireBatch& batch, std::size_t i) {
    Parsed key{};
    return read(context, key.data(), batch.key(i).data()) == 1 &&
           verify(context, batch.signature(i).data(), batch.message(i).data(), WireBatch::message_size,
                  key.data()) == 1;
  };
}

/// Its objects are made once and refilled, which is the fastest way.
Verify aws_lc_p256(const Library& library) {
  void* const key = library.function<void*>("EC_KEY_new_by_curve_name")(NID_X9_62_prime256v1);
  void* const group = library.function<void*>("EC_KEY_get0_group")(key);
  void* const point = library.function<void*>("EC_POINT_new")(group);
  void* const signature = library.function<void*>("ECDSA_SIG_new")();
  void* const r = library.function<void*>("BN_new")();
  void* const s = library.function<void*>("BN_new")();
  bench::check(library.function("ECDSA_SIG_set0")(signature, r, s) == 1);
  return [=, read_key = library.function("EC_POINT_oct2point"),
          set_key = library.function("EC_KEY_set_public_key"), read = library.function<void*>("BN_bin2bn"),
          verify = library.function("ECDSA_do_verify")](const WireBatch& batch, std::size_t i) {
    read(batch.signature(i).data(), std::size_t{32}, r);
    read(batch.signature(i).data() + 32, std::size_t{32}, s);
    return read_key(group, point, batch.key(i).data(), batch.key_size(), nullptr) == 1 &&
           set_key(key, point) == 1 &&
           verify(batch.message(i).data(), WireBatch::message_size, signature, key) == 1;
  };
}

Verify aws_lc_ed25519(const Library& library) {
  return [verify = library.function("ED25519_verify")](const WireBatch& batch, std::size_t i) {
    return verify(batch.message(i).data(), WireBatch::message_size, batch.signature(i).data(),
                  batch.key(i).data()) == 1;
  };
}

void add_dalek(std::vector<WireVerifier>& all, const std::filesystem::path& folder, const std::string& name) {
  const Library library(folder / (name + ".so"));
  all.push_back({name, [verify = library.function("dalek_verify")](const WireBatch& batch, std::size_t i) {
                   return verify(batch.key(i).data(), batch.message(i).data(), batch.signature(i).data()) ==
                          1;
                 }});
  all.push_back(
      {name + "-all-or-nothing",
       [verify = library.function("dalek_verify_batch")](const WireBatch& batch, std::size_t /*first*/) {
         return verify(batch.keys.data(), batch.messages.data(), batch.signatures.data(), batch.size()) == 1;
       },
       bench::headline_requests});
}

#ifdef PARCURVE_WITH_CRYPTO_MB
/// The same part of eight items.
template <class Pointer>
std::array<const Pointer*, CryptoMb::lanes> eight(std::size_t first, const auto& part) {
  std::array<const Pointer*, CryptoMb::lanes> each{};
  for (std::size_t i = 0; i < each.size(); ++i)
    each[i] = reinterpret_cast<const Pointer*>(part(first + i).data());
  return each;
}

bool crypto_mb_p256(const WireBatch& batch, std::size_t first) {
  std::array<std::array<std::array<detail::Word, 4>, 2>, CryptoMb::lanes> keys{};
  const auto coordinates = [&](std::size_t which) {
    return eight<int64u>(0, [&](std::size_t i) {
      detail::read_big_endian(batch.key(first + i).subspan(1 + 32 * which, 32), keys[i][which]);
      return std::span(keys[i][which]);
    });
  };
  return mbx_nistp256_ecdsa_verify_mb8(
             eight<int8u>(first, [&](std::size_t i) { return batch.signature(i); }).data(),
             eight<int8u>(first, [&](std::size_t i) { return batch.signature(i).last(32); }).data(),
             eight<int8u>(first, [&](std::size_t i) { return batch.message(i); }).data(),
             coordinates(0).data(), coordinates(1).data(), nullptr, nullptr) == MBX_STATUS_OK;
}

bool crypto_mb_ed25519(const WireBatch& batch, std::size_t first) {
  std::array<int32u, CryptoMb::lanes> sizes{};
  sizes.fill(WireBatch::message_size);
  return mbx_ed25519_verify_mb8(
             eight<ed25519_sign_component>(first, [&](std::size_t i) { return batch.signature(i); }).data(),
             eight<ed25519_sign_component>(first, [&](std::size_t i) { return batch.signature(i).last(32); })
                 .data(),
             eight<int8u>(first, [&](std::size_t i) { return batch.message(i); }).data(), sizes.data(),
             eight<ed25519_public_key>(first, [&](std::size_t i) { return batch.key(i); }).data()) ==
         MBX_STATUS_OK;
}
#endif

std::vector<WireVerifier> linked_verifiers([[maybe_unused]] const std::string& job) {
  std::vector<WireVerifier> all;
#ifdef PARCURVE_WITH_SODIUM
  const auto by_sodium = [](const WireBatch& batch, std::size_t i) {
    return crypto_sign_verify_detached(batch.signature(i).data(), batch.message(i).data(),
                                       WireBatch::message_size, batch.key(i).data()) == 0;
  };
  if (job == "ed25519" && sodium_init() >= 0) all.push_back({"libsodium", by_sodium});
#endif
#ifdef PARCURVE_WITH_CRYPTO_MB
  if (is_available(Backend::avx512) && (job == "p256" || job == "ed25519"))
    all.push_back({"crypto_mb", job == "p256" ? crypto_mb_p256 : crypto_mb_ed25519, CryptoMb::lanes});
#endif
  return all;
}

}  // namespace

std::vector<WireVerifier> verifiers_for(const std::filesystem::path& folder, const std::string& job) {
  std::vector<WireVerifier> all = linked_verifiers(job);
  if (folder.empty()) return all;
  if (job == "p256" || job == "ed25519") {
    all.push_back({"aws-lc", (job == "p256" ? aws_lc_p256 : aws_lc_ed25519)(Library(folder / "aws-lc.so"))});
  } else {
    const auto make = job == "recover"  ? secp256k1_recovery
                      : job == "bip340" ? secp256k1_schnorr
                                        : secp256k1_ecdsa;
    all.push_back({"libsecp256k1-0.8", make(Library(folder / "libsecp256k1.so"))});
  }
  if (job == "ed25519") {
    add_dalek(all, folder, "dalek");
    if (is_available(Backend::avx512)) add_dalek(all, folder, "dalek-ifma");
  }
  return all;
}

}  // namespace parcurve::peers
