#pragma once

#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/objects.h>

#include <memory>

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::peers {

/// OpenSSL's k P from bytes to bytes: the benchmark's peer and the tests' oracle. One thread only.
class OpensslCurve {
 public:
  static bool knows(const CurveParameters& curve) {
    return curve.codec == "rfc7748" || OpensslCurve(curve).group_ != nullptr;
  }

  explicit OpensslCurve(const CurveParameters& curve)
      : x_function_(curve.codec == "rfc7748" ? OBJ_txt2nid(curve.oid.c_str()) : 0),
        group_(curve.oid.empty() ? nullptr : EC_GROUP_new_by_curve_name(OBJ_txt2nid(curve.oid.c_str())),
               EC_GROUP_free),
        input_(group_ ? EC_POINT_new(group_.get()) : nullptr, EC_POINT_free),
        output_(group_ ? EC_POINT_new(group_.get()) : nullptr, EC_POINT_free),
        longest_(1 + 2 * detail::divide_up(curve.field_bits(), 8)) {
    BN_set_flags(scalar_.get(), BN_FLG_CONSTTIME);
  }

  /// Empty if OpenSSL refuses the point.
  Bytes multiply(ByteView scalar, ByteView point, PointFormat format = PointFormat::compressed) {
    if (x_function_ != 0) return derive(scalar, point);
    BN_bin2bn(scalar.data(), static_cast<int>(scalar.size()), scalar_.get());
    if (EC_POINT_oct2point(group_.get(), input_.get(), point.data(), point.size(), context_.get()) != 1 ||
        EC_POINT_mul(group_.get(), output_.get(), nullptr, input_.get(), scalar_.get(), context_.get()) !=
            1) {
      return {};
    }
    return encoded(format);
  }

  /// k G on OpenSSL's own tables, uncompressed.
  Bytes public_point(ByteView scalar) {
    BN_bin2bn(scalar.data(), static_cast<int>(scalar.size()), scalar_.get());
    EC_POINT_mul(group_.get(), output_.get(), scalar_.get(), nullptr, nullptr, context_.get());
    return encoded(PointFormat::uncompressed);
  }

 private:
  Bytes encoded(PointFormat format) {
    const auto form =
        format == PointFormat::compressed ? POINT_CONVERSION_COMPRESSED : POINT_CONVERSION_UNCOMPRESSED;
    Bytes product(longest_);
    product.resize(
        EC_POINT_point2oct(group_.get(), output_.get(), form, product.data(), longest_, context_.get()));
    return product;
  }

  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  /// Importing a private key also computes its public key, so that is done only when the scalar changes.
  Bytes derive(ByteView scalar, ByteView point) {
    if (!std::equal(scalar.begin(), scalar.end(), key_.begin(), key_.end())) {
      key_.assign(scalar.begin(), scalar.end());
      const Owned<EVP_PKEY> own(
          EVP_PKEY_new_raw_private_key(x_function_, nullptr, scalar.data(), scalar.size()), EVP_PKEY_free);
      exchange_.reset(EVP_PKEY_CTX_new(own.get(), nullptr));
      EVP_PKEY_derive_init(exchange_.get());
      peer_.reset(EVP_PKEY_new_raw_public_key(x_function_, nullptr, point.data(), point.size()));
      EVP_PKEY_derive_set_peer(exchange_.get(), peer_.get());
    }
    // The exchange holds this same key object, so it sees the new point.
    EVP_PKEY_set1_encoded_public_key(peer_.get(), point.data(), point.size());
    Bytes shared(point.size());
    std::size_t size = shared.size();
    return EVP_PKEY_derive(exchange_.get(), shared.data(), &size) == 1 ? shared : Bytes();
  }

  int x_function_;
  Bytes key_;
  Owned<EVP_PKEY> peer_{nullptr, EVP_PKEY_free};
  Owned<EVP_PKEY_CTX> exchange_{nullptr, EVP_PKEY_CTX_free};
  Owned<EC_GROUP> group_;
  Owned<EC_POINT> input_;
  Owned<EC_POINT> output_;
  Owned<BIGNUM> scalar_{BN_new(), BN_free};
  Owned<BN_CTX> context_{BN_CTX_new(), BN_CTX_free};
  std::size_t longest_;
};

}  // namespace parcurve::peers
