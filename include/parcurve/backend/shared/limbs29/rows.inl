// The product of many-limb numbers, as part of kernels.inl.

/// The product kernel: sums a product or a square into the columns, and reduces as it goes. Limbs is n, or 0
/// if n is known only at run time. The operands are read from limb `at` on.
///
/// The columns come zeroed, and the reduction gives each its `start`. Row i completes column i; the reduction
/// then `take`s a digit from it, to `spread` over the n columns after it. With `from_top`, limbs and columns
/// count down from the highest.
///
/// Rows go in strips, each swept column by column, so that a strip's factors stay in registers when the
/// columns do not fit them.
template <std::size_t Limbs, Rows Op, class Reduction, class Modulus>
PARCURVE_TARGET [[gnu::always_inline]] inline void sum_rows(Vec* column, const Operands<Slot>& in,
                                                            std::size_t at, Reduction& reduction,
                                                            const Modulus* m) {
  const std::size_t n = Limbs != 0 ? Limbs : reduction.n;
  constexpr bool square = Op == Rows::square;
  constexpr std::size_t strip = Limbs <= Vec::columns_in_registers ? 1 : 3;
  const auto place = [&](std::size_t limb) { return Reduction::from_top ? n - 1 - limb : limb; };
  const Slot* a = in.a + at;
  const Slot* const b = opaque_pointer(in.b + at);
  const Slot* const less_b = Op == Rows::multiply_difference ? opaque_pointer(in.less_b + at) : nullptr;
  PARCURVE_UNROLL
  for (std::size_t first = 0; first < n; first += strip) {
    Vec factor[strip]{};
    Vec digit[strip]{};
    // Hidden, or the compiler would copy what they point at to the stack.
    a = opaque_pointer(a);
    m = opaque_pointer(m);
    const Slot* const factors = square ? a : b;
    PARCURVE_UNROLL
    for (std::size_t row = 0; row < strip; ++row) {
      if (first + row >= n || Op == Rows::columns) continue;
      factor[row] = Vec::load(factors[place(first + row)]);
      if (Op == Rows::multiply_difference) factor[row] = factor[row] - Vec::load(less_b[place(first + row)]);
    }
    PARCURVE_UNROLL
    for (std::size_t step = 0; step < n + strip; ++step) {
      const std::size_t k = first + step;
      if ((first == 0 || step >= n) && k < 2 * n) {
        column[k] = column[k] + reduction.start(k);
        if (Op == Rows::columns && k + 1 < 2 * n)
          column[k] = column[k] + Vec::load(a[Reduction::from_top ? 2 * n - 2 - k : k]);
      }
      PARCURVE_UNROLL
      for (std::size_t row = 0; row < strip; ++row) {
        const std::size_t i = first + row;
        const std::size_t j = step - row;
        if (i >= n || row > step || j > n) continue;
        if (Op != Rows::columns && j < n && (!square || j >= i))
          add_product(column + k, factor[row], a[place(j)]);
        if (square && j == i) factor[row] = factor[row] + factor[row];
        if (j == 0) digit[row] = reduction.take(column + k, i, *m);
        if (j > 0) reduction.spread(column + k, digit[row], i, j, *m);
      }
    }
  }
}

/// `chosen` in the lanes whose mask is all ones, and `kept` in the others.
PARCURVE_TARGET [[gnu::always_inline]] inline Vec blended(Vec kept, Vec chosen, Vec mask) {
  return kept + ((chosen - kept) & mask);
}
