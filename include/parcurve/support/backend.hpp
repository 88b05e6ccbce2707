#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace parcurve {

/// Which instructions the arithmetic may use. Every back end gives the same answers.
enum class Backend {
  automatic,  ///< The best that this CPU has.
  portable,   ///< Only the architecture's baseline.
  avx2,       ///< AVX2, MULX and carry-less multiplication.
  avx512,     ///< Those, and AVX-512 IFMA for batches over GF(p).
};

inline std::string_view name_of(Backend backend) {
  if (backend == Backend::automatic) return "automatic";
  return backend == Backend::portable ? "portable" : backend == Backend::avx2 ? "avx2" : "avx512";
}

inline bool is_available(Backend backend) {
  if (backend == Backend::automatic || backend == Backend::portable) return true;
#ifdef __x86_64__
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("pclmul") &&
         (backend == Backend::avx2 ||
          (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512ifma")));
#else
  return false;
#endif
}

/// The back end that will run. Throws std::invalid_argument if this CPU lacks the one asked for.
inline Backend resolve(Backend backend) {
  if (backend == Backend::automatic) {
    return is_available(Backend::avx512) ? Backend::avx512
           : is_available(Backend::avx2) ? Backend::avx2
                                         : Backend::portable;
  }
  if (!is_available(backend))
    throw std::invalid_argument("this CPU cannot run the " + std::string(name_of(backend)) + " back end");
  return backend;
}

}  // namespace parcurve
