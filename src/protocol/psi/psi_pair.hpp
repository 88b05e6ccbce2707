#pragma once

#include "protocol/psi/identifiers/identifier_digests.hpp"
#include "protocol/psi/psi_list.hpp"

namespace parcurve::detail {

/// Both parties' files for `match` or `count`, whose heads are known to belong together and to this key.
struct PsiPair {
  PsiPair(const PrivateKey& key, std::span<const Source> my_sources, std::span<const Source> their_sources);

  /// The options by which `mine` was masked, as far as it records them. Throws if those given say otherwise.
  psi::MaskOptions following_mine(psi::MaskOptions given) const;
  /// Throws unless the two forms agree on every identifier of `mine`, which the owner's note of one of
  /// those files tells.
  void require_same_rules(const PrivateKey& key, ByteView owners_note) const;

  PsiList mine;
  PsiList theirs;
  /// `mine` was masked by the key itself.
  bool raw_key;
};

/// Throws unless identifiers under the new head can join or leave those of the earlier file.
void require_changeable(const PsiFile& earlier, const PsiHead& head);

/// The last bytes that the owner puts in a masked file. They hide from the other party whether release 0.1.0
/// would have given some identifier another form.
Label owners_note(BlockCipher& labelling, Label last_label, bool differs_from_old_rules);

}  // namespace parcurve::detail
