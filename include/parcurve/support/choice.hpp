#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace parcurve {

namespace detail {

/// Hides a value from the optimiser, which would otherwise turn a mask back into a branch.
template <class Integer>
inline Integer opaque(Integer value) {
  asm("" : "+r"(value));
  return value;
}

/// The same pointer, hidden anew each time, so that no address or load is worked out ahead of this place.
template <class T>
inline T* opaque_pointer(T* pointer) {
  asm volatile("" : "+r"(pointer));
  return pointer;
}

/// 1 if the value is not zero, else 0, without a branch.
inline std::uint32_t nonzero_bit(std::uint64_t value) {
  return static_cast<std::uint32_t>((opaque(value) | (0 - value)) >> 63);
}

/// The masked scan for values that no kernel knows: a copy of the entry that a secret index names.
/// `assign_if(is_wanted, target, source)` is given a function from an index to 1 if it names that source.
template <class Entries, class AssignIf>
auto scan_values(const Entries& entry, std::size_t count, const AssignIf& assign_if) {
  auto found = entry(0);
  for (std::size_t i = 1; i < count; ++i)
    assign_if([i](std::uint32_t index) { return nonzero_bit(index ^ i) ^ 1; }, found, entry(i));
  return found;
}

struct ChoiceMasks;

}  // namespace detail

/// A secret yes or no for each lane. It does not convert to bool, so nothing branches on it by accident.
template <std::size_t LaneCount = 1>
class Choice {
 public:
  /// No in every lane.
  Choice() = default;

  /// `bit(lane)` gives 0 or 1.
  template <class Bit>
  static Choice from_lanes(Bit bit) {
    Choice choice;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < LaneCount; ++lane) {
      choice.masks_[lane] = 0 - detail::opaque(static_cast<std::uint32_t>(bit(lane)));
    }
    return choice;
  }

  /// The same answer, 0 or 1, in every lane.
  static Choice from_bit(std::uint32_t bit) {
    return from_lanes([bit](std::size_t /*lane*/) { return bit; });
  }

  friend Choice operator~(Choice a) {
    for (auto& mask : a.masks_) mask = ~mask;
    return a;
  }
  friend Choice operator&(Choice a, const Choice& b) {
    for (std::size_t lane = 0; lane < LaneCount; ++lane) a.masks_[lane] &= b.masks_[lane];
    return a;
  }
  friend Choice operator|(const Choice& a, const Choice& b) { return ~(~a & ~b); }
  friend Choice operator^(const Choice& a, const Choice& b) { return (a & ~b) | (~a & b); }

  /// All ones for yes, zero for no.
  std::uint64_t mask(std::size_t lane = 0) const {
    return detail::opaque(static_cast<std::uint64_t>(static_cast<std::int32_t>(masks_[lane])));
  }

  /// Reveals whether some lane says yes.
  bool any_vartime() const { return masks_ != std::array<std::uint32_t, LaneCount>{}; }

 private:
  friend detail::ChoiceMasks;

  std::array<std::uint32_t, LaneCount> masks_{};
};

/// For kernels: a 32-bit mask for each lane.
struct detail::ChoiceMasks {
  template <std::size_t LaneCount>
  static const std::uint32_t* of(const Choice<LaneCount>& choice) {
    return choice.masks_.data();
  }

  /// One bit of each lane's number. The masks are hidden only once they are stored, so that they can be
  /// found side by side.
  template <std::size_t LaneCount>
  static Choice<LaneCount> at_bit(const std::array<std::uint32_t, LaneCount>& numbers, std::size_t bit) {
    Choice<LaneCount> choice;
    for (std::size_t lane = 0; lane < LaneCount; ++lane)
      choice.masks_[lane] =
          static_cast<std::uint32_t>(static_cast<std::int32_t>(numbers[lane] << (31 - bit)) >> 31);
    asm("" : "+m"(choice.masks_));
    return choice;
  }
};

}  // namespace parcurve
