-- Gives the design few enough pins to be placed on a real part. The requests shift in and the answers shift out, so
-- that every port has a flip-flop and no logic can be optimised away.

library ieee;
use ieee.std_logic_1164.all;

use work.design.all;

entity few_pins is
  port (
    clk        : in  std_logic;
    serial_in  : in  std_logic;
    serial_out : out std_logic
  );
end entity few_pins;

architecture rtl of few_pins is

  signal scalar                   : std_logic_vector(SCALAR_BITS - 1 downto 0);
  signal x_in, y_in, x_out, y_out : std_logic_vector(WIDTH - 1 downto 0);
  signal in_tag, out_tag          : tag_t;
  signal controls, flags          : std_logic_vector(3 downto 0);
  signal answer                   : std_logic_vector(2 * WIDTH + tag_t'length + flags'length - 1 downto 0);

begin

  routed : entity work.scalar_multiplier
    port map (
      clk => clk, rst => controls(0),
      in_valid => controls(1), in_ready => flags(0), in_tag => in_tag, scalar => scalar, x_in => x_in, y_in => y_in,
      out_valid => flags(1), out_ready => controls(2), out_tag => out_tag, valid => flags(2), infinity => flags(3),
      x_out => x_out, y_out => y_out);

  serial_out <= answer(answer'high);

  process (clk) is
  begin
    if rising_edge(clk) then
      controls <= controls(2 downto 0) & serial_in;
      in_tag   <= in_tag(tag_t'high - 1 downto 0) & controls(3);
      scalar   <= scalar(SCALAR_BITS - 2 downto 0) & in_tag(tag_t'high);
      x_in     <= x_in(WIDTH - 2 downto 0) & scalar(SCALAR_BITS - 1);
      y_in     <= y_in(WIDTH - 2 downto 0) & x_in(WIDTH - 1);
      answer   <= flags & out_tag & x_out & y_out when controls(3) = '1' else answer(answer'high - 1 downto 0) & '0';
    end if;
  end process;

end architecture rtl;
