#pragma once

#include "engine/multiply/block_multiplier.hpp"
#include "engine/sum/shared_table.hpp"
#include "engine/sum/walk.hpp"

namespace parcurve::detail {

/// The Walk on one field.
///
/// A request's own table is read by the constant-time scan, though the digits are public. Measured: the
/// scan's one stream through memory costs half as much as fetching each lane's entry from a place of its own.
template <class F, class Model>
class AffineWalk final : public Walk {
  using AffineBatch = BatchGroup<F, typename Model::Form>;
  using BatchPoint = typename AffineBatch::Point;
  using Table = PointTable<AffineBatch>;
  using Points = SecretVector<Triple<F>>;

 public:
  /// The first three must outlive this. The blind is on the working curve, in every lane.
  [[gnu::cold]] AffineWalk(const WorkingCurve<F, Model>& curve, const BlockMultiplier<F, Model>& products,
                           const SharedTable<F>& of_generator, std::size_t requests, const Triple<F>& blind)
      : curve_(curve),
        products_(products),
        of_generator_(of_generator),
        batch_(curve.affine, divide_up(requests, F::lanes)),
        sums_(Points(batch_.size(), blind)),
        entries_(sums_),
        blind_(blind) {
    tables_.emplace_back(batch_, 1, Inputs::ordinary);
  }

  const Endomorphism* endomorphism() const override { return products_.multiplier().endomorphism(); }

  [[gnu::cold]] void add_table(PointBlock& points, std::size_t entries) override {
    const std::size_t first = tables_.size();
    for (int i = endomorphism() != nullptr ? 2 : 1; i > 0; --i)
      tables_.emplace_back(batch_, entries, Inputs::ordinary);
    BatchPoint multiple(products_.finite_points(points));
    const BatchPoint step = batch_.twice(multiple, Inputs::ordinary);
    for (std::size_t entry = 0; entry < entries; ++entry) {
      if (entry > 0) multiple = batch_.add(std::move(multiple), step, Inputs::ordinary);
      tables_[first].store(entry, multiple);
      for (std::size_t i = 0; endomorphism() != nullptr && i < batch_.size(); ++i) {
        Triple<F> image = multiple.members[i];
        products_.multiplier().to_image(image);
        tables_.back().store_member(i, entry, image);
      }
    }
  }

  void twice() override {
    sums_ = batch_.twice(std::move(sums_), Inputs::ordinary);
    ++doublings_;
  }
  void add(const Entries& entries) override {
    ready(entries).scan(DigitRow{entries.digits}, entries_);
    sums_ = batch_.add(std::move(sums_), entries_, Inputs::ordinary);
  }
  [[gnu::cold]] void add_where(std::span<const std::uint8_t> wanted, const Entries& entries) override {
    const BatchPoint before(sums_.members);
    add(entries);
    batch_.assign_if(batch_.choose([&](std::size_t request) { return wanted[request] ^ 1; }), sums_, before);
  }
  void twice_plus(const Entries& entries) override {
    sums_ = FusedSteps<AffineBatch>::twice_plus(batch_, std::move(sums_), ready(entries), {entries.digits},
                                                entries_);
    ++doublings_;
  }

  [[gnu::cold]] void finish(PointBlock& sums) override {
    const auto& group = products_.projective();
    Points excess{group.negate(blind_)};
    for (std::size_t i = 0; i < doublings_; ++i) excess[0] = group.twice(excess[0]);
    products_.normalise(excess);
    std::ranges::fill(entries_.members, excess[0]);
    sums_ = batch_.add(std::move(sums_), entries_);
    curve_.store(sums_.members, sums);
  }

 private:
  /// Gives the table to scan. The generator's entries are first fetched into a table of one.
  const Table& ready(const Entries& entries) {
    const std::span<const std::uint16_t> indexes = entries.wide_indexes;
    Triple<F> entry;
    for (std::size_t i = 0; entries.table == 0 && i < batch_.size(); ++i) {
      constexpr std::size_t ahead = 32;
      for (std::size_t at = i * F::lanes + ahead; at < std::min((i + 1) * F::lanes + ahead, indexes.size());
           ++at)
        of_generator_.prefetch(indexes[at]);
      of_generator_.read([&](std::size_t lane) { return std::size_t{indexes[i * F::lanes + lane]}; }, entry);
      tables_[0].store_member(i, 0, entry);
    }
    return tables_[entries.table];
  }

  const WorkingCurve<F, Model>& curve_;
  const BlockMultiplier<F, Model>& products_;
  const SharedTable<F>& of_generator_;
  AffineBatch batch_;
  std::vector<Table> tables_;
  BatchPoint sums_;
  BatchPoint entries_;
  Triple<F> blind_;

  std::size_t doublings_ = 0;
};

}  // namespace parcurve::detail
