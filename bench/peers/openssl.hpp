#pragma once

#include <openssl/ec.h>
#include <openssl/objects.h>

#include <memory>

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::peers {

/// OpenSSL's k P from bytes to bytes: the benchmark's peer and the tests' oracle. One thread only.
class OpensslCurve {
 public:
  static bool knows(const CurveParameters& curve) { return OpensslCurve(curve).group_ != nullptr; }

  explicit OpensslCurve(const CurveParameters& curve)
      : group_(curve.oid.empty() ? nullptr : EC_GROUP_new_by_curve_name(OBJ_txt2nid(curve.oid.c_str())),
               EC_GROUP_free),
        input_(group_ ? EC_POINT_new(group_.get()) : nullptr, EC_POINT_free),
        output_(group_ ? EC_POINT_new(group_.get()) : nullptr, EC_POINT_free),
        longest_(1 + 2 * detail::divide_up(curve.field_bits(), 8)) {
    BN_set_flags(scalar_.get(), BN_FLG_CONSTTIME);
  }

  /// Empty if OpenSSL refuses the point.
  Bytes multiply(ByteView scalar, ByteView point, PointFormat format = PointFormat::compressed) {
    BN_bin2bn(scalar.data(), static_cast<int>(scalar.size()), scalar_.get());
    if (EC_POINT_oct2point(group_.get(), input_.get(), point.data(), point.size(), context_.get()) != 1 ||
        EC_POINT_mul(group_.get(), output_.get(), nullptr, input_.get(), scalar_.get(), context_.get()) !=
            1) {
      return {};
    }
    const auto form =
        format == PointFormat::compressed ? POINT_CONVERSION_COMPRESSED : POINT_CONVERSION_UNCOMPRESSED;
    Bytes product(longest_);
    product.resize(
        EC_POINT_point2oct(group_.get(), output_.get(), form, product.data(), longest_, context_.get()));
    return product;
  }

 private:
  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  Owned<EC_GROUP> group_;
  Owned<EC_POINT> input_;
  Owned<EC_POINT> output_;
  Owned<BIGNUM> scalar_{BN_new(), BN_free};
  Owned<BN_CTX> context_{BN_CTX_new(), BN_CTX_free};
  std::size_t longest_;
};

}  // namespace parcurve::peers
