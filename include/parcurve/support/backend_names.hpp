#pragma once

#include <optional>
#include <vector>

#include "parcurve/support/backend.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::support {

inline std::vector<std::string> backend_names() {
  std::vector<std::string> names{"automatic"};
  for (const detail::BackendRow& row : detail::backends) names.emplace_back(row.name);
  names.emplace_back(name_of(Backend::gpu));
  return names;
}

/// In any letter case. Throws std::invalid_argument for one that this CPU cannot run.
inline std::optional<Backend> backend_named(std::string_view name) {
  for (const Backend backend : {Backend::automatic, Backend::gpu}) {
    if (equal_ignoring_case(name, name_of(backend))) return backend;
  }
  for (const detail::BackendRow& row : detail::backends) {
    if (equal_ignoring_case(name, row.name)) return resolve(row.backend);
  }
  return std::nullopt;
}

}  // namespace parcurve::support
