// For a build that cannot run the generator. Every prime then takes the kernels of the headers.
#include "backend/words/routines.hpp"

namespace parcurve::detail {

const PrimeRoutines* generated_routines(std::size_t /*shape*/, Backend /*backend*/) { return nullptr; }

}  // namespace parcurve::detail
