#pragma once

#include "backend/avx512/lane_sum.hpp"
#include "parcurve/backend/shared/operands.hpp"

/// How IfmaField calls the kernels of the CPU or, in tests, of a model of it.
namespace parcurve::detail {

/// The operands of montgomery_ladder_step.
struct IfmaLadder {
  const Octet* x;
  /// X and Z of p, then of q.
  std::array<Octet*, 4> points;
  /// Below 2^27.
  Word a24;
};

/// The operations for one shape, on eight numbers at once. An output may be an input.
struct IfmaKernels {
  using Product = void(Octet* out, const Operands<Octet>& in, const IfmaModulus& m);
  using Linear = void(Octet* out, const Octet* a, const Octet* b, const IfmaModulus& m);

  Product* multiply;  ///< Ignores less_b.
  Product* multiply_difference;
  Product* square;
  Product* scale;  ///< `multiply` for a b that stands for a number below 2^27.
  Linear* add;
  Linear* subtract;
  void (*half)(Octet* out, const Octet* a, const IfmaModulus& m);
  /// The residue in [0, p).
  void (*least)(Octet* out, const Octet* a, const IfmaModulus& m);
  /// out = a in the lanes whose mask is all ones.
  void (*blend)(Octet* out, const Octet* a, const std::uint32_t* masks);
  /// Reads each lane's entry by a masked scan. A digit is twice the index, plus one if a signed scan is to
  /// negate the entry. Entries lie back to back.
  void (*scan)(Octet* out, const Octet* table, std::size_t entries, const std::uint8_t* digits,
               bool is_signed, const IfmaModulus& m);
  /// The same for a table that all lanes share, where entry 8 e + l is lane l of the e-th.
  decltype(scan) pick;
  /// A sum across lanes, of the settled numbers that `sources` point to.
  void (*combine)(Octet* out, const IfmaSum& sum, const Octet* const* sources, const IfmaModulus& m);
  /// From and to a plain number of so many 64-bit words at a place for each lane. Neither reduces.
  void (*from_words)(Octet* out, const Word* const* places, std::size_t words);
  void (*to_words)(Word* const* places, const Octet* a, std::size_t words);
  /// The same for limbs as they are.
  void (*gather)(Octet* out, const Word* const* places, std::size_t limbs);
  void (*scatter)(Word* const* places, const Octet* a, std::size_t limbs);
  /// Steps of the Montgomery ladder, one for each swap. Null unless the prime wraps round, and only for
  /// a gap below 2^13.
  void (*ladder)(const IfmaLadder& ladder, std::span<const Choice<8>> swaps, const IfmaModulus& m) = nullptr;
  /// Squares two numbers so many times each, in registers. Null unless the prime wraps round.
  void (*square_pair)(Octet* a, Octet* b, std::size_t times, const IfmaModulus& m) = nullptr;
};

using IfmaKernelsFor = IfmaKernels(const IfmaShape&);

#ifdef __x86_64__
/// The CPU's. It must have the back end.
IfmaKernels native_ifma_kernels(const IfmaShape& shape);
#endif

}  // namespace parcurve::detail
