-- Bit-serial multiplication on carry-save adders: product = a * b / 2^WIDTH modulo MODULUS. It needs no DSP block.
--
-- a and b must be below MODULUS, and the product is below twice that. It is ready WIDTH + 1 cycles after `start`, and
-- stays. The total is kept as two numbers, so that no carry travels until one last addition joins them. Each bit of a
-- takes one cycle, which adds b if the bit is set, adds MODULUS if the total is then odd, and halves the total.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity carry_save_multiplier is
  generic (
    WIDTH   : positive;
    MODULUS : unsigned(WIDTH - 1 downto 0)
  );
  port (
    clk     : in  std_logic;
    start   : in  std_logic;
    a, b    : in  unsigned(WIDTH - 1 downto 0);
    product : out unsigned(WIDTH downto 0)
  );
end entity carry_save_multiplier;

architecture rtl of carry_save_multiplier is

  -- Before it is halved, the total is below 4 * MODULUS.
  subtype wide_t is unsigned(WIDTH + 1 downto 0);

  type total_t is record
    sums, carries : wide_t;
  end record total_t;

  constant ZERO : wide_t := (others => '0');

  -- One row of full adders.
  function plus (total : total_t; term : unsigned; wanted : std_logic) return total_t is
    variable third : wide_t := ZERO;
  begin
    if wanted = '1' then
      third := resize(term, wide_t'length);
    end if;
    return (total.sums xor total.carries xor third,
            shift_left((total.sums and total.carries) or (third and (total.sums or total.carries)), 1));
  end function plus;

  signal rest_of_a, held_b : unsigned(WIDTH - 1 downto 0) := (others => '0');
  signal total             : total_t                      := (ZERO, ZERO);
  signal joined            : wide_t                       := ZERO;
  signal steps             : natural range 0 to WIDTH     := 0;

begin

  process (clk) is
    variable grown : total_t;
  begin
    if rising_edge(clk) then
      joined <= total.sums + total.carries;
      if start = '1' then
        rest_of_a <= a;
        held_b    <= b;
        total     <= (ZERO, ZERO);
        steps     <= WIDTH;
      elsif steps /= 0 then
        grown     := plus(total, held_b, rest_of_a(0));
        grown     := plus(grown, MODULUS, grown.sums(0));
        total     <= (shift_right(grown.sums, 1), shift_right(grown.carries, 1));
        rest_of_a <= shift_right(rest_of_a, 1);
        steps     <= steps - 1;
      end if;
    end if;
  end process;

  product <= joined(WIDTH downto 0);

end architecture rtl;
