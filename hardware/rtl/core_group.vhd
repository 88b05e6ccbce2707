-- Cores that share one data path, for a design that takes a stream of requests. The ports are the top level's.
--
-- A core is a controller and a bank of registers, and works on one request. The group holds one point on its way in, and
-- one answer on its way out.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

use work.instruction_set.all;
use work.design.all;

entity core_group is
  generic (
    BANKS      : positive;
    UNIT_COUNT : positive
  );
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
end entity core_group;

architecture rtl of core_group is

  subtype cores_t is std_logic_vector(0 to BANKS - 1);
  type tags_t is array (cores_t'range) of tag_t;

  signal start, busy, done, stalled : cores_t;
  signal nonzero, negative          : cores_t;
  signal offered                    : program_t(cores_t'range);
  signal tags                       : tags_t  := (others => (others => '0'));
  signal is_on_curve                : cores_t := (others => '0');

  signal issued                        : instruction_t;
  signal reader, writer                : core_t;
  signal digit_nonzero, digit_negative : std_logic;

  -- Whose instruction the data path is carrying out.
  signal owner      : core_t := 0;
  signal operation  : operation_t;
  signal a, b       : element_t;
  signal test_holds : std_logic;
  signal wiped      : std_logic_vector(BANKS - 1 downto 0);

  -- The newest request's point, and which of its coordinates the core has yet to load.
  signal x, y               : element_t := (others => '0');
  signal holds_x, holds_y   : std_logic := '0';
  signal holds_answer       : std_logic := '0';
  signal accepts, may_store : std_logic;

begin

  in_ready  <= not ((and busy) or holds_x or holds_y or rst);
  accepts   <= in_valid and in_ready;
  out_valid <= holds_answer;
  may_store <= '0' when holds_answer = '1' or operation = store else '1';

  -- A request goes to the first core that is free.
  process (all) is
    variable unplaced : std_logic;
  begin
    unplaced       := accepts;
    digit_nonzero  <= '0';
    digit_negative <= '0';
    for core in cores_t'range loop
      start(core) <= unplaced and not busy(core);
      unplaced    := unplaced and busy(core);
      if reader = core then
        digit_nonzero  <= nonzero(core);
        digit_negative <= negative(core);
      end if;
    end loop;
  end process;

  each_core : for core in cores_t'range generate
    control : entity work.controller
      port map (
        clk => clk, rst => rst, start => start(core), scalar => unsigned(scalar), stalled => stalled(core),
        busy => busy(core), done => done(core), instruction => offered(core),
        digit_nonzero => nonzero(core), digit_negative => negative(core));
  end generate each_core;

  turns : entity work.arbiter
    generic map (BANKS => BANKS, UNIT_COUNT => UNIT_COUNT)
    port map (
      clk => clk, rst => rst, offered => offered, stalled => stalled, may_store => may_store,
      issued => issued, reader => reader, writer => writer);

  arithmetic : entity work.data_path
    generic map (BANKS => BANKS, UNIT_COUNT => UNIT_COUNT)
    port map (
      clk => clk, rst => rst, reading => issued, reader => reader, writer => writer,
      digit_nonzero => digit_nonzero, digit_negative => digit_negative, x => x, y => y,
      operation => operation, a => a, b => b, test_holds => test_holds, wiped => wiped);

  take_requests : process (clk) is
  begin
    if rising_edge(clk) then
      owner   <= reader;
      holds_x <= '0' when rst = '1' or operation = load_x else holds_x or accepts;
      holds_y <= '0' when rst = '1' or operation = load_y else holds_y or accepts;
      if accepts = '1' then
        x <= unsigned(x_in);
        y <= unsigned(y_in);
      end if;
      for core in cores_t'range loop
        assert done(core) /= '1' or wiped(core) = '1' report "the registers were not wiped" severity failure;
        if start(core) = '1' then
          tags(core)        <= in_tag;
          is_on_curve(core) <= is_reduced(x_in) and is_reduced(y_in);
        elsif operation = check and owner = core then
          is_on_curve(core) <= is_on_curve(core) and test_holds;
        end if;
      end loop;
    end if;
  end process take_requests;

  give_answers : process (clk) is
    variable tag      : tag_t;
    variable was_good : std_logic;
  begin
    if rising_edge(clk) then
      tag      := tags(0);
      was_good := is_on_curve(0);
      for core in cores_t'range loop
        if owner = core then
          tag      := tags(core);
          was_good := is_on_curve(core);
        end if;
      end loop;

      if rst = '1' or (holds_answer and out_ready) = '1' then
        holds_answer <= '0';
      elsif operation = store then
        holds_answer <= '1';
        out_tag      <= tag;
        valid        <= was_good;
        infinity     <= was_good and test_holds;
      end if;

      -- A product may be a shared secret, so it is cleared as soon as it has been taken.
      if rst = '1' or (holds_answer and out_ready) = '1' then
        x_out <= (others => '0');
        y_out <= (others => '0');
      elsif operation = store and was_good = '1' and test_holds = '0' then
        x_out <= std_logic_vector(a);
        y_out <= std_logic_vector(b);
      end if;
    end if;
  end process give_answers;

end architecture rtl;
