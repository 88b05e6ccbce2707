-- Digit-serial multiplication in GF(2^WIDTH), highest digit first.
--
-- The product is ready DIGITS cycles after `start`, and stays.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity binary_multiplier is
  generic (
    WIDTH      : positive;
    -- The field's polynomial, less its term x^WIDTH.
    MODULUS    : unsigned(WIDTH - 1 downto 0);
    DIGIT_BITS : positive
  );
  port (
    clk     : in  std_logic;
    start   : in  std_logic;
    a, b    : in  unsigned(WIDTH - 1 downto 0);
    product : out unsigned(WIDTH - 1 downto 0)
  );
end entity binary_multiplier;

architecture rtl of binary_multiplier is

  constant DIGITS : positive := (WIDTH + DIGIT_BITS - 1) / DIGIT_BITS;

  signal rest_of_a : unsigned(DIGITS * DIGIT_BITS - 1 downto 0) := (others => '0');
  signal held_b    : unsigned(WIDTH - 1 downto 0)               := (others => '0');
  signal total     : unsigned(WIDTH - 1 downto 0)               := (others => '0');
  signal steps     : natural range 0 to DIGITS                  := 0;

begin

  process (clk) is
    variable sum   : unsigned(WIDTH - 1 downto 0);
    variable carry : std_logic;
  begin
    if rising_edge(clk) then
      if start = '1' then
        rest_of_a <= resize(a, rest_of_a'length);
        held_b    <= b;
        total     <= (others => '0');
        steps     <= DIGITS;
      elsif steps /= 0 then
        sum := total;
        for i in 0 to DIGIT_BITS - 1 loop
          carry := sum(WIDTH - 1);
          sum   := shift_left(sum, 1);
          if carry = '1' then
            sum := sum xor MODULUS;
          end if;
          if rest_of_a(rest_of_a'high - i) = '1' then
            sum := sum xor held_b;
          end if;
        end loop;
        total     <= sum;
        rest_of_a <= shift_left(rest_of_a, DIGIT_BITS);
        steps     <= steps - 1;
      end if;
    end if;
  end process;

  product <= total;

end architecture rtl;
