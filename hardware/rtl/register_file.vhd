-- Field elements, with one write port and two asynchronous read ports, which suits distributed RAM. A bit beside
-- each register says whether it is zero, so that a test needs no third wide port.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity register_file is
  generic (
    WIDTH     : positive;
    REGISTERS : positive
  );
  port (
    clk        : in  std_logic;
    write      : in  std_logic;
    dest       : in  natural range 0 to REGISTERS - 1;
    value      : in  unsigned(WIDTH - 1 downto 0);
    a, b       : in  natural range 0 to REGISTERS - 1;
    at_a, at_b : out unsigned(WIDTH - 1 downto 0);
    is_zero    : out std_logic_vector(REGISTERS - 1 downto 0) := (others => '1')
  );
end entity register_file;

architecture rtl of register_file is

  type elements_t is array (0 to REGISTERS - 1) of unsigned(WIDTH - 1 downto 0);

  signal elements      : elements_t := (others => (others => '0'));
  signal value_is_zero : std_logic;

begin

  value_is_zero <= not (or value);

  process (clk) is
  begin
    if rising_edge(clk) then
      if write = '1' then
        elements(dest) <= value;
      end if;
    end if;
  end process;

  process (clk) is
  begin
    if rising_edge(clk) then
      -- GHDL 2.0 loses the clock of is_zero(dest) when it writes Verilog.
      for i in is_zero'range loop
        if write = '1' and dest = i then
          is_zero(i) <= value_is_zero;
        end if;
      end loop;
    end if;
  end process;

  at_a <= elements(a);
  at_b <= elements(b);

end architecture rtl;
