// A sum of products, as a `Sum` describes it. A request's operands are: the records of its terms after the
// first; the pieces of a map's two numbers; each term's scalar; and the scalar for the table. The table follows
// all the requests.

#define LATER_RECORDS (TERMS > 1 ? (TERMS - 1) * RECORD : 0)
#define NUMBER_LIMBS (NUMBER_PIECES * STORED_LIMBS)
#define TERM_LIMBS (TERMS * PARTS * SCALAR_LIMBS(width))
#define OPERANDS (LATER_RECORDS + 2 * NUMBER_LIMBS + TERM_LIMBS + HAS_TABLE * SCALAR_LIMBS(TABLE_WIDTH))

#if NUMBER_PIECES > 0
// The pieces come from the highest.
INLINE point image_at(GLOBAL const u32* pieces, GROUP_MEMORY) {
  fe u = fe_of(0);
  ROLLED for (u32 i = 0; i < NUMBER_PIECES; ++i) u = with_piece(u, fe_load(pieces + i * STORED_LIMBS));
  return entered(image(u, shared), shared);
}
#endif

KERNEL void multiply(PARAMETERS) {
  DECLARE_GROUP_MEMORY;
  GLOBAL const u32* operands = OWN_OPERANDS(OPERANDS);
  GLOBAL const u32* k = operands + LATER_RECORDS + 2 * NUMBER_LIMBS;
  point sum = {fe_of(0), fe_of(0), fe_of(0)};
  u32 remarks = 0;

#if NUMBER_PIECES > 0
  sum = image_at(operands, shared);
  sum = any_sum(sum, image_at(operands + NUMBER_LIMBS, shared));
  if (MAP_CLEARS) sum = cleared(sum);
#elif TERMS > 0
  sum = load(OWN_RECORD, passage, shared);
#endif

#if TERMS > 0
  // A point of small order breaks the promise of order_bits, so the host must ask again without one.
  if (HAS_COFACTOR && TERMS == 1 && order_bits != 0)
    remarks = SMALL_ORDER & fe_zero_mask(cleared(sum).z) & ~fe_zero_mask(sum.z);
  entry tables[TERMS * ENTRIES];
  u32 infinite = fill_table(tables, sum, order_bits, shared);
#if TERMS > 1
  infinite |= fill_table(tables + ENTRIES, load(operands, passage, shared), order_bits, shared) << ENTRIES;
#endif
  if (!IS_SPARE) sum = sum_of_terms(tables, infinite, k, width, order_bits);
#endif

#if HAS_TABLE
  if (!IS_SPARE) {
    GLOBAL const entry* table = (GLOBAL const entry*)(buffer + (count * (RECORD + OPERANDS) + 3) / 4 * 4);
    const point product = sum_rows(table, k + TERM_LIMBS, table_order_bits);
    sum = TERMS > 0 ? any_sum(sum, product) : product;
  }
#endif
  store(buffer, count, sum, remarks, passage, shared);
}
