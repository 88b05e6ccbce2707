#pragma once

#include <locale>

#include "parcurve/protocol/psi.hpp"

namespace parcurve::detail {

/// Trims, normalises and lower-cases a field as release 0.1.0 did, whose files record that form. It trims
/// only five characters, and lower-cases each letter alone. A field that it cannot take throws OptionError.
class OldTextCleaner {
 public:
  explicit OldTextCleaner(const psi::MaskOptions& how);

  /// Valid until the next call.
  std::string_view operator()(std::string_view text);

 private:
  std::string_view lower_cased(std::string_view text);
  std::string_view normalised(std::string_view text);

  psi::MaskOptions how_;
  std::locale unicode_;
  SecretVector<wchar_t> wide_;
  SecretVector<char> lower_;
  SecretVector<std::int32_t> normal_;
};

}  // namespace parcurve::detail
