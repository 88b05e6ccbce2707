// The loops round the traced formulas: one request a thread. source.cpp fills in the three marks.
//
// Scalars, products, and the elements of columns are secret. Only a kernel's integer arguments, the thread's
// number, a power's exponent and the tag of a point that is being validated may decide a branch or an address.

// @definitions

#define EACH_LIMB(i) _Pragma("unroll") for (u32 i = 0; i < LIMBS; ++i)
#define ROLLED _Pragma("unroll 1")

typedef unsigned int u32;
typedef struct {
  u32 v[LIMBS];
} fe;
// Jacobian coordinates. z is zero for infinity.
typedef struct {
  fe x, y, z;
} point;
// The ladder's two points.
typedef struct {
  fe px, pz, qx, qz;
} rungs;

// @arithmetic

APART fe fe_mul_apart(fe a, fe b) { return fe_mul(a, b); }

APART fe fe_squarings(fe a, u32 count) {
  ROLLED for (u32 i = 0; i < count; ++i) a = fe_sqr(a);
  return a;
}

INLINE fe fe_of(u32 lowest_limb) {
  fe r;
  EACH_LIMB(i) r.v[i] = i == 0 ? lowest_limb : 0;
  return r;
}

// A mask is all ones for yes and zero for no. Each passes through a volatile, or a compiler that saw its two
// values would be free to branch on it.
INLINE u32 mask_of(u32 bit) {
  volatile u32 mask = 0 - bit;
  return mask;
}
INLINE u32 zero_mask(u32 a) { return mask_of(((a | (0 - a)) >> 31) ^ 1); }
INLINE u32 fe_zero_mask(fe a) {
  u32 bits = 0;
  EACH_LIMB(i) bits |= a.v[i];
  return zero_mask(bits);
}

INLINE fe fe_pick(u32 mask, fe yes, fe no) {
  EACH_LIMB(i) no.v[i] ^= (no.v[i] ^ yes.v[i]) & mask;
  return no;
}
INLINE fe fe_where_zero(fe test, fe yes, fe no) { return fe_pick(fe_zero_mask(test), yes, no); }

// @formulas

// An element as the host holds it, in whole 64-bit words.
INLINE fe fe_load(GLOBAL const u32* limbs) {
  fe r;
  EACH_LIMB(i) r.v[i] = limbs[i];
  return r;
}
INLINE void fe_store(GLOBAL u32* limbs, fe a) {
  limbs[STORED_LIMBS - 1] = 0;
  EACH_LIMB(i) limbs[i] = a.v[i];
}

// A kernel's buffer holds a record for each request, and then each request's other operand. A record is x, y
// and the tag of a PointBlock.
#define TAG (2 * STORED_LIMBS)
#define RECORD (TAG + 1)

// A scalar is followed by enough zero limbs for the window above its top.
#define SCALAR_LIMBS(width) ((width) / 32 + 2)

INLINE u32 bits_at(GLOBAL const u32* k, u32 position, u32 count) {
  const u64 two_limbs = (u64)k[position / 32 + 1] << 32 | k[position / 32];
  return (u32)(two_limbs >> position % 32) & ((1u << count) - 1);
}

#if X_ONLY

KERNEL void multiply(GLOBAL u32* buffer, u32 count, u32 width) {
  if (REQUEST >= count) return;
  GLOBAL u32* record = buffer + REQUEST * RECORD;
  GLOBAL const u32* k = buffer + count * RECORD + REQUEST * SCALAR_LIMBS(width);
  const fe x = imported(fe_load(record));
  rungs s = {fe_one(), fe_of(0), x, fe_one()};
  ROLLED for (u32 bit = width; bit-- > 0;) {
    const u32 two_bits = bits_at(k, bit, 2);
    s = climbed(s, x, (two_bits ^ two_bits >> 1) & 1);
  }
  const u32 odd = mask_of(k[0] & 1);
  fe_store(record, exported(fe_mul_apart(fe_pick(odd, s.qx, s.px), fe_inverse(fe_pick(odd, s.qz, s.pz)))));
  fe_store(record + STORED_LIMBS, fe_of(0));
  record[TAG] |= WRITTEN;
}

#else

INLINE point pick(u32 mask, point yes, point no) {
  const point r = {fe_pick(mask, yes.x, no.x), fe_pick(mask, yes.y, no.y), fe_pick(mask, yes.z, no.z)};
  return r;
}

INLINE point read_record(GLOBAL const u32* record) {
  const point p = {imported(fe_load(record)), imported(fe_load(record + STORED_LIMBS)),
                   fe_pick(zero_mask(record[TAG]), fe_of(0), fe_one())};
  return p;
}
INLINE void write_record(GLOBAL u32* record, point p, u32 tag) {
  fe_store(record, exported(p.x));
  fe_store(record + STORED_LIMBS, exported(p.y));
  record[TAG] = tag | WRITTEN;
}

// To and from the working curve. The generator stands in for infinity, as it does on the host.
INLINE point load(GLOBAL const u32* record, u32 passage) {
  const point p = read_record(record);
  return (passage & FROM_USERS) != 0 ? entered(p) : p;
}
INLINE void store(GLOBAL u32* record, point p, u32 passage) {
  const u32 infinite = fe_zero_mask(p.z);
  u32 tag = 4 & ~infinite;
  p = affine(p);
  if ((passage & TO_USERS) != 0) {
    p = pick(infinite, generator(), left(p));
    if (INCOMPLETE) tag |= REFUSED & ~fe_zero_mask(zero_if_on_curve(p));
  }
  write_record(record, p, tag);
}

