#pragma once

#include <unistd.h>

#include <cstddef>
#include <new>

namespace parcurve::detail {

/// Throws std::bad_alloc if so many items would not fit the machine's memory. The system may grant such a
/// request piece by piece, and then end the process.
inline void require_room(std::size_t count, std::size_t bytes_each) {
  // Asking the system takes a twentieth as long as making one key.
  if (count <= 1024) return;
  const auto memory =
      static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (count > memory / bytes_each) throw std::bad_alloc();
}

/// What making a random scalar or a key takes at its peak, with the copies.
inline std::size_t bytes_to_draw(std::size_t scalar_size) { return 3 * scalar_size; }
inline std::size_t bytes_to_generate(std::size_t field_size) { return 6 * field_size + 128; }

}  // namespace parcurve::detail
