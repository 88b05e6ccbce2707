#pragma once

#include "engine/model/working_curve.hpp"
#include "engine/sum/buckets.hpp"
#include "engine/sum/lane_packer.hpp"

namespace parcurve::detail {

/// The bucket method's points on one field. A record is the limbs of x and y side by side, so that fetching
/// one touches a few cache lines, where a point in lanes is spread over many.
template <class F, class Model>
class RecordPool final : public PointPool {
  using AffineBatch = BatchGroup<F, typename Model::Form>;
  using BatchPoint = typename AffineBatch::Point;
  using Projective = Group<F, typename Model::Form, typename Model::Coordinates>;
  static constexpr std::size_t lanes = F::lanes;
  using Limb = typename LanePacker<F>::Limb;
  /// The additions that share an inversion.
  static constexpr std::size_t batch_limit = 640;

 public:
  /// All three must outlive this.
  RecordPool(const WorkingCurve<F, Model>& curve, const Projective& projective, const PointBlock& block)
      : curve_(curve), projective_(projective), block_(block), total_(projective.infinity()) {
    for (std::size_t i = 0; i < block.size; ++i) infinite.push_back(block.tags[i] == tag_infinity);
  }

  void reserve(std::size_t records) override {
    infinite.resize(records);
    records_.resize((records + lanes) * 2 * limbs_);
    for (std::size_t first = 0; first < block_.size; first += batch_limit) {
      PointBlock piece(std::min(batch_limit, block_.size - first), block_.words);
      piece.copy(0, block_, first, piece.size);
      const auto points = curve_.entered(piece).members;
      // Spare lanes fill records that are still free.
      for (std::size_t i = 0; i < points.size(); ++i)
        store(points[i], [&](std::size_t lane) { return first + i * lanes + lane; });
    }
  }

  void add(std::span<const Addition> additions) override {
    const std::size_t size =
        divide_up(additions.size(), std::max<std::size_t>(divide_up(additions.size(), batch_limit), 1));
    for (std::size_t first = 0; first < additions.size(); first += size) {
      const auto some = additions.subspan(first, std::min(size, additions.size() - first));
      const AffineBatch batch(curve_.affine, divide_up(some.size(), lanes));
      // Equal and opposite terms are rare, unless the input repeats its points; then they keep coming.
      if (!met_exception_) {
        add_some(batch, some, Inputs::ordinary);
        met_exception_ = FusedSteps<AffineBatch>::was_spoilt_vartime(batch, sums_);
      }
      if (met_exception_) add_some(batch, some, Inputs::any);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const auto record = [&](std::size_t lane) { return addition_at(some, i * lanes + lane).sum; };
        store(sums_.members[i], record);
        const ChoiceOf<F> at_infinity =
            met_exception_ ? curve_.affine.is_infinity(sums_.members[i]) : ChoiceOf<F>();
        for (std::size_t lane = 0; lane < lanes; ++lane) infinite[record(lane)] = at_infinity.mask(lane) != 0;
      }
    }
    met_exception_ = false;
  }

  void double_total() override { total_ = projective_.twice(total_); }
  void add_to_total(PointRef point) override {
    Triple<F> term = curve_.generator;
    load(term, [&](std::size_t /*lane*/) { return point; });
    total_ = projective_.add(total_, term);
  }

  /// Projective, in every lane.
  const Triple<F>& total() const { return total_; }

 private:
  /// Spare lanes repeat the last.
  static const Addition& addition_at(std::span<const Addition> some, std::size_t i) {
    return some[std::min(i, some.size() - 1)];
  }

  void add_some(const AffineBatch& batch, std::span<const Addition> some, Inputs inputs) {
    for (BatchPoint* side : {&sums_, &others_}) {
      // Only a complete addition changes a Z from 1.
      if (z_changed_) side->members.clear();
      side->members.resize(batch.size(), curve_.generator);
    }
    const auto at = [&](std::size_t i) { return addition_at(some, i); };
    for (std::size_t i = 0; i < batch.size(); ++i) {
      for (std::size_t ahead = i * lanes + 16; ahead < (i + 1) * lanes + 16; ++ahead) {
        prefetch(at(ahead).a);
        prefetch(at(ahead).b);
      }
      load(sums_.members[i], [&](std::size_t lane) { return at(i * lanes + lane).a; });
      load(others_.members[i], [&](std::size_t lane) { return at(i * lanes + lane).b; });
    }
    sums_ = batch.add(std::move(sums_), others_, inputs);
    z_changed_ = inputs == Inputs::any;
  }

  /// Left to itself, GCC drops the call as having no effect.
  [[gnu::always_inline]] void prefetch(PointRef point) const {
    const Limb* record = &records_[point / 2 * 2 * limbs_];
    __builtin_prefetch(record);
    __builtin_prefetch(record + 2 * limbs_ - 1);
  }

  /// Sets x and y in each lane to those of point(lane).
  template <class Ref>
  void load(Triple<F>& p, const Ref& point) {
    const auto record = [&](std::size_t lane) { return point(lane) / 2; };
    for (const std::size_t coordinate : {0, 1}) packer_.gather(p[coordinate], places(record, coordinate));
    PointRef signs = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) signs |= point(lane);
    if (signs % 2 != 0)
      curve_.affine.negate_if(curve_.affine.choose([&](std::size_t lane) { return point(lane) % 2; }), p);
  }

  template <class Record>
  void store(const Triple<F>& p, const Record& record) {
    for (const std::size_t coordinate : {0, 1}) packer_.scatter(places(record, coordinate), p[coordinate]);
  }

  template <class Record>
  std::array<Limb*, lanes> places(const Record& record, std::size_t coordinate) {
    std::array<Limb*, lanes> each;
    for (std::size_t lane = 0; lane < lanes; ++lane)
      each[lane] = &records_[(2 * record(lane) + coordinate) * limbs_];
    return each;
  }

  const WorkingCurve<F, Model>& curve_;
  const Projective& projective_;
  const PointBlock& block_;
  const LanePacker<F> packer_{curve_.field()};
  const std::size_t limbs_ = packer_.limbs();
  SecretVector<Limb> records_;
  BatchPoint sums_;
  BatchPoint others_;
  bool met_exception_ = false;
  bool z_changed_ = false;
  Triple<F> total_;
};

}  // namespace parcurve::detail
