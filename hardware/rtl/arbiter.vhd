-- Lets several cores share one data path: in each cycle it picks whose instruction is carried out.
--
-- A core waits while a register that its instruction names has yet to be written. A product goes to the next multiplier
-- in a ring, and is collected as soon as it is ready. That takes the adder, so only another product can start beside it.
-- The choices depend on the instructions alone, and never on a value.

library ieee;
use ieee.std_logic_1164.all;

use work.instruction_set.all;
use work.design.all;

entity arbiter is
  generic (
    BANKS      : positive;
    UNIT_COUNT : positive
  );
  port (
    clk, rst       : in  std_logic;
    -- Each core's next instruction, and whether it must offer that again.
    offered        : in  program_t(0 to BANKS - 1);
    stalled        : out std_logic_vector(0 to BANKS - 1);
    -- There is room for an answer.
    may_store      : in  std_logic;
    -- For the data path.
    issued         : out instruction_t;
    reader, writer : out core_t
  );
end entity arbiter;

architecture rtl of arbiter is

  subtype cores_t is std_logic_vector(0 to BANKS - 1);
  subtype registers_t is std_logic_vector(0 to REGISTERS - 1);
  type scoreboard_t is array (cores_t'range) of registers_t;

  -- A result that is on its way to a register.
  type errand_t is record
    active : std_logic;
    core   : core_t;
    dest   : address_t;
  end record errand_t;

  constant NO_ERRAND : errand_t := ('0', 0, 0);

  type errands_t is array (1 to UNIT_COUNT) of errand_t;
  type countdowns_t is array (1 to UNIT_COUNT) of natural range 0 to PRODUCT_CYCLES - 1;

  function includes (set : registers_t; address : address_t) return boolean is
    variable found : boolean := false;
  begin
    for i in set'range loop
      found := found or (address = i and set(i) = '1');
    end loop;
    return found;
  end function includes;

  -- A core keeps its turn until it must wait. Its products then start together, and it is soon ready for more.
  function next_turn (ready : cores_t; last : core_t) return core_t is
    variable chosen : core_t := 0;
  begin
    for core in BANKS - 1 downto 0 loop
      if ready(core) = '1' then
        chosen := core;
      end if;
    end loop;
    for core in BANKS - 1 downto 0 loop
      if ready(core) = '1' and last <= core then
        chosen := core;
      end if;
    end loop;
    return chosen;
  end function next_turn;

  signal unwritten                  : scoreboard_t := (others => (others => '0'));
  signal has_product, has_operation : cores_t;
  signal last_product               : core_t       := 0;
  signal last_operation             : core_t       := 0;

  signal running   : errands_t    := (others => NO_ERRAND);
  signal countdown : countdowns_t := (others => 0);
  signal next_unit : unit_t       := 1;

  -- The multiplier that has finished, if any.
  signal due              : unit_t;
  signal starts, operates : std_logic;
  signal chosen           : instruction_t;
  signal writing          : errand_t;
  signal written          : errand_t := NO_ERRAND;

begin

  each_core : for core in cores_t'range generate
    signal is_clear : boolean;
  begin
    is_clear <= not (includes(unwritten(core), offered(core).a) or includes(unwritten(core), offered(core).b)
                     or includes(unwritten(core), offered(core).test) or includes(unwritten(core), offered(core).dest))
                and (offered(core).operation /= store or may_store = '1');

    has_product(core)   <= '1' when is_clear and offered(core).operation = multiply else '0';
    has_operation(core) <= '1' when is_clear and offered(core).operation /= multiply
                                    and offered(core).operation /= none else '0';
    stalled(core)       <= '0' when offered(core).operation = none or ((starts or operates) = '1' and reader = core) else
                           '1';
  end generate each_core;

  find_turn : process (all) is
    variable finished : unit_t;
    variable is_free  : std_logic;
  begin
    finished := 0;
    is_free  := '1';
    for unit in running'range loop
      if running(unit).active = '1' and countdown(unit) = 0 then
        finished := unit;
      elsif running(unit).active = '1' and next_unit = unit then
        is_free := '0';
      end if;
    end loop;
    due    <= finished;
    starts <= is_free and (or has_product);
  end process find_turn;

  operates <= (or has_operation) and not starts when due = 0 else '0';
  reader   <= next_turn(has_product, last_product) when starts = '1' else next_turn(has_operation, last_operation);
  writer   <= writing.core;

  compose : process (all) is
    variable offer, instruction : instruction_t;
    variable errand             : errand_t;
  begin
    offer := DO_NOTHING;
    for core in cores_t'range loop
      if reader = core then
        offer := offered(core);
      end if;
    end loop;
    errand      := (operates, reader, offer.dest);
    instruction := offer;
    if operates = '0' then
      instruction.operation := none;
    end if;
    if starts = '1' then
      instruction.start := next_unit;
    end if;
    for unit in running'range loop
      if due = unit then
        errand                := running(unit);
        instruction.operation := collect;
      end if;
    end loop;
    instruction.source := due;
    instruction.dest   := errand.dest;
    chosen             <= offer;
    issued             <= instruction;
    writing            <= errand;
  end process compose;

  process (clk) is
  begin
    if rising_edge(clk) then
      written <= writing;
      for core in cores_t'range loop
        for i in registers_t'range loop
          if rst = '1' or (written.active = '1' and written.core = core and written.dest = i) then
            unwritten(core)(i) <= '0';
          elsif (starts or operates) = '1' and reader = core and chosen.dest = i then
            unwritten(core)(i) <= '1';
          end if;
        end loop;
      end loop;

      for unit in running'range loop
        if starts = '1' and next_unit = unit then
          running(unit)   <= ('1', reader, chosen.dest);
          countdown(unit) <= PRODUCT_CYCLES - 1;
        elsif countdown(unit) = 0 then
          running(unit).active <= '0';
        else
          countdown(unit) <= countdown(unit) - 1;
        end if;
      end loop;

      if starts = '1' then
        last_product <= reader;
        next_unit    <= 1 when next_unit = UNIT_COUNT else next_unit + 1;
      elsif operates = '1' then
        last_operation <= reader;
      end if;

      if rst = '1' then
        running        <= (others => NO_ERRAND);
        written        <= NO_ERRAND;
        next_unit      <= 1;
        last_product   <= 0;
        last_operation <= 0;
      end if;
    end if;
  end process;

end architecture rtl;
