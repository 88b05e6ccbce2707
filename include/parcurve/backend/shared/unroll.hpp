#pragma once

// PARCURVE_LOOPED_KERNELS trades speed for build time: one looping kernel then serves every field size.
#ifdef PARCURVE_LOOPED_KERNELS
#define PARCURVE_UNROLL_FULLY
#elif defined(__clang__)
#define PARCURVE_UNROLL_FULLY _Pragma("unroll")
#else
#define PARCURVE_UNROLL_FULLY _Pragma("GCC unroll 40")
#endif
