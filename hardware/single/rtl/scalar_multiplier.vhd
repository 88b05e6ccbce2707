-- The top level, for one request at a time: (x_out, y_out) = scalar * (x_in, y_in). README.md has the timing diagram.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

use work.instruction_set.all;
use work.design.all;

entity scalar_multiplier is
  port (
    clk          : in  std_logic;
    -- Synchronous.
    rst          : in  std_logic;
    -- Takes the three inputs, unless it is busy.
    start        : in  std_logic;
    scalar       : in  std_logic_vector(SCALAR_BITS - 1 downto 0);
    x_in, y_in   : in  std_logic_vector(WIDTH - 1 downto 0);
    busy         : out std_logic;
    -- High for one cycle. The four outputs below hold from then until the next start.
    done         : out std_logic;
    -- The input was a point of the curve. If it was not, the other three are zero.
    valid        : out std_logic;
    -- The product is the neutral element, and x_out and y_out are zero.
    infinity     : out std_logic;
    x_out, y_out : out std_logic_vector(WIDTH - 1 downto 0)
  );
end entity scalar_multiplier;

architecture rtl of scalar_multiplier is

  signal accepted                      : std_logic;
  signal digit_nonzero, digit_negative : std_logic;
  signal instruction                   : instruction_t;

  signal operation  : operation_t;
  signal a, b       : element_t;
  signal test_holds : std_logic;
  signal wiped      : std_logic_vector(0 downto 0);

  -- The request's point, and later the answer.
  signal x, y : element_t := (others => '0');

begin

  accepted <= start and not busy and not rst;

  control : entity work.controller
    port map (
      clk => clk, rst => rst, start => accepted, scalar => unsigned(scalar), stalled => '0', busy => busy,
      done => done, instruction => instruction, digit_nonzero => digit_nonzero, digit_negative => digit_negative);

  arithmetic : entity work.data_path
    generic map (BANKS => 1, UNIT_COUNT => MULTIPLIERS)
    port map (
      clk => clk, rst => rst, reading => instruction, reader => 0, writer => 0,
      digit_nonzero => digit_nonzero, digit_negative => digit_negative, x => x, y => y,
      operation => operation, a => a, b => b, test_holds => test_holds, wiped => wiped);

  ports : process (clk) is
  begin
    if rising_edge(clk) then
      assert done /= '1' or wiped = "1" report "the registers were not wiped" severity failure;
      if rst = '1' then
        valid    <= '0';
        infinity <= '0';
      elsif accepted = '1' then
        x        <= unsigned(x_in);
        y        <= unsigned(y_in);
        valid    <= is_reduced(x_in) and is_reduced(y_in);
        infinity <= '0';
      elsif operation = check then
        valid <= valid and test_holds;
      elsif operation = store then
        x        <= a when valid = '1' and test_holds = '0' else (others => '0');
        y        <= b when valid = '1' and test_holds = '0' else (others => '0');
        infinity <= valid and test_holds;
      end if;
    end if;
  end process ports;

  x_out <= std_logic_vector(x);
  y_out <= std_logic_vector(y);

end architecture rtl;
