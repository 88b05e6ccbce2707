#include "arrow_values.hpp"

#include <gmpxx.h>
#include <nanobind/nanobind.h>

#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <utility>

#include "parcurve/support/bytes.hpp"

namespace parcurve::python {
namespace {

/// A buffer need not be aligned.
template <class T>
T load(const void* buffer, std::int64_t i) {
  T value;
  std::memcpy(&value, static_cast<const char*>(buffer) + i * static_cast<std::int64_t>(sizeof(T)), sizeof(T));
  return value;
}

std::string_view bytes_at(const void* buffer, std::int64_t start, std::int64_t size) {
  return {static_cast<const char*>(buffer) + start, static_cast<std::size_t>(size)};
}

/// An unsigned number of 64 bits comes back with its bits unchanged.
std::int64_t integer_at(char format, const void* buffer, std::int64_t i) {
  switch (format) {
    case 'c':
      return load<std::int8_t>(buffer, i);  // NOLINT(bugprone-signed-char-misuse)
    case 'C':
      return load<std::uint8_t>(buffer, i);
    case 's':
      return load<std::int16_t>(buffer, i);
    case 'S':
      return load<std::uint16_t>(buffer, i);
    case 'i':
      return load<std::int32_t>(buffer, i);
    case 'I':
      return load<std::uint32_t>(buffer, i);
    default:
      return load<std::int64_t>(buffer, i);
  }
}

/// The numbers after the colon of a format such as "d:38,0,128". One that is left out keeps its default.
std::array<int, 3> numbers_in(const char* format) {
  std::array<int, 3> numbers{0, 0, 128};
  char* next = const_cast<char*>(format) + 1;
  for (int& number : numbers) {
    if (*next != '\0') number = static_cast<int>(std::strtol(next + 1, &next, 10));
  }
  return numbers;
}

/// A view of 16 bytes holds a string of up to 12 itself, and otherwise says where in which buffer it lies.
std::string_view view_at(const ArrowArray& array, std::int64_t i) {
  const auto [size, prefix, buffer, start] = load<std::array<std::int32_t, 4>>(array.buffers[1], i);
  return size <= 12 ? bytes_at(array.buffers[1], 16 * i + 4, size)
                    : bytes_at(array.buffers[2 + buffer], start, size);
}

/// A little-endian number in two's complement, with `scale` of its digits after the point. A whole one gets
/// no point.
std::string decimal_text(std::string_view bytes, int scale) {
  mpz_class number;
  mpz_import(number.get_mpz_t(), bytes.size(), -1, 1, 0, 0, bytes.data());
  const bool negative = (bytes.back() & 0x80) != 0;
  if (negative) number = (mpz_class(1) << 8 * bytes.size()) - number;
  std::string digits = number.get_str();
  if (scale < 0 && number != 0) digits.append(static_cast<std::size_t>(-scale), '0');
  if (const auto places = static_cast<std::size_t>(scale); scale > 0) {
    digits.insert(0, std::max(places + 1, digits.size()) - digits.size(), '0');
    digits.insert(digits.size() - places, ".");
    if (digits.find_last_not_of('0') + places + 1 == digits.size()) digits.resize(digits.size() - places - 1);
  }
  return (negative ? "-" : "") + digits;
}

std::int64_t ticks_in_a_day(std::string_view format) {
  if (format == "tdD") return 1;
  return std::int64_t{86'400} * (format[2] == 's'   ? 1
                                 : format[2] == 'm' ? 1000
                                 : format[2] == 'u' ? 1'000'000
                                                    : 1'000'000'000);
}

std::string date_text(std::int64_t ticks, std::int64_t in_a_day) {
  using namespace std::chrono;
  const sys_days day{days(ticks / in_a_day)};
  if (ticks % in_a_day != 0 || day < sys_days(year(1) / 1 / 1) || day > sys_days(year(9999) / 12 / 31))
    throw std::invalid_argument(
        "the identifier has a time of day, or is no date of the years 1 to 9999; write it as text, as the "
        "other party does");
  const year_month_day date(day);
  std::array<char, 24> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02u", static_cast<int>(date.year()),
                static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  return text.data();
}

std::string uuid_text(std::string_view bytes) {
  std::string text = to_hex(as_bytes(bytes));
  for (const std::size_t place : {20, 16, 12, 8}) text.insert(place, "-");
  return text;
}

/// An extension type stores its values as those of a plain one, and has its name among the metadata.
std::string_view extension_of(const ArrowSchema& schema) {
  const char* next = schema.metadata;
  const auto take_size = [&] { return load<std::int32_t>(std::exchange(next, next + 4), 0); };
  const auto take_text = [&] {
    const std::int32_t size = take_size();
    return bytes_at(std::exchange(next, next + size), 0, size);
  };
  for (std::int32_t pairs = next != nullptr ? take_size() : 0; pairs > 0; --pairs) {
    const std::string_view key = take_text();
    if (const std::string_view value = take_text(); key == "ARROW:extension:name") return value;
  }
  return {};
}

/// As polars and pyarrow hold an array of uint8 with two dimensions.
bool has_rows_of_bytes(const ArrowSchema& schema) {
  return std::string_view(schema.format).starts_with("+w:") &&
         std::string_view(schema.children[0]->format) == "C";
}

/// `read` takes a place in the buffers, and gives a view or a string.
template <class Read>
ValueAt unless_null(const ArrowArray& array, Read read) {
  return
      [&array, read, kept = decltype(read(0))()](std::int64_t i) mutable -> std::optional<std::string_view> {
        if (is_null(array, i)) return std::nullopt;
        return kept = read(array.offset + i);
      };
}

ValueAt values_in_dictionary(const ArrowSchema& schema, const ArrowArray& array) {
  return [&, entry = values_of(*schema.dictionary, *array.dictionary)](std::int64_t i) {
    return is_null(array, i) ? std::nullopt
                             : entry(integer_at(schema.format[0], array.buffers[1], array.offset + i));
  };
}

/// A row that lacks a byte is missing.
ValueAt values_in_rows(const ArrowSchema& schema, const ArrowArray& array) {
  return
      [&array, size = numbers_in(schema.format + 1)[0]](std::int64_t i) -> std::optional<std::string_view> {
        const ArrowArray& bytes = *array.children[0];
        const std::int64_t start = (array.offset + i) * size;
        if (is_null(array, i)) return std::nullopt;
        for (std::int64_t j = 0; j < size && bytes.null_count != 0; ++j) {
          if (is_null(bytes, start + j)) return std::nullopt;
        }
        return bytes_at(bytes.buffers[1], bytes.offset + start, size);
      };
}

/// The first child says where each run of one value ends, and the second has those values.
ValueAt values_in_runs(const ArrowSchema& schema, const ArrowArray& array) {
  return [&, of_run = values_of(*schema.children[1], *array.children[1])](std::int64_t i) {
    const ArrowArray& ends = *array.children[0];
    std::int64_t run = 0;
    for (std::int64_t last = ends.length - 1; run < last;) {
      const std::int64_t middle = run + (last - run) / 2;
      const bool is_past = integer_at(schema.children[0]->format[0], ends.buffers[1], ends.offset + middle) <=
                           array.offset + i;
      (is_past ? run : last) = middle + (is_past ? 1 : 0);
    }
    return of_run(run);
  };
}

}  // namespace

bool is_null(const ArrowArray& array, std::int64_t i) {
  if (array.null_count == 0 || array.buffers[0] == nullptr) return false;
  return (load<std::uint8_t>(array.buffers[0], (array.offset + i) / 8) >> (array.offset + i) % 8 & 1) == 0;
}

std::string digits_of(double number) {
  if (std::isnan(number)) return "";
  // From 2^53 on, a float stands for more than one whole number.
  if (std::abs(number) < 0x1p53 && std::trunc(number) == number)
    return std::to_string(static_cast<std::int64_t>(number));
  throw std::invalid_argument(
      "the identifier is a float that is not whole, or may have lost digits; read that column as str");
}

const char* kind_of(const ArrowSchema& schema) {
  const std::string_view format = schema.format;
  const auto refuse = [](std::string_view type) {
    return nanobind::type_error(("an Arrow column of the type '" + std::string(type) +
                                 "' holds no plain text, bytes, numbers or dates; cast it to one of those")
                                    .c_str());
  };
  const std::string_view extension = extension_of(schema);
  if (extension == "arrow.uuid" && format == "w:16") return "str";
  if (!extension.empty() && extension != "arrow.json") throw refuse(extension);
  if (has_rows_of_bytes(schema)) return "bytes";
  // The format of polars' Int128.
  if (format == "_pli128") return "int";
  if (schema.dictionary != nullptr) return kind_of(*schema.dictionary);
  if (format == "+r") return kind_of(*schema.children[1]);
  if (format == "z" || format == "Z" || format == "vz" || format.starts_with("w:")) return "bytes";
  if (format == "u" || format == "U" || format == "vu") return "str";
  if (format.size() == 1 && format.find_first_of("cCsSiIlL") == 0) return "int";
  if (format.starts_with("d:")) return numbers_in(schema.format)[1] <= 0 ? "int" : "decimal";
  if (format == "g") return "float";
  if (format == "n") return "null";
  // A timestamp's format ends in its time zone, if it has one.
  if (format.starts_with("td") || (format.starts_with("ts") && format.size() == 4)) return "date";
  if (format == "f" || format == "e")
    throw nanobind::type_error("a column of float32 or float16 may have lost digits; read it as str");
  throw refuse(format);
}

ValueAt values_of(const ArrowSchema& schema, const ArrowArray& array) {
  const std::string_view format = schema.format;
  if (schema.dictionary != nullptr) return values_in_dictionary(schema, array);
  if (format == "+r") return values_in_runs(schema, array);
  if (format == "n") return [](std::int64_t /*i*/) { return std::nullopt; };
  if (has_rows_of_bytes(schema)) return values_in_rows(schema, array);
  const void* data = array.buffers[1];
  if (extension_of(schema) == "arrow.uuid")
    return unless_null(array, [data](std::int64_t i) { return uuid_text(bytes_at(data, 16 * i, 16)); });
  switch (const char type = format[0]) {
    case 'u':
    case 'z':
    case 'U':
    case 'Z':
      return unless_null(array, [&array, data, offsets = type >= 'a' ? 'i' : 'l'](std::int64_t i) {
        const std::int64_t start = integer_at(offsets, data, i);
        return bytes_at(array.buffers[2], start, integer_at(offsets, data, i + 1) - start);
      });
    case 'v':
      return unless_null(array, [&array](std::int64_t i) { return view_at(array, i); });
    case 'w':
      return unless_null(array, [data, size = numbers_in(schema.format)[0]](std::int64_t i) {
        return bytes_at(data, i * size, size);
      });
    case 'd':
      return unless_null(array, [data, numbers = numbers_in(schema.format)](std::int64_t i) {
        return decimal_text(bytes_at(data, i * numbers[2] / 8, numbers[2] / 8), numbers[1]);
      });
    case '_':
      return unless_null(array,
                         [data](std::int64_t i) { return decimal_text(bytes_at(data, 16 * i, 16), 0); });
    case 'g':
      return unless_null(array, [data](std::int64_t i) { return digits_of(load<double>(data, i)); });
    case 't':
      return unless_null(array, [data, in_a_day = ticks_in_a_day(format)](std::int64_t i) {
        return date_text(integer_at(in_a_day == 1 ? 'i' : 'l', data, i), in_a_day);
      });
    case 'L':
      return unless_null(array,
                         [data](std::int64_t i) { return std::to_string(load<std::uint64_t>(data, i)); });
    default:
      return unless_null(array,
                         [data, type](std::int64_t i) { return std::to_string(integer_at(type, data, i)); });
  }
}

}  // namespace parcurve::python
