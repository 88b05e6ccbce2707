#pragma once

#define BN_OPENSSL_DISABLE
#include <crypto_mb/ec_nistp256.h>
#include <crypto_mb/ec_nistp384.h>
#include <crypto_mb/ec_nistp521.h>
#include <crypto_mb/ec_sm2.h>
#include <crypto_mb/x25519.h>

#include <map>

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::peers {

/// k P in Intel's crypto_mb, eight requests a call, from bytes to bytes. It validates points, and gives only
/// x.
class CryptoMb {
 public:
  static constexpr std::size_t lanes = 8;
  /// The first field_size() bytes of each.
  using Products = std::array<std::array<std::uint8_t, 66>, lanes>;

  static bool knows(const Curve& curve) {
    return is_available(Backend::avx512) &&
           (curve.name() == "x25519" || CryptoMb(curve).exchange_ != nullptr);
  }

  explicit CryptoMb(const Curve& curve) : size_(curve.field_size()) {
    std::map<std::string, Exchange> exchanges{{"secp256r1", mbx_nistp256_ecdh_mb8},
                                              {"secp384r1", mbx_nistp384_ecdh_mb8},
                                              {"secp521r1", mbx_nistp521_ecdh_mb8},
                                              {"SM2", mbx_sm2_ecdh_mb8}};
    exchange_ = exchanges[curve.name()];
  }

  /// Points are uncompressed. Throws std::runtime_error if it refuses a request.
  Products multiply(std::span<const Request, lanes> requests) const {
    Products products{};
    std::array<int8u*, lanes> out{};
    for (std::size_t i = 0; i < lanes; ++i) out[i] = products[i].data();
    if ((exchange_ != nullptr ? on_words(out.data(), requests) : x25519(out.data(), requests)) !=
        MBX_STATUS_OK)
      throw std::runtime_error("crypto_mb refused a request");
    return products;
  }

 private:
  using Exchange = decltype(&mbx_nistp256_ecdh_mb8);

  static mbx_status x25519(int8u** out, std::span<const Request, lanes> requests) {
    std::array<const int8u*, lanes> scalars{};
    std::array<const int8u*, lanes> points{};
    for (std::size_t i = 0; i < lanes; ++i) {
      scalars[i] = requests[i].scalar.data();
      points[i] = requests[i].point.data();
    }
    return mbx_x25519_mb8(out, scalars.data(), points.data());
  }

  mbx_status on_words(int8u** out, std::span<const Request, lanes> requests) const {
    // The scalars, then x, then y.
    std::array<std::array<detail::Word, 9>, 3 * lanes> words{};
    std::array<const int64u*, 3 * lanes> in{};
    for (std::size_t i = 0; i < in.size(); ++i) {
      const Request& request = requests[i % lanes];
      const ByteView bytes =
          i < lanes ? request.scalar : request.point.subspan(1 + (i / lanes - 1) * size_, size_);
      detail::read_big_endian(bytes, words[i]);
      in[i] = reinterpret_cast<const int64u*>(words[i].data());
    }
    return exchange_(out, in.data(), &in[lanes], &in[2 * lanes], nullptr, nullptr);
  }

  std::size_t size_;
  Exchange exchange_ = nullptr;
};

}  // namespace parcurve::peers
