#pragma once

#include "engine/model/forms.hpp"
#include "engine/point_block.hpp"
#include "parcurve/group/batch_group.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {

/// The *working curve* is the one that an engine computes on. It may differ from the user's: an Edwards
/// curve, say, is worked on in Weierstrass form, and the model maps between the two. This class also moves
/// points between a block's words and the field's lanes.
template <class F, class Model>
class WorkingCurve {
  static constexpr std::size_t lanes = F::lanes;

 public:
  using AffineBatch = BatchGroup<F, typename Model::Form>;
  /// Each holds one point in each lane.
  using Points = SecretVector<Triple<F>>;

  [[gnu::cold]] WorkingCurve(const F& f, const CurveParameters& curve)
      : model(f, curve),
        affine(f, model.form()),
        generator{f.from_integer(curve.gx), f.from_integer(curve.gy), f.one()},
        gx_(words_of(curve.gx, f.words())),
        gy_(words_of(curve.gy, f.words())),
        incomplete_(curve.form == EdwardsForm::name &&
                    !form_of<EdwardsForm>(curve).is_complete(curve.modulus)) {}

  const F& field() const { return affine.field(); }
  AffineBatch batch_for(const PointBlock& block) const { return {affine, divide_up(block.size, lanes)}; }

  /// The generator stands in for infinity and for a failed point, which could spoil a shared inversion.
  void write_stand_in(PointBlock& block, std::size_t i) const {
    std::copy(gx_.begin(), gx_.end(), block.x(i).begin());
    std::copy(gy_.begin(), gy_.end(), block.y(i).begin());
  }

  /// Users' points, with a Z of 1 even for infinity.
  Points load(PointBlock& block) const {
    Points points(divide_up(block.size, lanes));
    for (std::size_t i = 0; i < points.size(); ++i) {
      // Made in place, which saves copying each.
      new (&points[i]) Triple<F>{field().from_words(block.x(i * lanes, lanes)),
                                 field().from_words(block.y(i * lanes, lanes)), field().one()};
    }
    return points;
  }

  void restore_infinities(const PointBlock& block, Points& points) const {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto finite =
          affine.choose([&](std::size_t lane) { return nonzero_bit(block.tags[i * lanes + lane]); });
      assign_if(field(), ~finite, points[i][2], field().zero());
    }
  }

  /// The points on the working curve.
  typename AffineBatch::Point entered(PointBlock& block) const {
    Points points = load(block);
    model.enter(points);
    restore_infinities(block, points);
    return typename AffineBatch::Point(std::move(points));
  }

  /// From the working curve back to the block.
  void store(Points& points, PointBlock& block) const {
    model.leave(points);
    store_users(points, block);
  }
  /// From users' coordinates, with a Z of 0 for infinity.
  void store_users(Points& points, PointBlock& block) const {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto infinite = affine.is_infinity(points[i]);
      affine.assign_if(infinite, points[i], generator);
      write(points[i], infinite, block, i);
      if (!incomplete_) continue;
      const auto writable = model.contains(points[i]);
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (declassified(writable.mask(lane)) == 0) block.fail(i * lanes + lane, Status::no_coordinates);
      }
    }
  }

  /// These two load and store points that stay on the working curve.
  typename AffineBatch::Point load_subtotals(PointBlock& block) const {
    Points points = load(block);
    restore_infinities(block, points);
    return typename AffineBatch::Point(std::move(points));
  }
  PointBlock subtotals_of(const Points& points, std::size_t count) const {
    PointBlock block(count, gx_.size());
    for (std::size_t i = 0; i < points.size(); ++i) write(points[i], affine.is_infinity(points[i]), block, i);
    return block;
  }

  /// The bit that each of users' points carries when it is compressed.
  Bytes signs(Points points) const {
    model.to_sign_carriers(points);
    Bytes bits(points.size() * lanes);
    SecretVector<Word> words(lanes * field().words());
    for (std::size_t i = 0; i < points.size(); ++i) {
      field().to_words(points[i][1], words);
      for (std::size_t lane = 0; lane < lanes; ++lane)
        bits[i * lanes + lane] = words[lane * field().words()] & 1;
    }
    return bits;
  }

  Model model;
  typename AffineBatch::Members affine;
  Triple<F> generator;

 private:
  void write(const Triple<F>& p, const ChoiceOf<F>& infinite, PointBlock& block, std::size_t member) const {
    field().to_words(p[0], block.x(member * lanes, lanes));
    field().to_words(p[1], block.y(member * lanes, lanes));
    for (std::size_t lane = 0; lane < lanes; ++lane)
      block.tags[member * lanes + lane] = tag_uncompressed & ~infinite.mask(lane);
  }

  std::vector<Word> gx_;
  std::vector<Word> gy_;
  /// An Edwards curve with points that have no coordinates.
  bool incomplete_;
};

}  // namespace parcurve::detail
