#pragma once

#include <algorithm>
#include <cctype>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// The request lines of `simulate`. It serves a simulation, so nothing here is constant-time.
namespace simulation {

inline constexpr std::size_t max_line_bytes = 65536;

struct Design {
  std::size_t scalar_bits;
  /// The bits of a coordinate.
  std::size_t width;
  /// Uncompressed, in hex.
  std::string_view generator;
  /// While the design has work, it gives an answer at least this often.
  unsigned long max_cycles;

  std::size_t coordinate_digits() const { return (width + 7) / 8 * 2; }
};

/// In lower-case hex, padded to whole bytes of the design's sizes.
struct Request {
  std::string scalar, x, y;
};

/// In lower case, without quotes, separators or a comment.
inline std::vector<std::string> fields_of(std::string_view line) {
  if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
  std::vector<std::string> fields(1);
  for (const char c : line.substr(0, line.find('#'))) {
    if (std::string_view(" \t,;|\"").find(c) == std::string_view::npos) {
      fields.back() += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    } else if (!fields.back().empty()) {
      fields.emplace_back();
    }
  }
  if (fields.back().empty()) fields.pop_back();
  return fields;
}

inline std::string hex_digits(std::string field, const std::string& what) {
  if (field.starts_with("0x")) field.erase(0, 2);
  if (field.empty() || field.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw std::invalid_argument("the " + what + " is not hexadecimal");
  return field;
}

/// Nothing for a blank line, a comment or the header. Throws std::invalid_argument, and repeats no scalar.
inline std::optional<Request> read_request(std::string_view line, const Design& design) {
  if (line.size() > max_line_bytes)
    throw std::invalid_argument("the line is too long: the limit is 65536 bytes");
  const std::vector<std::string> fields = fields_of(line);
  if (fields.empty() || fields == std::vector<std::string>{"scalar", "point"}) return {};
  if (fields.size() != 2) throw std::invalid_argument("a request is a scalar and then a point");

  std::string scalar = hex_digits(fields[0], "scalar");
  scalar.erase(0, scalar.find_first_not_of('0'));
  if (4 * scalar.size() > design.scalar_bits) throw std::invalid_argument("the scalar is out of range");
  scalar.insert(0, design.scalar_bits / 4 - scalar.size(), '0');

  const std::string point = fields[1] == "g" ? std::string(design.generator) : hex_digits(fields[1], "point");
  const std::size_t digits = design.coordinate_digits();
  if (point.size() != 2 + 2 * digits || !point.starts_with("04")) {
    throw std::invalid_argument("the point must be G, or uncompressed: 04 and then " +
                                std::to_string(2 * digits) + " digits");
  }
  Request request{scalar, point.substr(2, digits), point.substr(2 + digits)};
  for (const std::string& coordinate : {request.x, request.y}) {
    if (std::stoul(coordinate.substr(0, 2), nullptr, 16) >> (design.width + 8 - 4 * digits) != 0)
      throw std::invalid_argument("a coordinate is too wide for the field");
  }
  return request;
}

}  // namespace simulation
