#include "cli/options/job_terms.hpp"

#include "parcurve/curve/parameters.hpp"

namespace parcurve::cli {

std::string job_terms(const std::string& command, const Curve& curve, const PrivateKey* key,
                      const std::string& options) {
  const CurveParameters& c = curve.parameters();
  std::string constants = c.rfc7748 || c.rfc9496 ? c.name : c.form;
  for (const mpz_class& n : {c.modulus, c.a, c.b, c.gx, c.gy, c.order, c.cofactor, c.edwards_scale})
    constants += ',' + n.get_str(16);
  return "command: " + command + "\ncurve: " + constants +
         "\nkey: " + (key != nullptr ? to_hex(key->public_key().point()) : "") +
         "\noptions: " + to_hex(as_bytes(options)) + '\n';
}

}  // namespace parcurve::cli