KERNEL void validate(GLOBAL u32* buffer, u32 count) {
  if (REQUEST >= count) return;
  GLOBAL u32* record = buffer + REQUEST * RECORD;
  const u32 tag = record[TAG];
  point p = read_record(record);
  u32 bad = 0;
  if ((tag | 1) == 3) {
    p = solved(p);
    const u32 flip = (exported(p.y).v[0] ^ tag) & 1;
    // Where the two solutions coincide, only one of the two tags is valid.
    bad = mask_of(flip) & fe_zero_mask(p.y);
    p = negated_if(p, flip);
  }
  bad |= ~zero_mask(tag) & ~fe_zero_mask(zero_if_on_curve(p));
  const u32 absent = bad | zero_mask(tag) | fe_zero_mask(zero_if_neutral(p));
  write_record(record, pick(absent, generator(), p), (tag & ~absent) | (REFUSED & bad));
}

KERNEL void add(GLOBAL u32* buffer, u32 count, u32 passage) {
  if (REQUEST >= count) return;
  GLOBAL u32* record = buffer + REQUEST * RECORD;
  const point q = negated_if(load(record + count * RECORD, passage), (passage & SUBTRACTING) != 0);
  store(record, any_sum(load(record, passage), q), passage);
}

#define ENTRIES (1u << (WINDOW_BITS - 1))

// The multiple for one digit of k | 1, whose digits are all odd: see odd_digit in scalar/window.hpp. It reads
// the whole table.
INLINE point multiple_for(const point* table, GLOBAL const u32* k, u32 position, u32 bits, u32 is_top) {
  const u32 digit = bits_at(k, position + 1, bits);
  const u32 negative = is_top ? 0 : (digit >> (bits - 1)) ^ 1;
  const u32 index = (digit ^ mask_of(negative)) & ((1u << (bits - 1)) - 1);
  point found = table[0];
  ROLLED for (u32 i = 1; i < ENTRIES; ++i) found = pick(zero_mask(i ^ index), table[i], found);
  return negated_if(found, negative);
}

// A sum that is a multiple of `bits` bits. Below the order, its terms are not equal or opposite.
INLINE point sum_of(point p, point q, u32 bits, u32 order_bits) {
  return bits < order_bits && WINDOW_BITS + 1 < order_bits ? ordinary_sum(p, q) : any_sum(p, q);
}

// The signed odd windows of scalar/window.hpp. With an endomorphism, a scalar comes in two pieces, and the
// second multiplies the point's image. `order_bits` is a promise as it is there.
KERNEL void multiply(GLOBAL u32* buffer, u32 count, u32 width, u32 order_bits, u32 passage) {
  if (REQUEST >= count) return;
  GLOBAL u32* record = buffer + REQUEST * RECORD;
  GLOBAL const u32* k = buffer + count * RECORD + REQUEST * PIECES * SCALAR_LIMBS(width);
  point table[ENTRIES];
  point sum = table[0] = load(record, passage);
  const point doubled = twice(sum);
  ROLLED for (u32 i = 1; i < ENTRIES; ++i) table[i] = sum = sum_of(sum, doubled, WINDOW_BITS, order_bits);

  ROLLED for (u32 end = width; end > 0;) {
    const u32 is_top = end == width;
    const u32 bits = end < WINDOW_BITS ? end : WINDOW_BITS;
    end -= bits;
    ROLLED for (u32 i = is_top ? bits : 0; i < bits; ++i) sum = twice(sum);
    ROLLED for (u32 piece = 0; piece < PIECES; ++piece) {
      point entry = multiple_for(table, k + piece * SCALAR_LIMBS(width), end, bits, is_top);
      if (piece == 1) entry = mapped(entry);
      sum = is_top && piece == 0 ? entry : sum_of(sum, entry, width - end, order_bits);
    }
  }
  ROLLED for (u32 piece = 0; piece < PIECES; ++piece) {
    const point excess = piece == 1 ? mapped(table[0]) : table[0];
    sum = pick(mask_of(k[piece * SCALAR_LIMBS(width)] & 1), sum, any_sum(sum, negated_if(excess, 1)));
  }
  store(record, sum, passage);
}

// One step of a map or an encoding, on columns that stay on the device. An operand's stride is zero if it is
// a constant. For a power, `b` is the exponent and `b_stride` its length in bits.
KERNEL void column(GLOBAL u32* out, u32 count, u32 operation, GLOBAL const u32* a, u32 a_stride,
                   GLOBAL const u32* b, u32 b_stride, GLOBAL const u32* flags) {
  if (REQUEST >= count) return;
  const fe x = fe_load(a + REQUEST * a_stride);
  if (operation == COLUMN_IS_ZERO) {
    out[REQUEST] = fe_zero_mask(x) & 1;
    return;
  }
  fe r = fe_one();
  if (operation == COLUMN_POWER) {
    ROLLED for (u32 bit = b_stride; bit-- > 0;) {
      r = fe_squarings(r, 1);
      if (bits_at(b, bit, 1) != 0) r = fe_mul_apart(r, x);
    }
  } else {
    const fe y = fe_load(b + REQUEST * b_stride);
    if (operation == COLUMN_ADD) r = fe_add(x, y);
    if (operation == COLUMN_SUBTRACT) r = fe_sub(x, y);
    if (operation == COLUMN_MULTIPLY) r = fe_mul_apart(x, y);
    if (operation == COLUMN_SQUARE) r = fe_squarings(x, 1);
    if (operation == COLUMN_IMPORT) r = imported(x);
    if (operation == COLUMN_EXPORT) r = exported(x);
    if (operation == COLUMN_ROOT) r = fe_root(x);
    if (operation == COLUMN_INVERSE) r = fe_inverse(x);
    if (operation == COLUMN_SELECT) r = fe_pick(mask_of(flags[REQUEST]), x, y);
  }
  fe_store(out + REQUEST * STORED_LIMBS, r);
}

#endif
