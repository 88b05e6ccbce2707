#pragma once

#include <functional>
#include <optional>
#include <string>

#include "arrow_abi.hpp"

/// The values of an Arrow array, as the text or bytes that a CSV export of it would hold.
namespace parcurve::python {

/// Gives the value at a place, valid until the next call, or nothing for a null. It throws
/// std::invalid_argument if that value cannot be written exactly.
using ValueAt = std::function<std::optional<std::string_view>(std::int64_t)>;

/// "bytes", "int", "str", "float", "date", "decimal" or "null". Any other type throws nanobind's TypeError.
const char* kind_of(const ArrowSchema& schema);
/// The array must outlive it.
ValueAt values_of(const ArrowSchema& schema, const ArrowArray& array);
bool is_null(const ArrowArray& array, std::int64_t i);

/// The digits of a whole number, or nothing for NaN, which pandas uses for a gap. Any other float throws
/// std::invalid_argument.
std::string digits_of(double number);

}  // namespace parcurve::python
