-- The top level: (x_out, y_out) = scalar * (x_in, y_in). README.md has the timing diagram.
--
-- An instruction reads its operands in one cycle. In the next, a multiplier takes them, or the adder's result is
-- written. A finished product goes through the adder too, which reduces it.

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

  type products_t is array (1 to MULTIPLIERS) of unsigned(WIDTH downto 0);

  function register_of (address : address_t) return natural is
  begin
    if address < REGISTERS then
      return address;
    end if;
    return 0;
  end function register_of;

  function operand (address : address_t; from_register : element_t) return element_t is
  begin
    for i in CONSTANTS'range loop
      if address = FIRST_CONSTANT + i then
        return CONSTANTS(i);
      end if;
    end loop;
    return from_register;
  end function operand;

  function is_reduced (value : std_logic_vector) return std_logic is
    -- GHDL 2.0 cannot synthesise this on 33 to 63 bits unless both sides have one width.
    constant DIFFERENCE : unsigned(WIDTH downto 0) := resize(unsigned(value), WIDTH + 1) - ('0' & MODULUS);
  begin
    if BINARY then
      return '1';
    end if;
    return DIFFERENCE(WIDTH);
  end function is_reduced;

  signal accepted                      : std_logic;
  signal digit_nonzero, digit_negative : std_logic;

  signal reading                   : instruction_t;
  signal read_a, read_b, read_test : natural range 0 to REGISTERS - 1;
  signal at_a, at_b                : element_t;
  signal test_is_zero, wiped       : std_logic;

  signal executing  : instruction_t := DO_NOTHING;
  signal a, b       : element_t     := (others => '0');
  signal test_holds : std_logic     := '0';

  signal products        : products_t;
  signal subtract, write : std_logic;
  signal augend          : unsigned(WIDTH downto 0);
  signal addend, result  : element_t;
  signal dest            : natural range 0 to REGISTERS - 1;

  -- The request's point, and later the answer.
  signal x, y : element_t := (others => '0');

begin

  accepted <= start and not busy and not rst;

  control : entity work.controller
    port map (
      clk => clk, rst => rst, start => accepted, scalar => unsigned(scalar), busy => busy, done => done,
      instruction => reading, digit_nonzero => digit_nonzero, digit_negative => digit_negative);

  read_a    <= register_of(reading.a);
  read_b    <= register_of(reading.b);
  read_test <= register_of(reading.test);
  dest      <= register_of(executing.dest);

  storage : entity work.register_file
    generic map (WIDTH => WIDTH, REGISTERS => REGISTERS)
    port map (
      clk => clk, write => write, dest => dest, value => result, a => read_a, b => read_b, test => read_test,
      at_a => at_a, at_b => at_b, test_is_zero => test_is_zero, all_are_zero => wiped);

  read_operands : process (clk) is
  begin
    if rising_edge(clk) then
      assert done /= '1' or wiped = '1' report "the registers were not wiped" severity failure;
      executing  <= DO_NOTHING when rst = '1' else reading;
      a          <= operand(reading.a, at_a);
      b          <= operand(reading.b, at_b);
      test_holds <= not digit_nonzero when reading.test = DIGIT_IS_ZERO else
                    not digit_negative when reading.test = DIGIT_IS_NOT_NEGATIVE else
                    test_is_zero;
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
        generic map (WIDTH => WIDTH, MODULUS => MODULUS, DIGIT_BITS => DIGIT_BITS, CLEARING => CLEARING)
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

  ports : process (clk) is
  begin
    if rising_edge(clk) then
      if rst = '1' then
        valid    <= '0';
        infinity <= '0';
      elsif accepted = '1' then
        x        <= unsigned(x_in);
        y        <= unsigned(y_in);
        valid    <= is_reduced(x_in) and is_reduced(y_in);
        infinity <= '0';
      elsif executing.operation = check then
        valid <= valid and test_holds;
      elsif executing.operation = store then
        x        <= a when valid = '1' and test_holds = '0' else (others => '0');
        y        <= b when valid = '1' and test_holds = '0' else (others => '0');
        infinity <= valid and test_holds;
      end if;
    end if;
  end process ports;

  x_out <= std_logic_vector(x);
  y_out <= std_logic_vector(y);

end architecture rtl;
