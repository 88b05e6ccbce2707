-- Word-serial Montgomery multiplication: product = a * b / R modulo MODULUS, with R = 2^(DIGIT_BITS * DIGITS).
--
-- a and b must be below MODULUS, and the product is below twice that. It is ready 2 * DIGITS cycles after
-- `start`, and stays. Each digit of a takes two passes through one row of small multipliers: the first adds
-- digit * b to the total, and the second adds the multiple of MODULUS that clears the total's lowest digit.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity prime_multiplier is
  generic (
    WIDTH      : positive;
    MODULUS    : unsigned(WIDTH - 1 downto 0);
    DIGIT_BITS : positive;
    -- -1 / MODULUS modulo 2^DIGIT_BITS.
    CLEARING   : natural;
    -- A digit times a slice is one DSP block's work. It must be at least DIGIT_BITS.
    SLICE_BITS : positive
  );
  port (
    clk     : in  std_logic;
    start   : in  std_logic;
    a, b    : in  unsigned(WIDTH - 1 downto 0);
    product : out unsigned(WIDTH downto 0)
  );
end entity prime_multiplier;

architecture rtl of prime_multiplier is

  constant DIGITS     : positive := (WIDTH + DIGIT_BITS - 1) / DIGIT_BITS;
  constant SLICES     : positive := (WIDTH + SLICE_BITS - 1) / SLICE_BITS;
  -- After either pass the total is below 2^(DIGIT_BITS + 1) * MODULUS.
  constant TOTAL_BITS : positive := WIDTH + DIGIT_BITS + 1;

  -- Neighbouring slices' products overlap, so the even and the odd ones each make a row of their own.
  function row (digit, wide : unsigned; parity : natural) return unsigned is
    constant PADDED : unsigned(SLICES * SLICE_BITS - 1 downto 0)   := resize(wide, SLICES * SLICE_BITS);
    variable result : unsigned((SLICES + 1) * SLICE_BITS downto 0) := (others => '0');
  begin
    for i in 0 to SLICES - 1 loop
      if i mod 2 = parity then
        result((i + 1) * SLICE_BITS + DIGIT_BITS - 1 downto i * SLICE_BITS) :=
          PADDED((i + 1) * SLICE_BITS - 1 downto i * SLICE_BITS) * digit;
      end if;
    end loop;
    return resize(result, TOTAL_BITS);
  end function row;

  signal rest_of_a : unsigned(WIDTH - 1 downto 0)      := (others => '0');
  signal held_b    : unsigned(WIDTH - 1 downto 0)      := (others => '0');
  signal digit     : unsigned(DIGIT_BITS - 1 downto 0) := (others => '0');
  signal total     : unsigned(TOTAL_BITS - 1 downto 0) := (others => '0');
  signal passes    : natural range 0 to 2 * DIGITS     := 0;

begin

  process (clk) is
    variable reducing : boolean;
    variable wide     : unsigned(WIDTH - 1 downto 0);
    variable sum      : unsigned(TOTAL_BITS - 1 downto 0);
  begin
    if rising_edge(clk) then
      if start = '1' then
        digit     <= resize(a, DIGIT_BITS);
        rest_of_a <= shift_right(a, DIGIT_BITS);
        held_b    <= b;
        total     <= (others => '0');
        passes    <= 2 * DIGITS;
      elsif passes /= 0 then
        reducing := to_unsigned(passes, 16)(0) = '1';
        wide     := MODULUS when reducing else held_b;
        sum      := total + row(digit, wide, 0) + row(digit, wide, 1);
        if reducing then
          total     <= shift_right(sum, DIGIT_BITS);
          digit     <= resize(rest_of_a, DIGIT_BITS);
          rest_of_a <= shift_right(rest_of_a, DIGIT_BITS);
        else
          total <= sum;
          digit <= resize(sum(DIGIT_BITS - 1 downto 0) * to_unsigned(CLEARING, DIGIT_BITS), DIGIT_BITS);
        end if;
        passes <= passes - 1;
      end if;
    end if;
  end process;

  product <= total(WIDTH downto 0);

end architecture rtl;
