#pragma once

#include <map>

#include "parcurve/curve.hpp"
#include "research/hardware/design.hpp"

namespace parcurve::detail::hardware {

/// The project's folder hardware/, which the build embeds. In a file named *.in, @name@ marks a gap. A design
/// takes the files of either single/ or stream/ as if they stood at the top. Their README continues the
/// common one.
Files fixed_files();

/// Such as "61234, for every scalar".
std::string cycles_in_words(const Design& design);

}  // namespace parcurve::detail::hardware
