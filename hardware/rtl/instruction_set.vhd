-- The format of the microcode. A microinstruction takes one cycle, and then its idle cycles.
--
-- In a design for one request, nothing checks for hazards at run time: the generator has placed each step by these rules.
--   * A register that is written by the instruction in cycle t can be read from cycle t + 2.
--   * A multiplier that is started in cycle t can be collected, and started again, from cycle t + 1 + its steps.
-- In a design with cores, the arbiter keeps to those rules. Its microcode has `multiply` in place of `start` and
-- `collect`, no idle cycles, and FIRST_CONSTANT in each address that an instruction does not use.

package instruction_set is

  -- Below FIRST_CONSTANT a register, and from there on a constant.
  subtype address_t is natural range 0 to 127;
  constant FIRST_CONSTANT : address_t := 64;

  -- A test is a register, and holds if that is zero; or it is one of these two.
  constant DIGIT_IS_ZERO         : address_t := 64;
  constant DIGIT_IS_NOT_NEGATIVE : address_t := 65;

  -- Multipliers count from 1, and 0 is none.
  subtype unit_t is natural range 0 to 15;
  subtype core_t is natural range 0 to 15;
  subtype line_t is natural range 0 to 2047;
  -- No rest is longer than the slowest multiplier's steps.
  subtype idle_t is natural range 0 to 4095;

  type operation_t is (
    none,
    add,      -- dest = a + b
    sub,      -- dest = a - b
    pick,     -- dest = a if the test holds, or else b
    collect,  -- dest = the product of the multiplier `source`
    multiply, -- dest = a * b, on whichever multiplier is free
    load_x,   -- dest = the request's x
    load_y,   -- dest = the request's y
    check,    -- the request is invalid unless the test holds
    store     -- the answer is (a, b), or infinity if the test holds
  );

  type flow_t is (
    go_on,
    jump,    -- to `target`
    skip,    -- to `target` if the digit is zero
    repeat,  -- to `target` with the next digit; after the scalar's last digit, the exponent's follow
    finish
  );

  type instruction_t is record
    operation : operation_t;
    dest      : address_t;
    a         : address_t;
    b         : address_t;
    test      : address_t;
    source    : unit_t;
    start     : unit_t;  -- this multiplier begins a * b
    idle      : idle_t;
    flow      : flow_t;
    target    : line_t;
  end record instruction_t;

  constant DO_NOTHING : instruction_t := (none, 0, 0, 0, 0, 0, 0, 0, go_on, 0);

  type program_t is array (natural range <>) of instruction_t;

  type multiplier_t is (montgomery, carry_save, polynomial);

end package instruction_set;
