-- The top level, for a stream of requests: (x_out, y_out) = scalar * (x_in, y_in), under the request's tag. README.md
-- explains the ports.
--
-- The cores and the multipliers are dealt evenly to the groups, which take turns at each of the two sides.

library ieee;
use ieee.std_logic_1164.all;

use work.design.all;

entity scalar_multiplier is
  port (
    clk, rst        : in  std_logic;

    in_valid        : in  std_logic;
    in_ready        : out std_logic;
    in_tag          : in  tag_t;
    scalar          : in  std_logic_vector(SCALAR_BITS - 1 downto 0);
    x_in, y_in      : in  std_logic_vector(WIDTH - 1 downto 0);

    out_valid       : out std_logic;
    out_ready       : in  std_logic;
    out_tag         : out tag_t;
    valid, infinity : out std_logic;
    x_out, y_out    : out std_logic_vector(WIDTH - 1 downto 0)
  );
end entity scalar_multiplier;

architecture rtl of scalar_multiplier is

  type answer_t is record
    is_there        : std_logic;
    tag             : tag_t;
    valid, infinity : std_logic;
    x, y            : std_logic_vector(WIDTH - 1 downto 0);
  end record answer_t;

  type answers_t is array (0 to GROUPS - 1) of answer_t;
  -- One bit is set, for the group whose turn it is.
  subtype turn_t is std_logic_vector(0 to GROUPS - 1);

  constant FIRST_TURN : turn_t := (0 => '1', others => '0');

  signal in_turn, out_turn : turn_t := FIRST_TURN;
  signal has_room          : turn_t;
  signal answers           : answers_t;

begin

  each_group : for i in answers'range generate
    signal offers, takes : std_logic;
  begin
    offers <= in_valid and in_turn(i);
    takes  <= out_ready and out_turn(i);

    cores_of_it : entity work.core_group
      generic map (BANKS => (CORES + i) / GROUPS, UNIT_COUNT => (MULTIPLIERS + i) / GROUPS)
      port map (
        clk => clk, rst => rst,
        in_valid => offers, in_ready => has_room(i), in_tag => in_tag, scalar => scalar, x_in => x_in, y_in => y_in,
        out_valid => answers(i).is_there, out_ready => takes, out_tag => answers(i).tag, valid => answers(i).valid,
        infinity => answers(i).infinity, x_out => answers(i).x, y_out => answers(i).y);
  end generate each_group;

  in_ready <= or (has_room and in_turn);

  process (all) is
    variable answer : answer_t;
  begin
    answer := answers(0);
    for i in answers'range loop
      if out_turn(i) = '1' then
        answer := answers(i);
      end if;
    end loop;
    out_valid <= answer.is_there;
    out_tag   <= answer.tag;
    valid     <= answer.valid;
    infinity  <= answer.infinity;
    x_out     <= answer.x;
    y_out     <= answer.y;
  end process;

  process (clk) is
  begin
    if rising_edge(clk) then
      for i in turn_t'range loop
        if rst = '1' then
          in_turn(i)  <= FIRST_TURN(i);
          out_turn(i) <= FIRST_TURN(i);
        else
          -- Each side waits for its partner, so that neither withdraws what it has offered.
          if in_ready = '0' or in_valid = '1' then
            in_turn(i) <= in_turn((i + 1) mod GROUPS);
          end if;
          if out_valid = '0' or out_ready = '1' then
            out_turn(i) <= out_turn((i + 1) mod GROUPS);
          end if;
        end if;
      end loop;
    end if;
  end process;

end architecture rtl;
