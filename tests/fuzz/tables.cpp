// Lists and CSV: how the input is cut into pieces must not matter, and the header and rows that `match` would
// write give the same identifiers again. The first byte picks the options.
#include <array>
#include <cstdlib>

#include "cli/io/identifier_reader.hpp"

namespace {

using namespace parcurve;

struct Reading {
  std::vector<std::string> identifiers;
  std::string rows;
  bool refused = false;

  bool operator==(const Reading&) const = default;
};

Reading read(ByteView input, std::size_t piece, const cli::TableOptions& options) {
  const auto source = [&](std::span<std::uint8_t> buffer) {
    const std::size_t count = std::min({piece, buffer.size(), input.size()});
    std::copy_n(input.begin(), count, buffer.begin());
    input = input.subspan(count);
    return count;
  };
  Reading reading;
  try {
    cli::IdentifierReader reader(source, options);
    std::string rows = reader.row();
    while (const auto identifier = reader.next()) {
      reading.identifiers.emplace_back(*identifier);
      rows += reader.row();
    }
    reading.rows = reader.encoded(rows);
  } catch (const std::runtime_error&) {
    return {.refused = true};
  }
  return reading;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  constexpr std::array encodings{"", "windows-1252", "utf-16", "utf-8"};
  cli::TableOptions options{.encoding = encodings[data[0] & 3]};
  if ((data[0] & 4) != 0) options.columns = {"a"};
  if ((data[0] & 20) == 20) options.columns.emplace_back("b");
  const bool separator_given = (data[0] & 12) == 12;
  if (separator_given) options.separator = ";";
  options.lines = options.columns.empty() && (data[0] & 32) != 0;
  const ByteView input(data + 1, size - 1);
  const Reading whole = read(input, size, options);
  if (whole != read(input, 3, options)) std::abort();
  // Without its "sep=" line, a table may read otherwise.
  if (!whole.refused && separator_given &&
      read(as_bytes(whole.rows), size, options).identifiers != whole.identifiers)
    std::abort();
  return 0;
}
