#pragma once

#include <map>

#include "engine/pipeline/pipeline.hpp"

namespace parcurve::detail {

/// One point's tables on each engine that comes to need them. Any number of threads may use it at once.
class PreparedTables {
 public:
  /// The point is valid, and its curve must outlive this.
  explicit PreparedTables(PointBlock point) : point_(std::move(point)) {}

  const FixedTables& on(const Engine& engine) const {
    const std::lock_guard lock(guard_);
    std::unique_ptr<const FixedTables>& tables = tables_[&engine];
    if (!tables) tables = engine.prepare(point_);
    return *tables;
  }

  /// So many products, with a scalar for each or one for all.
  PointBlock multiply(const Engine& engine, const Scalars& k, std::size_t count) const {
    PointBlock products(count, point_.words);
    on(engine).multiply(products, k);
    return products;
  }

 private:
  PointBlock point_;
  mutable std::mutex guard_;
  mutable std::map<const Engine*, std::unique_ptr<const FixedTables>> tables_;
};

}  // namespace parcurve::detail
