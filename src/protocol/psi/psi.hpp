#pragma once

#include "protocol/psi/identifier_digests.hpp"
#include "protocol/psi/psi_key.hpp"
#include "protocol/psi/work.hpp"

/// The steps of parcurve/protocol/psi.hpp, as the leader of a cluster runs them.
namespace parcurve::detail {

IdentifierTally mask_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
                        const Sink& masked, const psi::MaskOptions& how);
IdentifierTally index_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
                         const Sink& indexed, const psi::MaskOptions& how);

void remask_on(const SharedWork& shared, const PrivateKey& key, const Source& masked, const Sink& remasked,
               bool shuffle, const psi::RemaskOptions& how);

/// The two files of `match` or `count`, whose heads are known to belong together and to this key.
struct PsiPair {
  PsiPair(const PrivateKey& key, const Source& my_source, const Source& their_source);

  /// Whether this party can tell where in the other's list the shared identifiers are.
  bool shows_their_order() const { return theirs.head.how.keep_order; }
  /// For a caller that knows how many columns its identifiers have.
  void require_columns(std::size_t columns) const;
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

IdentifierTally match_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
                         const PsiPair& files, const psi::MaskOptions& how,
                         const std::function<void(bool)>& verdict);
std::uint64_t count_on(const SharedWork& shared, const PrivateKey& key, const PsiPair& files);

psi::FileInfo inspect_on(Cluster& alone, const Source& source, const std::optional<Curve>& curve,
                         const Options& options);

}  // namespace parcurve::detail
