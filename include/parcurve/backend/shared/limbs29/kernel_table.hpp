#pragma once

#include "parcurve/backend/shared/limbs29/modulus.hpp"
#include "parcurve/backend/shared/operands.hpp"

/// How a lane field calls the kernels of any instruction set. The calls go through a table, on plain data, so
/// that no inline function can carry vector instructions to a CPU that lacks them.
namespace parcurve::detail {

inline constexpr std::size_t max_lane_subtrahends = 2;
/// A table that all lanes share has this many elements.
inline constexpr std::size_t picked_elements = 4;

/// In each lane, a sum of the same source numbers with that lane's own small factors.
struct LaneSum {
  static constexpr std::size_t max_weight = 100;
  struct Term {
    Quad factors;
    std::size_t source;
  };
  const Term* terms;
  std::size_t count;
  bool settle;
};

/// The operations of one instruction set for one shape. An argument is `groups` numbers of four lanes each,
/// back to back, and an output may be one of the inputs.
struct LaneKernels {
  using Product = void(Quad* out, const Operands<Quad>& in, std::size_t groups, const LaneModulus& m);
  using Linear = void(Quad* out, const Quad* a, const Quad* b, std::size_t limbs);

  Product* multiply;  ///< Ignores less_b.
  Product* multiply_difference;
  Product* square;
  Product* scale;   ///< `multiply` for a b that stands for a number below 2^28.
  Product* settle;  ///< a.
  /// One group. A source points at the lowest limb of one lane of a settled number.
  void (*combine)(Quad* out, const LaneSum& sum, const std::int64_t* const* sources, const LaneModulus& m);
  /// From here on, lane_groups groups.
  Linear* add;
  Linear* subtract;
  /// out = a in the lanes whose mask is all ones.
  void (*blend)(Quad* out, const Quad* a, const std::uint32_t* masks, std::size_t limbs);
  /// Makes a table entry: a quad for each limb, with the first group in the low halves of its slots.
  void (*pack)(Quad* entry, const Quad* a, std::size_t limbs);
  /// Reads each lane's entry by a masked scan. A digit is twice the index, plus one if a signed scan is to
  /// negate the entry.
  void (*scan)(Quad* out, const Quad* table, const std::uint8_t* digits, bool is_signed, std::size_t entries,
               std::size_t limbs);
  /// The same for a table that all lanes share, where entry 8 e + l is lane l of the e-th that was packed.
  void (*pick)(Quad* out, const Quad* table, const std::uint8_t* digits, bool is_signed, std::size_t limbs);
  /// From and to plain numbers of `words` words, lane after lane. The first leaves a number of weight 2, and
  /// the second gives a settled number's residue in [0, p).
  void (*from_words)(Quad* out, const Word* values, std::size_t words, std::size_t limbs);
  void (*to_words)(Word* values, const Quad* a, std::size_t words, const LaneModulus& m);
  /// From and to a place for each lane, which holds a settled number's limbs side by side.
  void (*gather)(Quad* out, const std::uint32_t* const* places, std::size_t limbs);
  void (*scatter)(std::uint32_t* const* places, const Quad* a, std::size_t limbs);
  /// For each group, the OR of its limbs.
  void (*any_bits)(Quad* out, const Quad* a, std::size_t limbs);
};

}  // namespace parcurve::detail
