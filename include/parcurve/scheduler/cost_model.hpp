#pragma once

#include <cmath>

/// The papers' cost models, as computed values. docs/formulas.md says where they differ from the printed
/// ones.
namespace parcurve::cost {

// The thesis counts in doublings, with an addition as two: r requests of m bits on u processors.

/// Tables 5.1 to 5.3: each scalar in v equal partitions with postcomputation, without the v - 1 additions
/// that merge them.
inline double partitioned(double r, double m, double u, double v) { return r * m * (v + 3) / (2 * u); }

/// Table 5.4. The thesis gives no model for its paired column; this is `partitioned` with v = u.
inline double paired(double r, double m, double u) { return partitioned(r, m, u, u); }
inline double precompute(double r, double m, double u) {
  return r / u * ((u - 1) * m / u + u * (2 * m / u + 2 * (u - 1)));
}
/// Assumes that the adder never falls behind.
inline double pipeline(double r, double m, double u) { return 2 * r / u * m; }
inline double per_request(double r, double m, double u) { return std::ceil(r / u) * 2 * m; }

/// A hardware design from Alkhatib, "High-speed and Secure Elliptic Curve Cryptosystem for Multimedia
/// Applications". Time is in multiplier cycles.
struct MultiplierDesign {
  double multipliers;
  double doubling_levels;
  double addition_levels;
  /// Whether an addition runs beside a doubling.
  bool parallel;
  /// Additions for each bit of the scalar.
  double density = 0.5;

  double cycles_per_bit() const {
    return doubling_levels +
           density * (parallel ? std::fmax(addition_levels - doubling_levels, 0) : addition_levels);
  }
  double area_time() const { return multipliers * cycles_per_bit(); }
  double area_time_squared() const { return area_time() * cycles_per_bit(); }
  /// For a whole multiplication. The paper prices the last inversion at three cycles.
  double milliseconds(double bits, double cycle_nanoseconds) const {
    return (cycles_per_bit() * bits + 3) * cycle_nanoseconds / 1e6;
  }
};

/// Amdahl's law: the time on this many threads, as a share of the time on one.
inline double amdahl_time(double serial_fraction, double threads) {
  return serial_fraction + (1 - serial_fraction) / threads;
}

}  // namespace parcurve::cost
