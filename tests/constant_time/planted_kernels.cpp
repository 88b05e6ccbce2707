#include "constant_time/planted_kernels.hpp"

#include <immintrin.h>

namespace parcurve::test::planted {

using detail::Octet;

[[gnu::target("avx512f")]] void branch(Octet* out, const Octet* secret) {
  if (_mm512_test_epi64_mask(_mm512_load_si512(secret), _mm512_set1_epi64(1)) != 0) out[0] = out[1];
}

[[gnu::target("avx512f")]] void masked_load(Octet* out, const Octet* secret) {
  const __mmask8 odd = _mm512_test_epi64_mask(_mm512_load_si512(secret), _mm512_set1_epi64(1));
  _mm512_store_si512(out, _mm512_maskz_load_epi64(odd, out + 1));
}

[[gnu::target("avx512f")]] void gather(Octet* out, const Octet* secret) {
  const __m512i index = _mm512_load_si512(secret) & 7;
  _mm512_store_si512(out, _mm512_mask_i64gather_epi64(index, 0xff, index, out + 1, 8));
}

void scalar_address(Octet* out, const Octet* secret) { out[0] = out[1 + (secret->lane[0] & 1)]; }

}  // namespace parcurve::test::planted
