// The operand is a second record.
KERNEL void add(PARAMETERS) {
  DECLARE_GROUP_MEMORY;
  const point p = load(OWN_RECORD, passage, shared);
  const point q = negated_if(load(OWN_OPERANDS(RECORD), passage, shared), (passage & SUBTRACTING) != 0);
  store(buffer, count, any_sum(p, q), 0, passage, shared);
}
