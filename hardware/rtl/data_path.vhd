-- The registers, the multipliers and the adder, which carry out one instruction a cycle.
--
-- An instruction reads its operands in one cycle. In the next, a multiplier takes them, or the adder's result is
-- written. A finished product goes through the adder too, which reduces it.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

use work.instruction_set.all;
use work.design.all;

entity data_path is
  generic (
    -- Each core that it serves has a bank of registers.
    BANKS      : positive;
    UNIT_COUNT : positive
  );
  port (
    clk, rst                      : in  std_logic;
    reading                       : in  instruction_t;
    -- The cores whose registers the instruction reads and writes.
    reader, writer                : in  core_t;
    digit_nonzero, digit_negative : in  std_logic;
    -- The request's point.
    x, y                          : in  element_t;
    -- Of the instruction that was read in the cycle before.
    operation                     : out operation_t;
    a, b                          : out element_t := (others => '0');
    test_holds                    : out std_logic := '0';
    -- Which banks hold only zeros. Only a simulation looks at it.
    wiped                         : out std_logic_vector(BANKS - 1 downto 0)
  );
end entity data_path;

architecture rtl of data_path is

  type products_t is array (1 to UNIT_COUNT) of unsigned(WIDTH downto 0);
  subtype place_t is natural range 0 to BANKS * REGISTERS - 1;

  function place_of (core : core_t; address : address_t) return place_t is
    variable first, offset : place_t := 0;
  begin
    for bank in 0 to BANKS - 1 loop
      if core = bank then
        first := bank * REGISTERS;
      end if;
    end loop;
    if address < REGISTERS then
      offset := address;
    end if;
    return first + offset;
  end function place_of;

  function operand (address : address_t; from_register : element_t) return element_t is
  begin
    for i in CONSTANTS'range loop
      if address = FIRST_CONSTANT + i then
        return CONSTANTS(i);
      end if;
    end loop;
    return from_register;
  end function operand;

  signal read_a, read_b, read_test : place_t;
  signal at_a, at_b                : element_t;
  signal is_zero                   : std_logic_vector(place_t'high downto 0);

  signal executing : instruction_t := DO_NOTHING;
  signal dest      : place_t       := 0;

  signal products        : products_t;
  signal subtract, write : std_logic;
  signal augend          : unsigned(WIDTH downto 0);
  signal addend, result  : element_t;

begin

  operation <= executing.operation;
  read_a    <= place_of(reader, reading.a);
  read_b    <= place_of(reader, reading.b);
  read_test <= place_of(reader, reading.test);

  storage : entity work.register_file
    generic map (WIDTH => WIDTH, REGISTERS => BANKS * REGISTERS)
    port map (
      clk => clk, write => write, dest => dest, value => result, a => read_a, b => read_b,
      at_a => at_a, at_b => at_b, is_zero => is_zero);

  each_bank : for bank in wiped'range generate
    wiped(bank) <= and is_zero((bank + 1) * REGISTERS - 1 downto bank * REGISTERS);
  end generate each_bank;

  read_operands : process (clk) is
  begin
    if rising_edge(clk) then
      executing  <= DO_NOTHING when rst = '1' else reading;
      dest       <= place_of(writer, reading.dest);
      a          <= operand(reading.a, at_a);
      b          <= operand(reading.b, at_b);
      test_holds <= not digit_nonzero when reading.test = DIGIT_IS_ZERO else
                    not digit_negative when reading.test = DIGIT_IS_NOT_NEGATIVE else
                    is_zero(read_test);
    end if;
  end process read_operands;

  multiplier_bank : for i in products'range generate
    signal begins  : std_logic;
    signal product : unsigned(WIDTH downto 0);
  begin
    begins      <= '1' when executing.start = i else '0';
    products(i) <= product;

    over_a_prime : if MULTIPLIER_KIND = montgomery generate
      multiplier : entity work.prime_multiplier
        generic map (
          WIDTH => WIDTH, MODULUS => MODULUS, DIGIT_BITS => DIGIT_BITS, CLEARING => CLEARING, SLICE_BITS => SLICE_BITS)
        port map (clk => clk, start => begins, a => a, b => b, product => product);
    end generate over_a_prime;

    bit_by_bit : if MULTIPLIER_KIND = carry_save generate
      multiplier : entity work.carry_save_multiplier
        generic map (WIDTH => WIDTH, MODULUS => MODULUS)
        port map (clk => clk, start => begins, a => a, b => b, product => product);
    end generate bit_by_bit;

    over_two : if MULTIPLIER_KIND = polynomial generate
      multiplier : entity work.binary_multiplier
        generic map (WIDTH => WIDTH, MODULUS => MODULUS, DIGIT_BITS => DIGIT_BITS)
        port map (clk => clk, start => begins, a => a, b => b, product => product(WIDTH - 1 downto 0));
      product(WIDTH) <= '0';
    end generate over_two;
  end generate multiplier_bank;

  choose_terms : process (all) is
  begin
    augend <= '0' & a;
    addend <= (others => '0');
    if executing.operation = add or executing.operation = sub then
      addend <= b;
    elsif executing.operation = pick and test_holds = '0' then
      augend <= '0' & b;
    elsif executing.operation = load_x then
      augend <= '0' & x;
    elsif executing.operation = load_y then
      augend <= '0' & y;
    end if;
    for i in products'range loop
      if executing.source = i then
        augend <= products(i);
      end if;
    end loop;
  end process choose_terms;

  subtract <= '1' when executing.operation = sub else '0';
  write    <= '0' when executing.operation = none or executing.operation = check or executing.operation = store else
              '1';

  adder : entity work.field_adder
    generic map (WIDTH => WIDTH, MODULUS => MODULUS, BINARY => BINARY)
    port map (subtract => subtract, a => augend, b => addend, result => result);

end architecture rtl;
