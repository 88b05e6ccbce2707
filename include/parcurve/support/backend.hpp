#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace parcurve {

/// Which instructions the arithmetic may use. Every back end gives the same answers.
enum class Backend {
  automatic,  ///< The best that this CPU has.
  portable,   ///< Only the architecture's baseline.
  avx2,       ///< AVX2, MULX and carry-less multiplication.
  avx512,     ///< Those, and for batches AVX-512 with IFMA and 512-bit carry-less multiplication.
  gpu,        ///< A device of CUDA or OpenCL, for the compiled library's batches over GF(p). Never automatic.
};

namespace detail {

struct BackendRow {
  Backend backend;
  std::string_view name;
  /// The requests that its engines for batches work on at once.
  std::size_t lanes;
  /// It needs all that this one needs, and leaves to it whatever it has no code for.
  Backend extends;
  bool (*machine_has_it)();
  /// Measured. Fewer requests than this, on P-256, are faster one by one than in its lanes.
  std::size_t lanes_from = 7;
  /// Times the usual chunk. The faster its products, the more of them should share an inversion.
  std::size_t chunk_factor = 1;
  /// Whether its engines must pass their self-test even when the choice was automatic.
  bool always_self_tested = false;
};

#ifdef __x86_64__
#define PARCURVE_X86(feature) (__builtin_cpu_init(), __builtin_cpu_supports(feature) != 0)
#else
#define PARCURVE_X86(feature) false
#endif

/// One row for each of the CPU's back ends, from the slowest. Its code is in the folders backend/NAME.
inline constexpr std::array backends{
    BackendRow{Backend::portable, "portable", 1, Backend::portable, [] { return true; }, 1, 2},
    BackendRow{Backend::avx2, "avx2", 8, Backend::portable,
               [] { return PARCURVE_X86("avx2") && PARCURVE_X86("bmi2") && PARCURVE_X86("pclmul"); }},
    BackendRow{Backend::avx512, "avx512", 8, Backend::avx2,
               [] { return PARCURVE_X86("avx512f") && PARCURVE_X86("avx512ifma"); }, 3, 2, true},
};

#undef PARCURVE_X86

/// Throws std::invalid_argument for Backend::automatic and Backend::gpu, which have no row.
constexpr std::size_t row_number(Backend backend) {
  for (std::size_t i = 0; i < backends.size(); ++i) {
    if (backends[i].backend == backend) return i;
  }
  throw std::invalid_argument("there is no such back end");
}
constexpr const BackendRow& row_of(Backend backend) { return backends[row_number(backend)]; }

/// Gives visit(std::integral_constant<Backend, backend>), for a back end that has a row.
template <std::size_t Row = 0, class Visit>
auto visit_backend(Backend backend, const Visit& visit) {
  if constexpr (Row + 1 < backends.size()) {
    if (backend != backends[Row].backend) return visit_backend<Row + 1>(backend, visit);
  }
  return visit(std::integral_constant<Backend, backends[Row].backend>());
}

}  // namespace detail

inline std::string_view name_of(Backend backend) {
  if (backend == Backend::gpu) return "gpu";
  return backend == Backend::automatic ? "automatic" : detail::row_of(backend).name;
}

/// Whether this CPU can run it, so false for Backend::gpu: ask devices() in parcurve/devices.hpp for that.
inline bool is_available(Backend backend) {
  if (backend == Backend::automatic || backend == Backend::gpu) return backend == Backend::automatic;
  const detail::BackendRow& row = detail::row_of(backend);
  return row.machine_has_it() && (row.extends == backend || is_available(row.extends));
}

/// The back end that will run on the CPU. Throws std::invalid_argument if this CPU lacks the one asked for.
inline Backend resolve(Backend backend) {
  static const Backend best = [] {
    Backend last = Backend::portable;
    for (const detail::BackendRow& row : detail::backends) {
      if (is_available(row.backend)) last = row.backend;
    }
    return last;
  }();
  if (backend == Backend::automatic) return best;
  if (backend == Backend::gpu) {
    throw std::invalid_argument("the gpu back end runs only the library's tuned path, not a choice of parts");
  } else if (!is_available(backend)) {
    throw std::invalid_argument("this CPU cannot run the " + std::string(name_of(backend)) + " back end");
  }
  return backend;
}

}  // namespace parcurve
