#pragma once

#include <cstdint>
#include <functional>

namespace parcurve::web {

/// Serves the page on 127.0.0.1 until the process ends. Port 0 takes a free one. `listening` is told the port
/// once connections are accepted. Throws std::runtime_error if it cannot listen.
void serve(std::uint16_t port, const std::function<void(int port)>& listening);

}  // namespace parcurve::web
