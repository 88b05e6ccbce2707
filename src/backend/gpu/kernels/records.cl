// How requests arrive and leave. records.hpp has the host's side.

// Every kernel has these parameters, which `Arguments` describes.
#define PARAMETERS GLOBAL u32* buffer, u32 count, u32 width, u32 order_bits, u32 table_order_bits, u32 passage

// One thread takes one request. The last group's spare threads must reach its barriers, so they follow the
// last request, skip the long loops and write nothing.
#define IS_SPARE (GROUP_NUMBER * GROUP_SIZE + MEMBER >= count)
#define REQUEST (IS_SPARE ? count - 1 : GROUP_NUMBER * GROUP_SIZE + MEMBER)

// The buffer holds a record for each request, and then each request's other operands. A record is x, y and
// the tag of a PointBlock.
#define TAG (2 * STORED_LIMBS)
#define RECORD (TAG + 1)
#define OWN_RECORD (buffer + REQUEST * RECORD)
#define OWN_OPERANDS(limbs) (buffer + count * RECORD + REQUEST * (limbs))

// A scalar is followed by enough zero limbs for the window above its top.
#define SCALAR_LIMBS(width) ((width) / 32 + 2)

INLINE u32 bits_at(GLOBAL const u32* k, u32 position, u32 count) {
  const u64 two_limbs = (u64)k[position / 32 + 1] << 32 | k[position / 32];
  return (u32)(two_limbs >> position % 32) & ((1u << count) - 1);
}

// The host holds an element in whole 64-bit words.
INLINE fe fe_load(GLOBAL const u32* limbs) {
  fe r;
  EACH_LIMB(i) r.v[i] = limbs[i];
  return imported(r);
}
INLINE void fe_store(GLOBAL u32* limbs, fe a) {
  a = exported(a);
  limbs[STORED_LIMBS - 1] = 0;
  EACH_LIMB(i) limbs[i] = a.v[i];
}

INLINE point read_record(GLOBAL const u32* record) {
  const point p = {fe_load(record), fe_load(record + STORED_LIMBS), fe_pick(zero_mask(record[TAG]), fe_of(0), fe_one())};
  return p;
}
INLINE void write_record(GLOBAL u32* record, fe x, fe y, u32 tag) {
  fe_store(record, x);
  fe_store(record + STORED_LIMBS, y);
  record[TAG] = tag | WRITTEN;
}

INLINE point pick(u32 mask, point yes, point no) {
  const point r = {fe_pick(mask, yes.x, no.x), fe_pick(mask, yes.y, no.y), fe_pick(mask, yes.z, no.z)};
  return r;
}

// @formulas
