#pragma once

#include <valgrind/memcheck.h>

#include "parcurve/curve.hpp"

namespace parcurve::test {

inline Bytes secret(std::size_t size) {
  Bytes bytes(size, 0x5a);
  VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), size);
  return bytes;
}

/// Guards against a check that passes because the taint never reached the answer.
inline void require_tainted(const std::uint8_t* byte) {
  std::uint8_t undefined_bits = 0;
  VALGRIND_GET_VBITS(byte, &undefined_bits, 1);
  if (undefined_bits == 0) throw std::logic_error("an answer does not depend on its secret");
}

void check_products(Backend backend);
/// The products of the gpu back end.
void check_kernels();
void check_protocols(Backend backend);
/// It needs the random bytes to be tainted.
void check_batches(Backend backend);
void check_hex();
void check_ifma_model();

}  // namespace parcurve::test
