// A Conversion. `converted` takes the sign in the place of z, and gives there whether the point is refused.
KERNEL void convert(PARAMETERS) {
  DECLARE_GROUP_MEMORY;
  const u32 tag = OWN_RECORD[TAG];
  point p = read_record(OWN_RECORD);
  p.z = fe_pick(mask_of(tag & 1), fe_one(), fe_of(0));
  p = converted(p, shared);
  if (!IS_SPARE) write_record(OWN_RECORD, p.x, p.y, tag | (MAY_REFUSE ? REFUSED & ~fe_zero_mask(p.z) : 0));
}
