#pragma once

#include <locale>

#include "parcurve/protocol/psi.hpp"

namespace parcurve::detail {

/// The last field that was read cannot be cleaned. The caller knows where that field is, and can say so.
struct BadIdentifier : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// Trims, normalises and lower-cases a field as the options say, in storage that is wiped.
class TextCleaner {
 public:
  explicit TextCleaner(const psi::MaskOptions& how);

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
