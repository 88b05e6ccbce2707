-- Streams the requests of vectors.vhd through the design, and stops with a failure at the first wrong answer or breach
-- of the interface. By default it goes round them until every core has had two. It leaves gaps between requests, and
-- makes some answers wait.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

use work.design.all;
use work.vectors.all;

entity testbench is
  generic (
    -- How many requests to run.
    CASES : positive := maximum(REQUESTS'length, 2 * CORES)
  );
end entity testbench;

architecture behaviour of testbench is

  signal clk, rst, in_valid, out_ready        : std_logic                                  := '0';
  signal in_tag, out_tag                      : tag_t                                      := (others => '0');
  signal scalar                               : std_logic_vector(SCALAR_BITS - 1 downto 0) := (others => '0');
  signal x_in, y_in, x_out, y_out             : std_logic_vector(WIDTH - 1 downto 0)       := (others => '0');
  signal in_ready, out_valid, valid, infinity : std_logic;

  function request_at (number : positive) return request_t is
  begin
    return REQUESTS(1 + (number - 1) mod REQUESTS'length);
  end function request_at;

begin

  under_test : entity work.scalar_multiplier
    port map (
      clk => clk, rst => rst,
      in_valid => in_valid, in_ready => in_ready, in_tag => in_tag, scalar => scalar, x_in => x_in, y_in => y_in,
      out_valid => out_valid, out_ready => out_ready, out_tag => out_tag, valid => valid, infinity => infinity,
      x_out => x_out, y_out => y_out);

  process is
    variable cycle, sent, received, silence : natural := 0;
    variable answered                       : boolean_vector(1 to CASES) := (others => false);
    variable number, left_waiting           : natural := 0;
    variable request                        : request_t;

    -- The outputs have settled for the next rising edge when it returns.
    procedure fall is
    begin
      clk <= '0';
      wait for 5 ns;
    end procedure fall;

    procedure rise is
    begin
      clk <= '1';
      wait for 5 ns;
    end procedure rise;

    procedure expect (holds : boolean; fault : string) is
    begin
      assert holds report "request " & to_string(number) & ": " & fault severity failure;
    end procedure expect;
  begin
    -- A reset abandons the requests that are under way. Their tag is 0, which no later one has.
    for i in 0 to 40 loop
      rst      <= '1' when i mod 40 = 0 else '0';
      in_valid <= '1';
      fall;
      rise;
    end loop;
    rst <= '0';

    while received < CASES loop
      request  := request_at(sent + 1);
      in_valid <= '1' when sent < CASES and cycle mod 7 /= 3 else '0';
      in_tag   <= std_logic_vector(to_unsigned(sent + 1, tag_t'length));
      scalar   <= request.scalar;
      x_in     <= request.x;
      y_in     <= request.y;
      -- The first answer waits for a while, and others for a few cycles.
      out_ready <= '1' when left_waiting /= 0 and silence > 300 * boolean'pos(received = 0) + received mod 3 else
                   '1' when received mod 3 = 1 else
                   '0';
      fall;

      if in_valid = '1' and in_ready = '1' then
        sent := sent + 1;
      end if;
      silence := silence + 1;
      expect(silence <= MAX_CYCLES + 300, "no answer came");
      if out_valid = '1' then
        number := to_integer(unsigned(out_tag));
        expect(number >= 1 and number <= sent and not answered(number), "no request waits under this tag");
        expect(left_waiting = 0 or left_waiting = number, "it displaced an answer that had not been taken");
        request := request_at(number);
        expect(valid = request.valid and infinity = request.infinity, "wrong flags");
        expect(x_out = request.product_x and y_out = request.product_y, "wrong product");
        if left_waiting = 0 then
          silence := 0;
        end if;
        left_waiting := number;
        if out_ready = '1' then
          report "request " & to_string(number) & " is right, in cycle " & to_string(cycle);
          answered(number) := true;
          received         := received + 1;
          left_waiting     := 0;
        end if;
      else
        expect(left_waiting = 0, "its answer was withdrawn");
        expect(unsigned(x_out) = 0 and unsigned(y_out) = 0, "its product was not wiped");
      end if;
      rise;
      cycle := cycle + 1;
    end loop;

    -- The last core has yet to wipe its registers, which the design itself checks.
    in_valid <= '0';
    for i in 1 to 16 * (PRODUCT_CYCLES + REGISTERS) loop
      fall;
      expect(out_valid = '0', "another answer followed the last");
      rise;
    end loop;
    report "all requests passed";
    wait;
  end process;

end architecture behaviour;
