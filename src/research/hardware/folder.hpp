#pragma once

#include <map>

#include "parcurve/curve.hpp"
#include "research/hardware/design.hpp"

namespace parcurve::detail::hardware {

/// Texts by their paths within a folder.
using Files = std::map<std::string, std::string>;

/// The project's folder hardware/, which the build embeds. In a file named *.in, @name@ marks a gap.
Files fixed_files();

/// All the files of a folder that stands alone.
Files folder_of(const Curve& curve, const Design& design);

/// Such as "61234, for every scalar".
std::string cycles_in_words(const Design& design);

}  // namespace parcurve::detail::hardware
