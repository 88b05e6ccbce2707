#pragma once

#include <filesystem>

#include "cli/io/csv_header.hpp"
#include "cli/io/csv_row.hpp"

/// Signs that an input would be misread. Each only stops a run, and an option overrules it.
namespace parcurve::cli {

/// Two identifiers of one column mostly agree in this.
enum class Shape { blank, address, number, words };
Shape shape_of(std::string_view value);

/// Why an input that is to be read as a list looks like a table, whose header would be taken for an
/// identifier. It is empty if the input does not.
std::string sign_of_a_table(TableLines& lines, const std::filesystem::path& file);

/// Whether a quoted field of this row, which has several lines, seems to have swallowed the rows after it.
bool holds_other_rows(const CsvRow& row, const CsvHeader& header);

}  // namespace parcurve::cli
