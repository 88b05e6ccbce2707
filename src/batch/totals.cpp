// Sums of points and of scalars, whole or by group.
#include <numeric>

#include "batch/access.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "support/room.hpp"

namespace parcurve {
namespace detail {
namespace {

/// In a list of places: a term that adds nothing.
constexpr std::size_t no_term = SIZE_MAX;

/// Additions that do not depend on each other, and so make a batch.
struct Additions {
  /// Whether the terms are items of the input. Otherwise they are slots, as the sums always are.
  bool of_items;
  std::vector<std::size_t> left{}, right{}, sums{};
};

/// Sums in rounds, each of which adds the second half of every group to its first. The first round reads the
/// items and fills *slots*, and the others work in those. Only the groups and the statuses, which are public,
/// shape it.
class Rounds {
 public:
  template <class Batch>
  Rounds(const Batch& batch, const Groups* groups) : field_size_(batch.curve().field_size()) {
    const std::size_t count = groups != nullptr ? groups->count : 1;
    if (groups != nullptr && groups->numbers.size() != batch.size())
      throw std::invalid_argument("each item needs one group number");
    // A group takes a slot, a total and a few counters.
    require_room(count, 4 * field_size_ + 64);
    const auto group_of = [&](std::size_t i) { return groups != nullptr ? groups->numbers[i] : 0; };
    statuses.resize(count);
    starts_.resize(count + 1);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (group_of(i) >= count) throw std::out_of_range("a group number is not below the count of groups");
      if (statuses[group_of(i)] == Status::ok) statuses[group_of(i)] = batch.status(i);
      ++starts_[group_of(i)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(batch.size());
    for (std::size_t i = batch.size(); i-- > 0;) items_[--starts_[group_of(i)]] = i;
  }

  std::size_t slots() const { return slot_of(statuses.size()); }
  /// A group's first slot, where its total ends up. No round touches that of an empty or failed group.
  std::size_t slot_of(std::size_t group) const { return group + starts_[group] / 2; }

  void run(const std::function<void(const Additions&)>& add, const Pulse& pulse) const {
    // Enough for many threads, and few enough to be interrupted.
    const std::size_t most = std::max<std::size_t>((std::size_t{1} << 27) / (field_size_ * field_size_), 512);
    Additions next{.of_items = true};
    const auto flush = [&] {
      if (!next.sums.empty()) add(next);
      for (auto* places : {&next.left, &next.right, &next.sums}) places->clear();
      if (pulse) pulse();
    };
    // Each open group, with the terms that it has left.
    std::vector<std::pair<std::size_t, std::size_t>> open;
    for (std::size_t group = 0; group < statuses.size(); ++group) {
      const std::size_t terms = starts_[group + 1] - starts_[group];
      if (terms != 0 && statuses[group] == Status::ok) open.emplace_back(group, terms);
    }
    for (; !open.empty(); next.of_items = false) {
      for (auto& [group, terms] : open) {
        const std::size_t half = divide_up(terms, 2);
        const auto term = [&, group = group](std::size_t i) {
          return next.of_items ? items_[starts_[group] + i] : slot_of(group) + i;
        };
        for (std::size_t i = 0; i < (next.of_items ? half : terms - half); ++i) {
          next.left.push_back(term(i));
          next.right.push_back(half + i < terms ? term(half + i) : no_term);
          next.sums.push_back(slot_of(group) + i);
          if (next.sums.size() == most) flush();
        }
        terms = half;
      }
      flush();
      std::erase_if(open, [](const auto& group) { return group.second == 1; });
    }
  }

  /// Each group's first failure.
  std::vector<Status> statuses;

 private:
  std::size_t field_size_;
  /// The items in the order of their groups, and where each group starts there.
  std::vector<std::size_t> items_, starts_;
};

/// Calls copy(i, places[i], count) for each run of neighbouring places, and leaves out no_term.
template <class Copy>
void for_each_run(std::span<const std::size_t> places, const Copy& copy) {
  for (std::size_t first = 0, end = 1; first < places.size(); first = end++) {
    if (places[first] == no_term) continue;
    while (end < places.size() && places[end] == places[end - 1] + 1) ++end;
    copy(first, places[first], end - first);
  }
}

/// The chunk's share of the places.
PointBlock gathered(const Chunk& chunk, const DecodedPoints& from, std::span<const std::size_t> all) {
  const auto places = all.subspan(chunk.first, chunk.size);
  PointBlock block(chunk.size, from.block->words);
  for_each_run(places, [&](std::size_t i, std::size_t place, std::size_t count) {
    block.copy(i, *from.block, from.first + place, count);
  });
  for (std::size_t i = 0; i < block.padded(); ++i) {
    if (i < block.size && places[i] != no_term) continue;
    block.copy(i, chunk.curve.decoded_generator, 0);
    block.tags[i] = tag_infinity;
  }
  return block;
}

}  // namespace

PointBatch totals(const PointBatch& p, const Groups* groups, const Options& options, const Pulse& pulse) {
  require_y(p.curve());
  const Target target(p.curve(), options);
  const Rounds rounds(p, groups);
  PointBlock slots(rounds.slots(), target.curve.codec->words);
  const auto add_all = [&](const Additions& next) {
    const DecodedPoints terms = next.of_items ? BatchAccess::points(p) : DecodedPoints{&slots};
    run_chunks(target, {.size = next.sums.size(), .per_product = light_work}, [&](Chunk& chunk) {
      PointBlock sums = gathered(chunk, terms, next.left);
      PointBlock others = gathered(chunk, terms, next.right);
      next.of_items ? chunk.engine.add_into_subtotals(sums, others)
                    : chunk.engine.add_subtotals(sums, others);
      for_each_run(
          std::span(next.sums).subspan(chunk.first, chunk.size),
          [&](std::size_t i, std::size_t slot, std::size_t count) { slots.copy(slot, sums, i, count); });
    });
  };
  rounds.run(add_all, pulse);
  const auto finish = [&](Chunk& chunk) {
    PointBlock& block = chunk.points.emplace_back(chunk.size, slots.words);
    for (std::size_t i = 0; i < chunk.size; ++i) block.copy(i, slots, rounds.slot_of(chunk.first + i));
    chunk.engine.finish_subtotals(block);
    block.fail_each(std::span(rounds.statuses).subspan(chunk.first));
  };
  return BatchAccess::make(
      p.curve(),
      run_to_points(target, {.size = rounds.statuses.size(), .compute = finish, .per_product = light_work}));
}

ScalarBatch totals(const ScalarBatch& a, const Groups* groups, const Options& options, const Pulse& pulse) {
  // An empty batch must meet the checks of an addition too.
  add(a.slice(0, 0), a.slice(0, 0), options);
  const std::size_t size = a.curve().scalar_size();
  const Rounds rounds(a, groups);
  ScalarRecords slots(rounds.slots(), size);
  const auto add_all = [&](const Additions& next) {
    const ByteView terms = next.of_items ? BatchAccess::bytes(a) : slots.bytes;
    const auto batch_of = [&](std::span<const std::size_t> places) {
      ScalarRecords records(places.size(), size);
      for_each_run(places, [&](std::size_t i, std::size_t place, std::size_t count) {
        std::copy_n(&terms[place * size], count * size, &records.bytes[i * size]);
      });
      return BatchAccess::make(a.curve(), std::move(records));
    };
    const ScalarBatch sums = add(batch_of(next.left), batch_of(next.right), options);
    for_each_run(next.sums, [&](std::size_t i, std::size_t slot, std::size_t count) {
      std::copy_n(&BatchAccess::bytes(sums)[i * size], count * size, &slots.bytes[slot * size]);
    });
  };
  ScalarRecords all(rounds.statuses.size(), size);
  all.statuses = rounds.statuses;
  wiping_stack([&] {
    rounds.run(add_all, pulse);
    for (std::size_t i = 0; i < all.statuses.size(); ++i)
      std::ranges::copy(slots.at(rounds.slot_of(i)), all.at(i).begin());
  });
  return BatchAccess::make(a.curve(), std::move(all));
}

}  // namespace detail

ScalarBatch sum(const ScalarBatch& a, const Options& options) {
  return detail::totals(a, nullptr, options, {});
}
ScalarBatch sum(const ScalarBatch& a, const Groups& groups, const Options& options) {
  return detail::totals(a, &groups, options, {});
}
PointBatch sum(const PointBatch& p, const Options& options) {
  return detail::totals(p, nullptr, options, {});
}
PointBatch sum(const PointBatch& p, const Groups& groups, const Options& options) {
  return detail::totals(p, &groups, options, {});
}

}  // namespace parcurve
