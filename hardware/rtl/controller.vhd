-- Steps through the microcode ROM, and gives the digits of its two loops: the scalar's, then those of the exponent
-- that inverts a field element. It clears the scalar once the first loop is over, and on reset.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

use work.instruction_set.all;
use work.design.all;

entity controller is
  port (
    clk, rst       : in  std_logic;
    -- Only while it is not busy.
    start          : in  std_logic;
    scalar         : in  unsigned(SCALAR_BITS - 1 downto 0);
    -- The instruction cannot be carried out in this cycle, and stays.
    stalled        : in  std_logic;
    busy, done     : out std_logic;
    instruction    : out instruction_t;
    digit_nonzero  : out std_logic;
    digit_negative : out std_logic
  );
end entity controller;

architecture rtl of controller is

  -- The non-adjacent form has one digit more than the scalar has bits.
  constant DIGITS : positive := SCALAR_BITS + boolean'pos(NON_ADJACENT);

  type digits_t is record
    nonzero, negative : unsigned(DIGITS - 1 downto 0);
  end record digits_t;

  constant NO_DIGITS : digits_t := ((others => '0'), (others => '0'));

  function reversed (bits : unsigned(DIGITS - 1 downto 0)) return unsigned is
    variable result : unsigned(bits'range);
  begin
    for i in bits'range loop
      result(i) := bits(bits'high - i);
    end loop;
    return result;
  end function reversed;

  function recoded (k : unsigned(SCALAR_BITS - 1 downto 0)) return digits_t is
    variable result       : digits_t := NO_DIGITS;
    variable once, thrice : unsigned(DIGITS downto 0);
  begin
    if NON_ADJACENT then
      -- Digit i is bit i + 1 of 3 k, less that bit of k.
      once            := resize(k, DIGITS + 1);
      thrice          := once + shift_left(once, 1);
      result.nonzero  := thrice(DIGITS downto 1) xor once(DIGITS downto 1);
      result.negative := once(DIGITS downto 1);
    else
      result.nonzero := resize(k, DIGITS);
    end if;
    if LOW_DIGIT_FIRST then
      return (reversed(result.nonzero), reversed(result.negative));
    end if;
    return result;
  end function recoded;

  signal line, next_line : natural range MICROCODE'range := 0;
  signal fetched         : instruction_t                 := DO_NOTHING;
  signal running         : std_logic                     := '0';
  -- The cycles for which the fetched instruction has been current.
  signal waited          : idle_t                        := 0;
  signal moving_on       : boolean;

  signal scalar_digits : digits_t                                     := NO_DIGITS;
  signal inverting     : boolean                                      := false;
  signal position      : natural range 0 to maximum(DIGITS, WIDTH) - 1 := 0;

begin

  busy        <= running;
  moving_on   <= running = '1' and waited = fetched.idle and stalled = '0';
  instruction <= fetched when running = '1' and waited = 0 else DO_NOTHING;

  -- Each loop counts `position` down from its own length.
  process (all) is
  begin
    digit_nonzero  <= '0';
    digit_negative <= '0';
    if inverting and position < WIDTH then
      digit_nonzero <= EXPONENT(position);
    elsif not inverting and position < DIGITS then
      digit_nonzero  <= scalar_digits.nonzero(position);
      digit_negative <= scalar_digits.negative(position);
    end if;
  end process;

  process (all) is
  begin
    if running = '0' or (moving_on and fetched.flow = finish) then
      next_line <= 0;
    elsif not moving_on then
      next_line <= line;
    elsif fetched.flow = jump or (fetched.flow = skip and digit_nonzero = '0')
          or (fetched.flow = repeat and position /= 0) then
      next_line <= fetched.target;
    else
      next_line <= line + 1;
    end if;
  end process;

  rom : process (clk) is
  begin
    if rising_edge(clk) then
      fetched <= MICROCODE(next_line);
    end if;
  end process rom;

  process (clk) is
  begin
    if rising_edge(clk) then
      line <= next_line;
      done <= '0';
      if rst = '1' then
        running       <= '0';
        scalar_digits <= NO_DIGITS;
      elsif start = '1' then
        running       <= '1';
        waited        <= 0;
        scalar_digits <= recoded(scalar);
        inverting     <= false;
        position      <= DIGITS - 1;
      elsif moving_on then
        waited <= 0;
        if fetched.flow = finish then
          assert scalar_digits = NO_DIGITS report "the scalar was not wiped" severity failure;
          running <= '0';
          done    <= '1';
        elsif fetched.flow = repeat and position /= 0 then
          position <= position - 1;
        elsif fetched.flow = repeat then
          scalar_digits <= NO_DIGITS;
          inverting     <= true;
          position      <= WIDTH - 1;
        end if;
      elsif running = '1' and stalled = '0' then
        waited <= waited + 1;
      end if;
    end if;
  end process;

end architecture rtl;
