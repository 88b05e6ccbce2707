// The function of RFC 7748. The operand is the scalar.
KERNEL void ladder(PARAMETERS) {
  DECLARE_GROUP_MEMORY;
  GLOBAL const u32* k = OWN_OPERANDS(SCALAR_LIMBS(width));
  const fe x = fe_load(OWN_RECORD);
  rungs s = {fe_one(), fe_of(0), x, fe_one()};
  ROLLED for (u32 bit = IS_SPARE ? 0 : width; bit-- > 0;) {
    const u32 two_bits = bits_at(k, bit, 2);
    s = climbed(s, x, (two_bits ^ two_bits >> 1) & 1);
  }
  const u32 odd = mask_of(k[0] & 1);
  const fe inverse = fe_inverse(fe_pick(odd, s.qz, s.pz), shared);
  if (!IS_SPARE) write_record(OWN_RECORD, fe_mul_apart(fe_pick(odd, s.qx, s.px), inverse), fe_of(0), OWN_RECORD[TAG]);
}
