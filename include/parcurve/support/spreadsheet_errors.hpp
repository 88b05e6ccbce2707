#pragma once

#include "parcurve/support/text.hpp"

namespace parcurve::support {

/// Whether a cell is what a spreadsheet shows for a formula that failed, such as `#N/A`, `#DIV/0!` or
/// `#ЗНАЧ!`.
inline bool is_spreadsheet_error(std::string_view cell) {
  if (cell.size() < 3 || cell[0] != '#') return false;
  // Those that have no ! or ?, in several languages. A space may follow, and then a reason.
  for (const std::string_view known :
       {"#N/A", "#NA", "#N/D", "#N/B", "#NV", "#I/T", "#Н/Д", "#YOK", "#HIÁNYZIK", "#NENÍ_K_DISPOZICI",
        "#GETTING_DATA", "#Error", "#Num!", "#Name?", "#Value!", "#Ref!", "#Div/0!", "#Null!"}) {
    if (equal_ignoring_case(cell.substr(0, cell.find(' ')), known)) return true;
  }
  return (cell.ends_with('!') || cell.ends_with('?')) &&
         cell.find_first_of(" abcdefghijklmnopqrstuvwxyz") == cell.npos;
}

}  // namespace parcurve::support
