-- a + b or a - b in the field, within one cycle.
--
-- Over GF(p), a + b must be below 2 * MODULUS. So a may be an unreduced product where b is zero.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity field_adder is
  generic (
    WIDTH   : positive;
    MODULUS : unsigned(WIDTH - 1 downto 0);
    BINARY  : boolean
  );
  port (
    subtract : in  std_logic;
    a        : in  unsigned(WIDTH downto 0);
    b        : in  unsigned(WIDTH - 1 downto 0);
    result   : out unsigned(WIDTH - 1 downto 0)
  );
end entity field_adder;

architecture rtl of field_adder is
begin

  characteristic_two : if BINARY generate
    result <= a(WIDTH - 1 downto 0) xor b;
  end generate characteristic_two;

  odd_prime : if not BINARY generate
    -- In two's complement.
    subtype wide_t is unsigned(WIDTH + 1 downto 0);
    constant PLUS_P  : wide_t := resize(MODULUS, WIDTH + 2);
    constant MINUS_P : wide_t := (not PLUS_P) + 1;

    signal addend, correction, plain, corrected : wide_t;
    signal is_in_range                          : std_logic;
  begin
    addend      <= not resize(b, WIDTH + 2) when subtract = '1' else resize(b, WIDTH + 2);
    correction  <= PLUS_P when subtract = '1' else MINUS_P;
    plain       <= resize(a, WIDTH + 2) + addend + unsigned'(0 => subtract);
    corrected   <= plain + correction;
    is_in_range <= not plain(WIDTH + 1) when subtract = '1' else corrected(WIDTH + 1);
    result      <= plain(WIDTH - 1 downto 0) when is_in_range = '1' else corrected(WIDTH - 1 downto 0);
  end generate odd_prime;

end architecture rtl;
