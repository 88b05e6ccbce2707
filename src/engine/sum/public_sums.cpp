// Plans a Walk, or the steps of single requests: which digits are added at which of the doublings that all
// the terms share.
#include "engine/sum/public_sums.hpp"

#include <bit>

namespace parcurve::detail {
namespace {

/// Measured: a wider table of the generator saves little, and leaves the cache.
constexpr std::size_t generator_width = 12;
constexpr std::size_t generator_entries = std::size_t{1} << (generator_width - 1);

/// Where the generator's scalar is cut, so that it needs no more doublings than a scalar of half the length.
std::size_t half_of_order(const CurveState& curve) {
  return divide_up(bit_length(curve.parameters.order), 2);
}

/// The odd multiples of G, and after them those of 2^half G.
PointBlock generator_table(const Chunk& chunk) {
  PointBlock table = chunk.curve.decoded_generator.repeated(0, 2 * generator_entries);
  PointBlock upper = table.repeated(0, 1);
  chunk.engine.multiply(upper, Scalar(power_of_two(half_of_order(chunk.curve))));
  table.copy(generator_entries, upper, 0);
  for (const std::size_t first : {std::size_t{0}, generator_entries}) {
    PointBlock step = table.repeated(first, 1);
    for (std::size_t known = 1; known < generator_entries; known *= 2) {
      chunk.engine.twice(step);
      PointBlock next = step.repeated(0, known);
      PointBlock before = next;
      before.copy(0, table, first, known);
      chunk.engine.add(next, before);
      table.copy(first + known, next, 0, known);
    }
  }
  return table;
}

std::size_t longest_length(const PublicScalars& k) {
  for (std::size_t j = k.words; j-- > 0;) {
    Word bits = 0;
    for (std::size_t i = 0; i < k.size(); ++i) bits |= k[i][j];
    if (bits != 0) return 64 * j + std::bit_width(bits);
  }
  return 0;
}

/// Scalars in signed digits, none of which is zero, since a Walk cannot add nothing.
///
/// Bits that are each read as 1 or -1 stand for an odd number, and any run of them is an odd digit. So these
/// are the digits of k | 1, and a sum must still lose its point once where k is even.
class OddDigits {
 public:
  OddDigits(const PublicScalars& k, std::size_t padded, std::size_t least_length)
      : length(std::max(longest_length(k), least_length)),
        is_even(padded),
        pieces_((divide_up(length, 16) + 1) * padded) {
    // The bits of (k + 2^length) / 2, rounded down, stand for k | 1.
    for (std::size_t j = 0; 16 * j < length; ++j) {
      const Word top = j == (length - 1) / 16 ? Word{1} << (length - 1) % 16 : 0;
      for (std::size_t i = 0; i < k.size(); ++i)
        pieces_[j * padded + i] = static_cast<std::uint16_t>(bits_at(k[i], 16 * j + 1, 16) | top);
    }
    for (std::size_t i = 0; i < k.size(); ++i) is_even[i] = ~k[i][0] & 1;
  }

  /// The digits that cover `width` bits from `position`: use(i, index, negative) for each request, where the
  /// index is that of the digit's size among 1, 3, 5 and so on.
  template <class Use>
  void read(std::size_t position, std::size_t width, const Use& use) const {
    const std::size_t count = is_even.size();
    const std::uint16_t* const low = &pieces_[position / 16 * count];
    const std::uint16_t* const high = low + count;
    const unsigned shift = position % 16;
    const auto top = static_cast<std::uint16_t>(1U << (width - 1));
    for (std::size_t i = 0; i < count; ++i) {
      const auto bits = static_cast<std::uint16_t>((low[i] | std::uint32_t{high[i]} << 16) >> shift);
      const bool negative = (bits & top) == 0;
      use(i, static_cast<std::uint16_t>((negative ? ~bits : bits) & (top - 1)), negative);
    }
  }

