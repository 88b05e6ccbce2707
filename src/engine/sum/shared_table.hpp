#pragma once

#include "engine/sum/lane_packer.hpp"
#include "parcurve/curve/point.hpp"

namespace parcurve::detail {

/// Public affine points that every request reads at an index of its own. An entry's limbs lie side by side,
/// so reading it touches two or three cache lines, however many entries there are.
template <class F>
class SharedTable {
  using Packer = LanePacker<F>;
  static constexpr std::size_t lanes = F::lanes;

 public:
  /// The entries count through the lanes of each point in turn. The field must outlive the table.
  [[gnu::cold]] SharedTable(const F& f, std::span<const Triple<F>> points)
      : packer_(f), limbs_(points.size() * lanes * 2 * packer_.limbs()) {
    for (std::size_t i = 0; i < 2 * points.size(); ++i)
      packer_.scatter(places([&](std::size_t lane) { return i / 2 * lanes + lane; }, i % 2),
                      points[i / 2][i % 2]);
  }

  /// Sets x and y in each lane to those of entry index(lane).
  template <class Index>
  void read(const Index& index, Triple<F>& out) const {
    for (std::size_t coordinate = 0; coordinate < 2; ++coordinate)
      packer_.gather(out[coordinate], places(index, coordinate));
  }

  /// Starts to fetch an entry that will be read soon. Left to itself, GCC drops the call as having no effect.
  [[gnu::always_inline]] void prefetch(std::size_t index) const {
    const std::size_t size = 2 * packer_.limbs();
    __builtin_prefetch(&limbs_[index * size]);
    __builtin_prefetch(&limbs_[index * size + size - 1]);
  }

 private:
  template <class Index>
  typename Packer::Places places(const Index& index, std::size_t coordinate) const {
    typename Packer::Places each;
    for (std::size_t lane = 0; lane < lanes; ++lane)
      each[lane] = &limbs_[(2 * index(lane) + coordinate) * packer_.limbs()];
    return each;
  }

  Packer packer_;
  /// Only the constructor writes here, but a packer's places are not const.
  mutable std::vector<typename Packer::Limb> limbs_;
};

}  // namespace parcurve::detail
