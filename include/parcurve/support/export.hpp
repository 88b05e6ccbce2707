#pragma once

/// Marks what the compiled library offers. Everything else in it is hidden.
#define PARCURVE_API [[gnu::visibility("default")]]
