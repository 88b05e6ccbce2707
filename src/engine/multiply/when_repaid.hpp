#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace parcurve::detail {

/// EngineFacts::tables_from, on a prime field.
inline constexpr std::size_t usual_tables_from = 48;
/// The generator's tables serve later calls too, so they are built after this many times fewer products.
inline constexpr std::size_t generator_head_start = 3;

/// A table that is built only once enough requests have come to have repaid that, so that a short program
/// does not wait for it. Any number of threads may use it at once.
template <class Table>
class WhenRepaid {
 public:
  /// Counts the requests, and gives null until there have been `enough`.
  template <class Build>
  const Table* after(std::size_t requests, std::size_t enough, const Build& build) const {
    if (requests_ < enough && (requests_ += requests) < enough) return nullptr;
    std::call_once(built_, [&] { table_ = build(); });
    return table_.get();
  }

  /// Only for a thread to which `after` has given the table.
  const Table* built() const { return table_.get(); }

 private:
  mutable std::atomic<std::size_t> requests_ = 0;
  mutable std::once_flag built_;
  mutable std::unique_ptr<const Table> table_;
};

}  // namespace parcurve::detail
