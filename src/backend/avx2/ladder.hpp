#pragma once

#include "parcurve/field/lane_field.hpp"
#include "parcurve/scalar/x_ladder.hpp"

namespace parcurve::detail::avx2 {

/// The fastest steps for that curve. The field must be on this back end.
TakeLadderSteps<LaneField<256>>* ladder_steps_for(const LaneField<256>& f, const MontgomeryForm& form);

}  // namespace parcurve::detail::avx2
