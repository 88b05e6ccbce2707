#pragma once

#include "parts.hpp"

namespace parcurve::bench {

/// Counts the point operations of an algorithm, on one thread, and computes nothing.
class TallyingGroup final : public AnyGroup {
  using Word = research::Word;

 public:
  TallyingGroup() : AnyGroup(0) {}

  benchmark::UserCounters counters() const {
    return {{"doublings", doublings_}, {"triplings", triplings_}, {"additions", additions_}};
  }

  Point twice(const Point& p) const override { return ++doublings_, p; }
  Point triple(const Point& p) const override { return ++triplings_, p; }
  Point add(const Point& p, const Point& /*q*/, Inputs /*inputs*/) const override { return ++additions_, p; }
  Point add_vartime(const Point& p, const Point& /*q*/) const override { return ++additions_, p; }
  Point add_vartime(const Point& p, const Affine& /*q*/) const override { return ++additions_, p; }

  Affine load(std::span<const Word> /*x*/, std::span<const Word> /*y*/) const override { return {}; }
  Word store(const Point& /*p*/, std::span<Word> /*x*/, std::span<Word> /*y*/) const override { return 0; }
  std::size_t team_size() const override { return 1; }
  Point infinity() const override { return {}; }
  Point from_affine(const Affine& /*p*/) const override { return {}; }
  Point negate(const Point& p) const override { return p; }
  Affine negate(const Affine& p) const override { return p; }
  Point scan(std::span<const Point> /*points*/, research::TableDigit /*digit*/) const override { return {}; }

 private:
  mutable double doublings_ = 0;
  mutable double triplings_ = 0;
  mutable double additions_ = 0;
};

}  // namespace parcurve::bench
