-- Gives the design the requests of vectors.vhd, and stops with a failure at the first wrong answer, wrong count of
-- cycles or breach of the interface.

library ieee;
use ieee.std_logic_1164.all;

use work.design.all;
use work.vectors.all;

entity testbench is
  generic (
    -- How many of the requests to run.
    CASES : positive := REQUESTS'length
  );
end entity testbench;

architecture behaviour of testbench is

  signal clk, rst, start             : std_logic                                  := '0';
  signal scalar                      : std_logic_vector(SCALAR_BITS - 1 downto 0) := (others => '0');
  signal x_in, y_in, x_out, y_out    : std_logic_vector(WIDTH - 1 downto 0)       := (others => '0');
  signal busy, done, valid, infinity : std_logic;

begin

  under_test : entity work.scalar_multiplier
    port map (
      clk => clk, rst => rst, start => start, scalar => scalar, x_in => x_in, y_in => y_in,
      busy => busy, done => done, valid => valid, infinity => infinity, x_out => x_out, y_out => y_out);

  process is
    procedure tick (count : positive := 1) is
    begin
      for i in 1 to count loop
        clk <= '0';
        wait for 5 ns;
        clk <= '1';
        wait for 5 ns;
      end loop;
    end procedure tick;

    procedure expect (holds : boolean; number : natural; fault : string) is
    begin
      assert holds report "request " & to_string(number) & ": " & fault severity failure;
    end procedure expect;

    variable request : request_t;
  begin
    -- A reset abandons a request.
    rst   <= '1';
    tick;
    rst   <= '0';
    start <= '1';
    tick(40);
    rst   <= '1';
    tick;
    rst   <= '0';
    expect(busy = '0' and done = '0' and valid = '0', 0, "it runs on after a reset");

    for number in 1 to minimum(CASES, REQUESTS'length) loop
      request := REQUESTS(number);
      scalar  <= request.scalar;
      x_in    <= request.x;
      y_in    <= request.y;
      start   <= '1';
      tick;
      -- While it is busy, other inputs and another start change nothing.
      scalar  <= not request.scalar;
      x_in    <= not request.x;
      y_in    <= not request.y;
      for cycle in 1 to request.cycles loop
        expect(busy = '1' and done = '0', number, "done before cycle " & to_string(request.cycles));
        tick;
      end loop;
      start <= '0';
      expect(busy = '0' and done = '1', number, "not done in cycle " & to_string(request.cycles));
      for cycle in 1 to 3 loop
        expect(valid = request.valid and infinity = request.infinity, number, "wrong flags");
        expect(x_out = request.product_x and y_out = request.product_y, number, "wrong product");
        tick;
        expect(busy = '0' and done = '0', number, "it is not idle afterwards");
      end loop;
      report "request " & to_string(number) & " is right, in " & to_string(request.cycles) & " cycles";
    end loop;
    report "all requests passed";
    wait;
  end process;

end architecture behaviour;
