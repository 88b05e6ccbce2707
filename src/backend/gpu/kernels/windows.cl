// Products by the signed odd windows of parcurve/scalar/window.hpp. `order_bits` is a promise as it is there.

// An affine point of a table. Aligned, it is read four limbs at a time.
typedef struct __attribute__((aligned(16))) {
  fe x, y;
} entry;

// One digit of k | 1, whose digits are all odd: see odd_digit in window.hpp.
typedef struct {
  u32 index, negative;
} digit;
INLINE digit digit_at(GLOBAL const u32* k, u32 position, u32 bits, u32 is_top) {
  const u32 value = bits_at(k, position + 1, bits);
  const u32 negative = is_top ? 0 : (value >> (bits - 1)) ^ 1;
  const digit d = {(value ^ mask_of(negative)) & ((1u << (bits - 1)) - 1), negative};
  return d;
}

// `infinite` has a bit for each entry of the table.
INLINE point multiple_for(digit d, entry e, u32 infinite) {
  const point p = {e.x, e.y, fe_pick(mask_of(infinite >> d.index & 1), fe_of(0), fe_one())};
  return negated_if(p, d.negative);
}
// Reads the whole table. It is a macro since tables lie in two kinds of memory.
#define SCAN(found, table, entries, wanted) \
  entry found = (table)[0]; \
  ROLLED for (u32 i = 1; i < (entries); ++i) { \
    const u32 is_wanted = zero_mask(i ^ (wanted)); \
    const entry other = (table)[i]; \
    found.x = fe_pick(is_wanted, other.x, found.x); \
    found.y = fe_pick(is_wanted, other.y, found.y); \
  }

// The digits were those of k | 1, so an even k has one point too many.
INLINE point without_excess(point sum, GLOBAL const u32* k, point minus_one) {
  return pick(mask_of(k[0] & 1), sum, any_sum(sum, minus_one));
}

#if TERMS > 0

#define ENTRIES (1u << (WINDOW_BITS - 1))

// Fills the table with P, 3P and so on, and gives a bit for each that is infinite.
INLINE u32 fill_table(entry* table, point p, u32 order_bits, GROUP_MEMORY) {
  fe zs[ENTRIES], before[ENTRIES];
  fe product = fe_one();
  u32 infinite = 0;
  const point doubled = twice_apart(p);
  ROLLED for (u32 i = 0; i < ENTRIES; ++i) {
    if (i > 0) p = WINDOW_BITS + 1 < order_bits ? ordinary_sum(p, doubled) : any_sum(p, doubled);
    const u32 is_infinite = fe_zero_mask(p.z);
    infinite |= (is_infinite & 1) << i;
    table[i].x = p.x;
    table[i].y = p.y;
    zs[i] = fe_pick(is_infinite, fe_one(), p.z);
    before[i] = product;
    product = fe_mul_apart(product, zs[i]);
  }
  fe inverse = fe_inverse(product, shared);
  ROLLED for (u32 i = ENTRIES; i-- > 0;) {
    p.x = table[i].x;
    p.y = table[i].y;
    p = normalised(p, fe_mul_apart(inverse, before[i]));
    table[i].x = p.x;
    table[i].y = p.y;
    inverse = fe_mul_apart(inverse, zs[i]);
  }
  return infinite;
}

// The terms share their doublings. With an endomorphism a scalar comes in two parts, and the second multiplies
// the point's image. `infinite` has the bits of each term's table in turn.
INLINE point sum_windows(const entry* tables, u32 infinite, GLOBAL const u32* k, u32 width, u32 order_bits) {
  point sum = {fe_of(0), fe_of(0), fe_of(0)};
  ROLLED for (u32 end = width; end > 0;) {
    const u32 is_top = end == width;
    const u32 bits = end < WINDOW_BITS ? end : WINDOW_BITS;
    end -= bits;
    ROLLED for (u32 i = is_top ? bits : 0; i < bits; ++i) sum = twice(sum);
    ROLLED for (u32 part = 0; part < TERMS * PARTS; ++part) {
      const digit d = digit_at(k + part * SCALAR_LIMBS(width), end, bits, is_top);
      const u32 first = part / PARTS * ENTRIES;
      SCAN(found, tables + first, ENTRIES, d.index)
      point multiple = multiple_for(d, found, infinite >> first);
      if (part % PARTS == 1) multiple = mapped(multiple);
      if (is_top && part == 0) {
        sum = multiple;
      } else if (width - end < order_bits && WINDOW_BITS + 1 < order_bits) {
        sum = mixed_sum(sum, multiple);
      } else {
        sum = any_sum(sum, multiple);
      }
    }
  }
  return sum;
}

INLINE point sum_of_terms(const entry* tables, u32 infinite, GLOBAL const u32* k, u32 width, u32 order_bits) {
  point sum;
  if (TERMS == 1) {
    sum = sum_windows(tables, infinite, k, width, order_bits);
    sum.z = fe_pick(mask_of(infinite & 1), fe_of(0), sum.z);
  } else {
    // Several terms are public, and may have been chosen to meet. A sum that did so stays infinite, and is
    // taken again with every check.
    u32 is_hopeful = WINDOW_BITS + 1 < order_bits;
    ROLLED for (;; is_hopeful = 0) {
      sum = sum_windows(tables, infinite, k, width, is_hopeful ? width + 2 * WINDOW_BITS : 0);
      if (!is_hopeful || fe_zero_mask(sum.z) == 0) break;
    }
  }
  ROLLED for (u32 part = 0; part < TERMS * PARTS; ++part) {
    const digit minus_one = {0, 1};
    const u32 first = part / PARTS * ENTRIES;
    const point excess = multiple_for(minus_one, tables[first], infinite >> first);
    sum = without_excess(sum, k + part * SCALAR_LIMBS(width), part % PARTS == 1 ? mapped(excess) : excess);
  }
  return sum;
}

#endif

#if HAS_TABLE

#define ROWS ((TABLE_WIDTH + ROW_BITS - 1) / ROW_BITS)
#define ROW_ENTRIES (1u << (ROW_BITS - 1))

// The host's table has a row for each window, so a product needs no doubling. After the rows comes a limb for
// each, with a bit for each infinite entry. The short window is the lowest.
INLINE point sum_rows(GLOBAL const entry* table, GLOBAL const u32* k, u32 order_bits) {
  GLOBAL const u32* infinite = (GLOBAL const u32*)(table + ROWS * ROW_ENTRIES);
  point sum = {fe_of(0), fe_of(0), fe_of(0)};
  ROLLED for (u32 row = 0; row < ROWS; ++row) {
    const u32 end = TABLE_WIDTH - (ROWS - 1 - row) * ROW_BITS;
    const u32 bits = end < ROW_BITS ? end : ROW_BITS;
    const digit d = digit_at(k, end - bits, bits, row == ROWS - 1);
    SCAN(found, table + row * ROW_ENTRIES, ROW_ENTRIES, d.index)
    const point multiple = multiple_for(d, found, infinite[row]);
    if (row == 0) {
      sum = multiple;
    } else if (end < order_bits && ROW_BITS + 1 < order_bits) {
      // The sum so far is odd and smaller than the entry, so below the order neither cancels or equals the other.
      sum = mixed_sum(sum, multiple);
    } else {
      sum = any_sum(sum, multiple);
    }
  }
  sum.z = fe_pick(mask_of(infinite[0] & 1), fe_of(0), sum.z);
  const digit minus_one = {0, 1};
  return without_excess(sum, k, multiple_for(minus_one, table[0], infinite[0]));
}

#endif
