#pragma once

/* Marks what the shared library exports. All else in it is hidden. C includes this too. */
#define PARCURVE_API __attribute__((visibility("default")))
