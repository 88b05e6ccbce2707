#include "protocol/hashing/isogenies.hpp"

#include "curves/registry.hpp"
#include "parcurve/support/numbers.hpp"

namespace parcurve::detail {
namespace {

bool is_group_of(const CurveParameters& curve, std::string_view builtin) {
  const auto key = [](const CurveParameters& c) { return std::tie(c.form, c.modulus, c.a, c.b, c.order); };
  return key(curve) == key(builtin_curve(builtin).parameters());
}

}  // namespace

bool is_bls12_381(const CurveParameters& curve) { return is_group_of(curve, "BLS12-381"); }

std::optional<Isogeny> standard_isogeny(const CurveParameters& curve) {
  if (is_group_of(curve, "secp256k1")) {
    // The RFC's curve is y^2 = x^3 - 30 r^2 x + 253 b for a cube root r of -4b, and the kernel has -3r.
    const mpz_class a("0x3f8731abdd661adca08a5558f0f5d272e953d363cb6f0e5d405447c01a444533");
    return {{a, 253 * curve.b, {residue(-360 * curve.b * inverse_vartime(a, curve.modulus), curve.modulus)}}};
  }
  if (!is_bls12_381(curve)) return std::nullopt;
  // The curve is that of section 8.8.1. Its points of order 11 are the roots of appendix E.2's denominators.
  const auto n = [](const char* hex) { return mpz_class(hex, 16); };
  return {
      {n("144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d"),
       n("12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0"),
       {n("10ef325dd1e98bdf0d97a4c6b7f968ed7f31f2fbff088acb39d5319cfc261ea18773405f325612742f0c5d90634bcf4"),
        n("d7f2d0d03ae035321eed4c1479d13251abf0e9a96479623eb5380b575e319851fb5e5a8b43b9c1a46880f54bf2b2f7c"),
        n("105249b4cac630ce5aa18e6c1189a18c82019b4e12e491fbac012c259ca3a67f638560b8bb416af02a4724385ed0fc8e"),
        n("140d41735b10ce710727cd9356905701a2b866b803baa468948b7f423ddcc560c9a8f1cd5f8ed4297c37464fb8bfe4a7"),
        n("1665a9c648e78314490a94f654d9b1039ab85847223bfaed9aa54f0f07736d122d1ceca1ac0e9123e753fde16e97c3d"
          "7")}}};
}

}  // namespace parcurve::detail
