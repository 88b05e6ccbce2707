#include "curves/libcrypto_curves.hpp"

#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/objects.h>

#include "engine/pipeline/curve_state.hpp"
#include "parcurve/curve/binary.hpp"
#include "parcurve/curve/weierstrass.hpp"
#include "parcurve/support/numbers.hpp"
#include "parcurve/support/text.hpp"
#include "support/owned.hpp"

namespace parcurve::detail {
namespace {

mpz_class integer_of(const BIGNUM* n) {
  Bytes bytes(static_cast<std::size_t>(BN_num_bytes(n)));
  BN_bn2bin(n, bytes.data());
  return integer_of_bytes(bytes);
}

std::optional<Curve> curve_with_id(int id) {
  const Owned<EC_GROUP> group(EC_GROUP_new_by_curve_name(id), EC_GROUP_free);
  ERR_clear_error();
  if (!group) return std::nullopt;
  const std::string name = OBJ_nid2sn(id);
  std::array<char, 128> oid{};
  if (OBJ_obj2txt(oid.data(), oid.size(), OBJ_nid2obj(id), 1) <= 0) {
    throw std::invalid_argument(name +
                                " is not supported: it has no OID for its keys, and its field of composite "
                                "degree makes it weak");
  }
  const auto number = [] { return Owned<BIGNUM>(BN_new(), BN_free); };
  const std::array n{number(), number(), number(), number(), number()};
  if (EC_GROUP_get_curve(group.get(), n[0].get(), n[1].get(), n[2].get(), nullptr) != 1 ||
      EC_POINT_get_affine_coordinates(group.get(), EC_GROUP_get0_generator(group.get()), n[3].get(),
                                      n[4].get(), nullptr) != 1)
    throw std::runtime_error("libcrypto cannot give the constants of " + name);
  const bool prime = EC_GROUP_get_field_type(group.get()) == NID_X9_62_prime_field;
  return CurveAccess::make({.name = name,
                            .oid = oid.data(),
                            .form = std::string(prime ? WeierstrassForm::name : BinaryForm::name),
                            .modulus = integer_of(n[0].get()),
                            .a = integer_of(n[1].get()),
                            .b = integer_of(n[2].get()),
                            .gx = integer_of(n[3].get()),
                            .gy = integer_of(n[4].get()),
                            .order = integer_of(EC_GROUP_get0_order(group.get())),
                            .cofactor = integer_of(EC_GROUP_get0_cofactor(group.get()))});
}

}  // namespace

std::vector<std::string> libcrypto_curve_names() {
  std::vector<EC_builtin_curve> table(EC_get_builtin_curves(nullptr, 0));
  EC_get_builtin_curves(table.data(), table.size());
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const EC_builtin_curve& row : table) names.emplace_back(OBJ_nid2sn(row.nid));
  return names;
}

std::optional<Curve> libcrypto_curve_named(std::string_view name) {
  for (const std::string& known : libcrypto_curve_names()) {
    if (equal_ignoring_case(known, name)) return curve_with_id(OBJ_sn2nid(known.c_str()));
  }
  return std::nullopt;
}

std::optional<Curve> libcrypto_curve_with_oid(const std::string& oid) {
  const Owned<ASN1_OBJECT> object(OBJ_txt2obj(oid.c_str(), 1), ASN1_OBJECT_free);
  return curve_with_id(OBJ_obj2nid(object.get()));
}

}  // namespace parcurve::detail
