#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include "parcurve/support/export.hpp"
#include "parcurve/support/text.hpp"

/// The library's messages name the option that settles a fault, and each interface spells options its own
/// way. So a message has them between backticks, in one of three forms: `exact` for a flag, `date_format=`
/// for an option that takes some value, and `scheme='ecdsa'` for one value.
namespace parcurve::support {

/// A refusal whose message may name options so.
struct PARCURVE_API OptionError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// Such as --exact, --date-format and --scheme ecdsa.
inline std::string as_command_option(std::string_view option) {
  std::string name(option.substr(0, option.find('=')));
  std::string_view value = option.substr(std::min(name.size() + 1, option.size()));
  std::ranges::replace(name, '_', '-');
  if (value.size() > 2 && value.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-'") == value.npos)
    value = value.substr(1, value.size() - 2);
  return "--" + name + (value.empty() ? "" : " ") + std::string(value);
}

/// Such as exact=True, date_format= and scheme='ecdsa'.
inline std::string as_python_keyword(std::string_view option) {
  return std::string(option) + (option.find('=') == option.npos ? "=True" : "");
}

inline std::string with_options_spelled(std::string_view message, std::string (*spell)(std::string_view)) {
  std::string spelled;
  for (;;) {
    const std::size_t open = message.find('`');
    const std::size_t close = message.find('`', open + 1);
    if (close == message.npos) return spelled.append(message);
    spelled.append(message.substr(0, open)).append(spell(message.substr(open + 1, close - open - 1)));
    message.remove_prefix(close + 1);
  }
}

}  // namespace parcurve::support
