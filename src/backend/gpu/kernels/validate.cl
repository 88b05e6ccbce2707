// Finds y for a compressed point, and refuses a point that is not on the curve.
KERNEL void validate(PARAMETERS) {
  if (IS_SPARE) return;
  const u32 tag = OWN_RECORD[TAG];
  point p = read_record(OWN_RECORD);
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
  p = pick(absent, generator(), p);
  write_record(OWN_RECORD, p.x, p.y, (tag & ~absent) | (REFUSED & bad));
}
