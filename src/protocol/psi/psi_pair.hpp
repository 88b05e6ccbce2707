#pragma once

#include "protocol/psi/identifier_digests.hpp"
#include "protocol/psi/psi_key.hpp"
#include "protocol/psi/work.hpp"

namespace parcurve::detail {

/// The two files of `match` or `count`, whose heads are known to belong together and to this key.
struct PsiPair {
  PsiPair(const PrivateKey& key, const Source& my_source, const Source& their_source);

  /// The options by which `mine` was masked, as far as it records them. Throws if those given say otherwise.
  psi::MaskOptions following_mine(psi::MaskOptions given) const;
  /// Throws unless the two forms agree on every identifier of `mine`, which its owner's note tells.
  void require_same_rules(const PrivateKey& key, ByteView owners_note) const;

  PsiFile mine;
  PsiFile theirs;
  /// `mine` was masked by the key itself.
  bool raw_key;
};

/// The last bytes that the owner puts in a masked file. They hide from the other party whether release 0.1.0
/// would have given some identifier another form.
Label owners_note(BlockCipher& labelling, Label last_label, bool differs_from_old_rules);

}  // namespace parcurve::detail
