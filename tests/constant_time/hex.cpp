#include "cli/io/request_reader.hpp"
#include "constant_time/taint.hpp"

namespace parcurve::test {

void check_hex() {
  for (const std::size_t size : {1, 16, 63, 64}) {
    std::string digits(size, 'c');
    VALGRIND_MAKE_MEM_UNDEFINED(digits.data(), size);
    require_tainted(as_bytes(to_hex(from_hex(digits))).data() + 1);
  }

  // The reader of `parcurve mul` looks for separators. So that no digit might be one, only the low three bits
  // of each are secret here.
  for (const std::string before : {"", "0x", "point,scalar,note\nG,\""}) {
    const std::string digits(64, '5');
    std::string text = before + digits + (before.size() > 2 ? "\",\r\n" : " G\n");
    const Bytes undefined_bits(digits.size(), 7);
    VALGRIND_SET_VBITS(&text[before.size()], undefined_bits.data(), digits.size());
    for (const auto scalars : {cli::ScalarField::number, cli::ScalarField::hex, cli::ScalarField::decimal}) {
      if (scalars == cli::ScalarField::decimal && before == "0x") continue;
      // The second request shows that the first is hex.
      const std::string both = text + (before.size() > 2 ? "G,a,\n" : "a G\n");
      cli::RequestReader reader(source_of(as_bytes(both)), as_bytes("G"), scalars);
      cli::RequestLines lines;
      reader.read(lines, 2, [] { return false; });
      require_tainted(&lines.request(lines.entries.at(0)).scalar.back());
    }
  }
}

}  // namespace parcurve::test
