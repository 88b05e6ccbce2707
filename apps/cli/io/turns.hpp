#pragma once

#include "cli/io/answer_lines.hpp"
#include "cli/io/row_reader.hpp"
#include "parcurve/threads.hpp"

namespace parcurve::cli {

/// Each thread reads a share, answers it alone, and hands in its lines, which are written in the order of
/// reading. So text is read and written while other threads compute. One thread reads at a time, and one
/// writes. It ends when `read` gives false, or on the first exception.
void answer_in_turns(std::size_t threads, const std::function<bool(RequestLines&)>& read,
                     const std::function<AnswerLines(const RequestLines&)>& answer,
                     const std::function<void(const AnswerLines&)>& write);

}  // namespace parcurve::cli
