#pragma once

#include <string_view>
#include <utility>
#include <vector>

namespace parcurve::web {

/// The name and text of each file in page/. The build embeds them, so the server opens no file.
std::vector<std::pair<std::string_view, std::string_view>> page_files();

}  // namespace parcurve::web
