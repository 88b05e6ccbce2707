// Elements of the field, and masks. source.cpp joins the files of this folder and fills in their marks.
//
// Scalars, products and the numbers that a map reads are secret. Only a kernel's integer arguments, the
// thread's number and the tag of a point that is being validated may decide a branch or an address.

// @definitions

#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define EACH_LIMB(i) UNROLLED for (u32 i = 0; i < LIMBS; ++i)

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

// A mask is all ones for yes and zero for no. Each passes through `opaque`, or a compiler that saw its two
// values would be free to branch on it.
INLINE u32 mask_of(u32 bit) { return opaque(0 - bit); }
INLINE u32 zero_mask(u32 a) { return mask_of((~a & (a - 1)) >> 31); }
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

// @constants

INLINE fe fe_parity(fe a) { return fe_pick(mask_of(exported(a).v[0] & 1), fe_one(), fe_of(0)); }
