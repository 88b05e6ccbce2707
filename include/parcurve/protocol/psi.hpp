#pragma once

#include <optional>

#include "parcurve/protocol/keys.hpp"

/// Private set intersection by ECDH, for parties who follow the protocol, each with a key made for one run.
/// docs/psi.md gives the steps and what each side learns. A wrong or damaged file throws
/// std::invalid_argument.
namespace parcurve::psi {

/// Gives the next identifier, valid until the next call, or nothing at the end.
using Identifiers = std::function<std::optional<std::string_view>()>;

struct MaskOptions {
  /// Hides the order of the identifiers. It keeps 32 bytes for each in memory.
  bool shuffle = false;
  /// These are recorded in the file, and both parties must choose alike.
  bool trim = false;
  bool lower_case = false;
};

/// Of the Options, only the threads and the back end count.
PARCURVE_API void mask(const PrivateKey& key, const Identifiers& identifiers, const Sink& masked,
                       const MaskOptions& how = {}, const Options& options = {});

/// Masks the other party's file again, in order.
PARCURVE_API void remask(const PrivateKey& key, const Source& masked, const Sink& remasked,
                         const Options& options = {});

/// `mine` is this party's unshuffled file after the other has remasked it, and `theirs` is the other's masked
/// file. `identifiers` must give again what was masked. After each, `verdict` is told whether the other party
/// has it too. That they are the same identifiers is known only at the end, so discard the verdicts if this
/// throws.
PARCURVE_API void match(const PrivateKey& key, const Identifiers& identifiers, const Source& mine,
                        const Source& theirs, const std::function<void(bool shared)>& verdict,
                        const Options& options = {});

}  // namespace parcurve::psi
