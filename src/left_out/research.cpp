// Stands in for src/research in a build with PARCURVE_BUILD_RESEARCH off.
#include "research/seam.hpp"

namespace parcurve::detail {

ChosenParts choose_parts(const CurveParameters& /*curve*/, const Options& /*options*/) {
  throw std::invalid_argument(
      "this build has only the algorithm 'tuned': it leaves out the other parts (PARCURVE_BUILD_RESEARCH)");
}

PartNames names_of_parts() { return {}; }

}  // namespace parcurve::detail
