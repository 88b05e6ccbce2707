// Inversion by division steps, as in parcurve/field/safegcd.hpp, and its sharing within a work group.

// A signed number in digits of 30 bits. The top digit carries the sign.
#define DIGITS ((FIELD_BITS + 31) / 30)
#define DIGIT_MASK 0x3fffffffu
#define EACH_DIGIT(i) UNROLLED for (u32 i = 0; i < DIGITS; ++i)
typedef struct {
  int v[DIGITS];
} number;

INLINE number number_of(fe a) {
  number n;
  EACH_DIGIT(i) {
    const u32 at = 30 * i / 32;
    const u64 two_limbs = (u64)(at + 1 < LIMBS ? a.v[at + 1] : 0) << 32 | (at < LIMBS ? a.v[at] : 0);
    n.v[i] = (int)((u32)(two_limbs >> 30 * i % 32) & DIGIT_MASK);
  }
  return n;
}
// A limb starts at an even bit of a digit, so it ends within the next.
INLINE fe element_of(number n) {
  fe a;
  EACH_LIMB(i) {
    const u32 at = 32 * i / 30;
    a.v[i] = (u32)(((u64)(at + 1 < DIGITS ? n.v[at + 1] : 0) << 30 | (u32)n.v[at]) >> 32 * i % 30);
  }
  return a;
}
INLINE u32 sign_mask(number n) { return opaque((u32)(n.v[DIGITS - 1] >> 31)); }

// (of_a a + of_b b + of_p p) / 2^30, where the division is exact.
INLINE number combined(int of_a, number a, int of_b, number b, int of_p) {
  const number p = number_of(fe_prime());
  number r;
  i64 sum = 0;
  EACH_DIGIT(i) {
    sum += (i64)of_a * a.v[i] + (i64)of_b * b.v[i] + (i64)of_p * p.v[i];
    if (i > 0) r.v[i - 1] = (int)((u32)sum & DIGIT_MASK);
    sum >>= 30;
  }
  r.v[DIGITS - 1] = (int)sum;
  return r;
}
// The same modulo p, for numbers that are and stay between -2p and p.
INLINE number combined_modulo(u32 of_a, number a, u32 of_b, number b) {
  const u32 lift = (of_a & sign_mask(a)) + (of_b & sign_mask(b));
  const u32 low = of_a * (u32)a.v[0] + of_b * (u32)b.v[0];
  return combined((int)of_a, a, (int)of_b, b, (int)(lift - ((lift - low * MINUS_INVERSE) & DIGIT_MASK)));
}
// Adds p if the number is negative, and then negates it if the mask says so.
INLINE number lifted(number n, u32 negate) {
  const number p = number_of(fe_prime());
  const u32 negative = sign_mask(n);
  int carry = 0;
  EACH_DIGIT(i) {
    carry += (int)((((u32)n.v[i] + ((u32)p.v[i] & negative)) ^ negate) - negate);
    n.v[i] = i + 1 < DIGITS ? (int)((u32)carry & DIGIT_MASK) : carry;
    carry >>= 30;
  }
  return n;
}

// Zero gives zero. Throughout, d a = f and e a = g modulo p.
APART fe fe_inverse_alone(fe a) {
  number f = number_of(fe_prime()), g = number_of(a), d = number_of(fe_of(0)), e = number_of(fe_of(1));
  u32 zeta = 0xffffffffu;
  ROLLED for (u32 pass = 0; pass < (DIVISION_STEPS + 29) / 30; ++pass) {
    // Each row has the low bits of f or g, and what that is in terms of the two at the start.
    u32 f_row[3] = {(u32)f.v[0], 1, 0}, g_row[3] = {(u32)g.v[0], 0, 1};
    _Pragma("unroll 10") for (u32 turn = 0; turn < 30; ++turn) {
      const u32 odd = mask_of(g_row[0] & 1);
      const u32 negative = opaque((u32)((int)zeta >> 31));
      const u32 swap = odd & negative;
      UNROLLED for (u32 i = 0; i < 3; ++i) {
        g_row[i] += ((f_row[i] ^ negative) & odd) - swap;
        f_row[i] = (f_row[i] + (g_row[i] & swap)) << (i > 0);
      }
      g_row[0] >>= 1;
      zeta = (zeta ^ swap) - 1;
    }
    const number next_d = combined_modulo(f_row[1], d, f_row[2], e);
    const number next_f = combined((int)f_row[1], f, (int)f_row[2], g, 0);
    e = combined_modulo(g_row[1], d, g_row[2], e);
    g = combined((int)g_row[1], f, (int)g_row[2], g, 0);
    d = next_d;
    f = next_f;
  }
  // Now f is 1 or -1. The inverse of a R lacks two factors of R.
  return imported(imported(element_of(lifted(lifted(d, sign_mask(f)), 0))));
}

// The work group's memory has a place for one element of each member.
#define GROUP_MEMORY LOCAL u32* shared
#define DECLARE_GROUP_MEMORY GROUP_ARRAY u32 shared[LIMBS * LARGEST_GROUP]
INLINE fe shared_element(GROUP_MEMORY, u32 member) {
  fe a;
  EACH_LIMB(i) a.v[i] = shared[i * LARGEST_GROUP + member];
  return a;
}
INLINE void share(GROUP_MEMORY, u32 member, fe a) { EACH_LIMB(i) shared[i * LARGEST_GROUP + member] = a.v[i]; }

// A GPU runs 32 neighbouring threads in the time of one, so a group of 128 can save no more than this.
#define SHARERS 4

// Montgomery's trick, on the elements of the members from `first` on, `stride` apart.
// It is inlined, since PoCL 3 loses a group's memory in a function that is not.
INLINE void invert_shared(GROUP_MEMORY, u32 first, u32 stride, u32 count) {
  fe before[SHARERS];
  fe product = shared_element(shared, first);
  ROLLED for (u32 i = 1; i < count; ++i) {
    before[i] = product;
    product = fe_mul_apart(product, shared_element(shared, first + i * stride));
  }
  fe inverse = fe_inverse_alone(product);
  ROLLED for (u32 i = count - 1; i > 0; --i) {
    const fe own = shared_element(shared, first + i * stride);
    share(shared, first + i * stride, fe_mul_apart(inverse, before[i]));
    inverse = fe_mul_apart(inverse, own);
  }
  share(shared, first, inverse);
}

// Zero gives zero. Every member of the group must call this, so no branch may lead round it. The group's size
// is a power of two.
INLINE fe fe_inverse(fe a, GROUP_MEMORY) {
  const u32 zero = fe_zero_mask(a);
  share(shared, MEMBER, fe_pick(zero, fe_one(), a));
  BARRIER;
  // Each part of a multiprocessor runs its own threads, so groups differ in which of theirs do the work.
  const u32 workers = (GROUP_SIZE + SHARERS - 1) / SHARERS;
  const u32 turn = (MEMBER + GROUP_NUMBER * workers) & (GROUP_SIZE - 1);
  if (turn < workers) invert_shared(shared, turn, workers, GROUP_SIZE < SHARERS ? GROUP_SIZE : SHARERS);
  BARRIER;
  a = shared_element(shared, MEMBER);
  share(shared, MEMBER, fe_of(0));
  return fe_pick(zero, fe_of(0), a);
}
