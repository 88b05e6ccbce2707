// Small discrete logarithms, by Shanks's baby steps and giant steps. A table holds j G for j from 1 to m. It
// knows a point by a coordinate that its opposite shares, so it covers -m to m, and a giant step is 2m + 1.
#include <bit>
#include <cmath>

#include "batch/access.hpp"
#include "protocol/common/order_field.hpp"

namespace parcurve {
namespace detail {
namespace {

/// The table then takes 96 MiB.
constexpr std::uint64_t most_baby_steps = (std::uint64_t{1} << 22) - 1;

PointBatch multiples_of_generator(const Curve& curve, std::span<const std::int64_t> numbers,
                                  const Options& options) {
  return multiply_generator(ScalarBatch::of(curve, numbers, options), options);
}

class LogSearch {
 public:
  LogSearch(const Curve& curve, std::uint64_t bound, std::size_t points, const Options& options,
            const Pulse& pulse)
      : width(std::clamp<std::size_t>((std::size_t{1} << 23) / curve.field_size() / curve.field_size(), 64,
                                      8192)),
        curve_(curve),
        options_(options),
        pulse_(pulse),
        bound_(bound),
        // The steps of both kinds are then about as many.
        babies_(std::min({static_cast<std::uint64_t>(
                              std::sqrt(0.5 * static_cast<double>(bound) * static_cast<double>(points))),
                          bound / 2, most_baby_steps})),
        keys_(std::bit_ceil(2 * babies_ + 1)),
        steps_(keys_.size()) {
    const PointBatch one = canonical(multiple(1));
    walk(
        one, one, babies_,
        [&](std::size_t /*point*/, std::uint64_t step, std::optional<Word> key) {
          std::size_t place = first_place(key.value());
          while (steps_[place] != 0) place = next_place(place);
          keys_[place] = key.value();
          steps_[place] = static_cast<std::uint32_t>(step + 1);
        },
        [] { return false; });
  }

  /// There are at most `width` points. Each answer comes with Status::no_small_log, or its point's failure.
  void solve(const PointBatch& points, std::span<SmallLog> answers) const {
    const auto m = static_cast<std::int64_t>(babies_);
    const std::int64_t stride = 2 * m + 1;
    // A key is only part of a coordinate, so each hit is a guess until it is multiplied out.
    std::vector<std::int64_t> guesses;
    std::vector<PointBatch> guessed;
    std::vector<std::size_t> owners;
    const auto look_up = [&](std::size_t point, std::uint64_t step, std::optional<Word> key) {
      const auto guess = [&](std::int64_t offset) {
        const std::int64_t value = static_cast<std::int64_t>(step) * stride + m + offset;
        if (static_cast<std::uint64_t>(value) >= bound_) return;
        guesses.push_back(value);
        guessed.push_back(points[point]);
        owners.push_back(point);
      };
      if (answers[point].status != Status::no_small_log) return;
      if (!key) return guess(0);
      for (std::size_t place = first_place(*key); steps_[place] != 0; place = next_place(place)) {
        if (keys_[place] != *key) continue;
        guess(steps_[place]);
        guess(-std::int64_t{steps_[place]});
      }
    };
    const auto all_found = [&] {
      if (!guesses.empty()) {
        const std::vector<bool> right =
            equal(multiples_of_generator(curve_, guesses, options_), PointBatch::join(guessed), options_);
        for (std::size_t i = 0; i < right.size(); ++i) {
          if (right[i]) answers[owners[i]] = {Status::ok, static_cast<std::uint64_t>(guesses[i])};
        }
        guesses.clear();
        guessed.clear();
        owners.clear();
      }
      return std::ranges::count(answers, Status::no_small_log, &SmallLog::status) == 0;
    };
    walk(canonical(subtract(points, multiple(m), options_)), canonical(multiple(-stride)),
         divide_up(bound_, static_cast<std::uint64_t>(stride)), look_up, all_found);
  }

  /// How many points take a step together.
  const std::size_t width;

 private:
  PointBatch multiple(std::int64_t k) const { return multiples_of_generator(curve_, {&k, 1}, options_); }

  /// An element of ristretto255 is any of four points, whose fourth multiples agree.
  PointBatch canonical(const PointBatch& p) const {
    return curve_.has_coordinates() ? p : twice(twice(p, options_), options_);
  }

  /// Calls visit(i, k, key) for starts[i] + k step, for each k below `count`, until done(). Infinity has no
  /// key. Few starts are joined by their later steps, so that every addition is a batch.
  template <class Visit, class Done>
  void walk(const PointBatch& starts, PointBatch step, std::uint64_t count, const Visit& visit,
            const Done& done) const {
    const bool shares_y = curve_.parameters().form == "edwards";
    PointBatch now = starts;
    std::uint64_t abreast = 1;
    for (; abreast < count && 2 * now.size() <= width; abreast *= 2, step = twice(step, options_))
      now = PointBatch::join({now, add(now, step, options_)});
    for (std::uint64_t taken = 0; taken < count && !done(); taken += abreast) {
      if (pulse_) pulse_();
      if (taken != 0) now = add(now, step, options_);
      const auto [block, first, shared] = BatchAccess::points(now);
      for (std::size_t i = 0; i < now.size() && taken + i / starts.size() < count; ++i) {
        const Word key = (shares_y ? block->y(first + i) : block->x(first + i))[0];
        visit(i % starts.size(), taken + i / starts.size(),
              block->tags[first + i] != tag_infinity ? std::optional(key) : std::nullopt);
      }
    }
    done();
  }

  std::size_t first_place(Word key) const { return key & (keys_.size() - 1); }
  std::size_t next_place(std::size_t place) const { return first_place(place + 1); }

  const Curve& curve_;
  const Options& options_;
  const Pulse& pulse_;
  std::uint64_t bound_;
  std::uint64_t babies_;
  /// The table, by open addressing: a coordinate's low word and its j, or zero in an empty place.
  std::vector<Word> keys_;
  std::vector<std::uint32_t> steps_;
};

}  // namespace

std::vector<SmallLog> small_logs_vartime(const PointBatch& p, std::uint64_t bound, const Options& options,
                                         const Pulse& pulse) {
  require_y(p.curve());
  if (bound == 0 || bound > max_small_log_bound)
    throw std::invalid_argument("the bound must be from 1 to 2^48");
  if (const OrderField field(p.curve()); field.modulus() < bound) bound = field.modulus().get_ui();
  std::vector<SmallLog> answers(p.size());
  for (std::size_t i = 0; i < p.size(); ++i)
    answers[i].status = p.status(i) == Status::ok ? Status::no_small_log : p.status(i);
  const LogSearch search(p.curve(), bound, p.size(), options, pulse);
  for (std::size_t first = 0; first < p.size(); first += search.width) {
    const std::size_t size = std::min(search.width, p.size() - first);
    search.solve(p.slice(first, size), std::span(answers).subspan(first, size));
  }
  return answers;
}

}  // namespace detail

std::vector<SmallLog> small_log_vartime(const PointBatch& p, std::uint64_t bound, const Options& options) {
  return detail::small_logs_vartime(p, bound, options, {});
}

}  // namespace parcurve