  const std::size_t length;
  std::vector<std::uint8_t> is_even;

 private:
  /// Sixteen bits of every request, then the next sixteen, so that a row of digits is one simple loop.
  std::vector<std::uint16_t> pieces_;
};

/// A scalar's bits from `begin` to `end`, times the point of one table.
struct Run {
  std::shared_ptr<const OddDigits> digits;
  std::size_t begin, end;
  std::size_t table;
  /// Of a digit, at most. The table has 2^(width - 1) odd multiples, from `first_entry` on.
  std::size_t width;

  std::size_t first_entry = 0;
};

struct Window {
  const Run* run;
  std::size_t width;
};

/// The windows to add, by how many doublings are still to come. A doubling and one addition cost less
/// together, so a window narrows a little if that gives it a doubling of its own.
std::vector<std::vector<Window>> place_windows(std::span<const Run> runs) {
  constexpr std::size_t most_narrowing = 3;
  std::vector<std::vector<Window>> places;
  for (const Run& run : runs) {
    const std::size_t length = run.end - run.begin;
    for (std::size_t above = length; above > 0;) {
      std::size_t place = above - std::min(above, run.width);
      places.resize(std::max(places.size(), place + 1));
      // The top window stays whole, since a narrower one would cost a doubling.
      if (above != length && place != 0) {
        const auto first = places.begin() + static_cast<std::ptrdiff_t>(place);
        const auto last = first + static_cast<std::ptrdiff_t>(std::min(most_narrowing + 1, above - place));
        const auto free = std::find_if(first, last, [](const auto& windows) { return windows.empty(); });
        if (free != last) place += static_cast<std::size_t>(free - first);
      }
      places[place].push_back({&run, above - place});
      above = place;
    }
  }
  return places;
}

/// As Walk::Entries has them.
void write_digits(const Run& run, std::size_t position, std::size_t width, std::uint8_t* digits,
                  std::uint16_t* indexes) {
  if (run.table != 0) {
    return run.digits->read(position, width, [=](std::size_t i, std::uint16_t index, bool negative) {
      digits[i] = static_cast<std::uint8_t>(2 * index + negative);
    });
  }
  run.digits->read(position, width,
                   [=, first = run.first_entry](std::size_t i, std::uint16_t index, bool negative) {
                     digits[i] = negative;
                     indexes[i] = static_cast<std::uint16_t>(first + index);
                   });
}

void take_walk(Walk& walk, std::span<const Run> runs, PointBlock& sums) {
  const std::vector<std::vector<Window>> places = place_windows(runs);
  std::vector<std::uint8_t> digits(sums.padded());
  std::vector<std::uint16_t> indexes(sums.padded());
  for (std::size_t place = places.size(); place-- > 0;) {
    bool doubled = place + 1 == places.size();
    for (const auto& [run, width] : places[place]) {
      write_digits(*run, run->begin + place, width, digits.data(), indexes.data());
      const Walk::Entries entries{run->table, digits, indexes};
      std::exchange(doubled, true) ? walk.add(entries) : walk.twice_plus(entries);
    }
    if (!doubled) walk.twice();
  }
  std::ranges::fill(digits, 1);
  std::ranges::fill(indexes, 0);
  for (const Run& run : runs) {
    const std::vector<std::uint8_t>& is_even = run.digits->is_even;
    if (run.begin == 0 && std::ranges::count(is_even, 1) != 0)
      walk.add_where(is_even, {run.table, digits, indexes});
  }
  walk.finish(sums);
}

/// Makes the product's one table and run, or two under an endomorphism. The tables get the numbers from
/// `table` on.
std::vector<Run> runs_of(Walk& walk, PublicProduct& product, std::size_t table) {
  PublicScalars& k = product.scalars;
  std::vector<Run> runs;
  const auto add_run = [&] {
    const auto digits = std::make_shared<const OddDigits>(k, product.points.padded(), 2);
    runs.push_back({digits, 0, digits->length, table + runs.size(), 0});
  };
  if (const Endomorphism* endomorphism = walk.endomorphism()) {
    for (std::vector<Word>& half : endomorphism->split_public(k.values)) {
      k.values = std::move(half);
      add_run();
    }
  } else {
    add_run();
  }
  // An entry takes 6 products and a window 4, so from here on the larger table repays them.
  const std::size_t width = runs.size() * runs[0].end > 300 ? 5 : 4;
  for (Run& run : runs) run.width = width;
  walk.add_table(product.points, std::size_t{1} << (width - 1));
  return runs;
}

/// Makes each infinite or failed point 0 G. One that failed after it was validated may be of small order.
void replace_infinities(PublicProduct& product, const PointBlock& generator) {
  for (std::size_t i = 0; i < product.points.size; ++i) {
    if (product.points.tags[i] != tag_infinity) continue;
    std::ranges::fill(product.scalars[i], 0);
    std::ranges::copy(generator.x(0), product.points.x(i).begin());
    std::ranges::copy(generator.y(0), product.points.y(i).begin());
  }
}

/// glibc hands freed memory back to the system once it passes twice the largest block that has been freed. A
/// walk frees several blocks of about a megabyte, and to fault those in again for each chunk would take an
/// eighth of its time. So this frees a larger one, which is never touched.
void keep_freed_memory() { ::operator delete(opaque_pointer(::operator new(std::size_t{4} << 20))); }

void sum_by_walk(Walk& walk, const Chunk& chunk, const PublicScalars& a, std::span<PublicProduct> products,
                 PointBlock& sums) {
  keep_freed_memory();
  std::vector<Run> runs;
  for (PublicProduct& product : products)
    std::ranges::move(runs_of(walk, product, runs.size() + 1), std::back_inserter(runs));
  const std::size_t half = half_of_order(chunk.curve);
  const auto digits = std::make_shared<const OddDigits>(a, sums.padded(), half + 1);
  runs.push_back({digits, 0, half, 0, generator_width});
  runs.push_back({digits, half, digits->length, 0, generator_width, generator_entries});
  take_walk(walk, runs, sums);
}

using Steps = std::vector<StepSums::Step>;

/// Merges in the non-adjacent form of k, on a table of 2^(width - 1) odd multiples. Digits from place `half`
/// on use the table's second part.
void add_steps(Steps& steps, std::span<const Word> k, std::size_t table, std::size_t width,
               std::size_t half = SIZE_MAX) {
  const auto is_lower = [](const StepSums::Step& a, const StepSums::Step& b) { return a.place < b.place; };
  Steps own;
  const auto merge = [&] {
    Steps both(steps.size() + own.size());
    std::ranges::merge(steps, own, both.begin(), is_lower);
    steps = std::move(both);
    own.clear();
  };
  own.reserve(64 * k.size() / width + 1);
  std::size_t first_place = 0;
  Word carry = 0;
  for (std::size_t place = 0; place <= 64 * k.size();) {
    // Bits that equal the carry give digits of zero.
    const Word ahead = (bits_at(k, place, 32) ^ (0 - carry)) & 0xffffffff;
    place += ahead == 0 ? 32 : std::countr_zero(ahead);
    if (ahead == 0) continue;
    const Word digit = bits_at(k, place, width + 1) + carry;
    carry = digit >> width;
    if (place >= half && std::exchange(first_place, half) == 0) merge();
    const Word index =
        (digit ^ (0 - carry)) % (Word{1} << width) / 2 + (first_place != 0 ? generator_entries : 0);
    own.push_back({static_cast<std::uint16_t>(place - first_place), static_cast<std::uint8_t>(table),
                   carry != 0, static_cast<std::uint16_t>(index)});
    place += width + 1;
  }
  merge();
}

void sum_by_steps(const StepSums& engine, const Chunk& chunk, const PublicScalars& a,
                  std::span<PublicProduct> products, PointBlock& sums) {
  std::vector<PointBlock*> points;
  std::vector<const PublicScalars*> scalars;
  for (PublicProduct& product : products) {
    points.push_back(&product.points);
    scalars.push_back(&product.scalars);
  }
  std::optional<PointBlock> generators;
  if (!engine.has_generator_table(chunk.size, [&] { return generator_table(chunk); })) {
    points.push_back(&generators.emplace(chunk.curve.decoded_generator.repeated(0, chunk.size)));
    scalars.push_back(&a);
  }
  constexpr std::size_t width = std::bit_width(StepSums::entries);
  Steps steps;
  const auto plan = [&](std::size_t i) {
    steps.clear();
    if (!generators) add_steps(steps, a[i], 0, generator_width, half_of_order(chunk.curve));
    for (std::size_t j = 0; j < scalars.size(); ++j) {
      if (const Endomorphism* endomorphism = engine.endomorphism()) {
        const auto [low, high] = endomorphism->split_public((*scalars[j])[i]);
        add_steps(steps, low, 2 * j + 1, width);
        add_steps(steps, high, 2 * j + 2, width);
      } else {
        add_steps(steps, (*scalars[j])[i], 2 * j + 1, width);
      }
    }
    std::ranges::reverse(steps);
    return std::span<const StepSums::Step>(steps);
  };
  engine.sum(points, plan, sums);
}

/// For an engine that is given the scalars, and plans its own steps.
PointBlock sum_whole_products(const Chunk& chunk, const PublicScalars& a, std::span<PublicProduct> products) {
  const std::vector<Scalar> of_generator = a.as_scalars();
  std::vector<std::vector<Scalar>> scalars(products.size());
  std::vector<Engine::Product> terms;
  for (std::size_t j = 0; j < products.size(); ++j) {
    // Those that were infinite are 0 G by now.
    std::ranges::fill(products[j].points.tags, tag_uncompressed);
    terms.push_back({products[j].points, Scalars(scalars[j] = products[j].scalars.as_scalars())});
  }
  if (auto sums = chunk.engine.sums_in_one_pass_vartime(Scalars(of_generator), terms))
    return std::move(*sums);

  PointBlock sums = chunk.times_generator(Scalars(of_generator));
  for (std::size_t j = 0; j < products.size(); ++j) {
    chunk.engine.multiply(products[j].points, terms[j].scalars);
    chunk.engine.add(sums, products[j].points);
  }
  return sums;
}

}  // namespace

std::vector<Scalar> PublicScalars::as_scalars() const {
  const std::size_t width = std::max<std::size_t>(longest_length(*this), 1);
  std::vector<Scalar> scalars;
  scalars.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) scalars.push_back(ScalarAccess::from_words((*this)[i], width));
  return scalars;
}

PointBlock sum_vartime(const Chunk& chunk, const PublicScalars& a, std::span<PublicProduct> products,
                       const PointBlock* blind) {
  for (PublicProduct& product : products) replace_infinities(product, chunk.curve.decoded_generator);
  PointBlock sums(chunk.size, chunk.curve.codec->words);
  const auto table = [&] { return generator_table(chunk); };
  const bool pays = blind != nullptr && walk_pays(chunk.engine, chunk.size, products.size());
  if (const auto walk = pays ? chunk.engine.start_walk(chunk.size, *blind, table) : nullptr) {
    sum_by_walk(*walk, chunk, a, products, sums);
  } else if (const StepSums* const steps = chunk.engine.step_sums()) {
    sum_by_steps(*steps, chunk, a, products, sums);
  } else {
    sums = sum_whole_products(chunk, a, products);
  }
  for (const PublicProduct& product : products) {
    for (std::size_t i = 0; i < chunk.size; ++i) {
      if (product.points.statuses[i] != Status::ok) sums.fail(i, product.points.statuses[i]);
    }
  }
  return sums;
}

}  // namespace parcurve::detail
