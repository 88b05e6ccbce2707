// The templates that the library also uses, built with flags that make them branch on secrets. It is linked
// before the library and never called, so the check fails only if the linker gives these copies to the
// library.
#include "parcurve/parts.hpp"

namespace parcurve::test {

template <class F>
void instantiate(const mpz_class& p) {
  const Group<F, WeierstrassForm, Jacobian> projective(F(p), {1, 1});
  window(projective, Scalar(1), projective.infinity());
  const Group<F, WeierstrassForm, Affine> members(F(p), {1, 1});
  const BatchGroup<F, WeierstrassForm> batch(members, 1);
  window(batch, Scalar(1), typename BatchGroup<F, WeierstrassForm>::Point({members.infinity()}));
}

template void instantiate<LaneField<256>>(const mpz_class&);
template void instantiate<FixedField<256>>(const mpz_class&);

}  // namespace parcurve::test
