#pragma once

#include "protocol/psi/work.hpp"

/// The steps of parcurve/protocol/psi.hpp, as the leader of a cluster runs them.
namespace parcurve::detail {

/// These two give how many identifiers were not empty.
std::size_t mask_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
                    const Sink& masked, const psi::MaskOptions& how);
std::size_t index_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
                     const Sink& indexed, const psi::MaskOptions& how);

void remask_on(const SharedWork& shared, const PrivateKey& key, const Source& masked, const Sink& remasked,
               bool shuffle);

/// The two files of `match` or `count`, whose heads are known to belong together and to this key.
struct PsiPair {
  PsiPair(const PrivateKey& key, const Source& my_source, const Source& their_source);

  /// Whether this party can tell where in the other's list the shared identifiers are.
  bool shows_their_order() const { return theirs.head.stage == Format::masked && !theirs.head.how.shuffle; }
  /// For a caller that knows how many columns its identifiers have.
  void require_columns(std::size_t columns) const;

  PsiFile mine;
  PsiFile theirs;
};

/// Gives how many identifiers were not empty.
std::size_t match_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
                     const PsiPair& files, const std::function<void(bool)>& verdict);
std::uint64_t count_on(const SharedWork& shared, const PrivateKey& key, const PsiPair& files);

psi::FileInfo inspect_on(Cluster& alone, const Source& source, const std::optional<Curve>& curve,
                         const Options& options);

}  // namespace parcurve::detail
