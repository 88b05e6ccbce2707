// To and from the working curve. The generator stands in for infinity, as it does on the host.

INLINE point load(GLOBAL const u32* record, u32 passage, GROUP_MEMORY) {
  const point p = read_record(record);
  return pick(0 - (u32)((passage & FROM_USERS) != 0), entered(p, shared), p);
}

// `remarks` are bits for the tag.
INLINE void store(GLOBAL u32* buffer, u32 count, point p, u32 remarks, u32 passage, GROUP_MEMORY) {
  const u32 infinite = fe_zero_mask(p.z);
  u32 tag = remarks | (4 & ~infinite);
  p = normalised(p, fe_inverse(p.z, shared));
  const point users = left(p, shared);
  if ((passage & TO_USERS) != 0) {
    p = pick(infinite, generator(), users);
    if (INCOMPLETE) tag |= REFUSED & ~fe_zero_mask(zero_if_on_curve(p));
  }
  if (!IS_SPARE) write_record(OWN_RECORD, p.x, p.y, tag);
}
