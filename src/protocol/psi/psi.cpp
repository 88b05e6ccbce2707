#include "protocol/psi/psi.hpp"

namespace parcurve::psi {
namespace {

/// Gives step(work), on the cluster of one.
template <class Step>
auto alone(const PrivateKey& key, const Options& options, Step step) {
  detail::Cluster cluster;
  return step(detail::SharedWork{cluster, detail::psi_work(key.curve(), &key, options), options});
}

}  // namespace

void mask(const PrivateKey& key, const Identifiers& identifiers, const Sink& masked, const MaskOptions& how,
          const Options& options) {
  alone(key, options, [&](const auto& work) { mask_on(work, key, identifiers, masked, how); });
}

void remask(const PrivateKey& key, const Source& masked, const Sink& remasked, const Options& options,
            const RemaskOptions& how) {
  alone(key, options, [&](const auto& work) { remask_on(work, key, masked, remasked, false, how); });
}

void remask_shuffled(const PrivateKey& key, const Source& masked, const Sink& remasked,
                     const Options& options, const RemaskOptions& how) {
  alone(key, options, [&](const auto& work) { remask_on(work, key, masked, remasked, true, how); });
}

void index(const PrivateKey& key, const Identifiers& identifiers, const Sink& indexed, const MaskOptions& how,
           const Options& options) {
  alone(key, options, [&](const auto& work) { index_on(work, key, identifiers, indexed, how); });
}

void match(const PrivateKey& key, const Identifiers& identifiers, const Source& mine, const Source& theirs,
           const std::function<void(bool)>& verdict, const Options& options, const MaskOptions& how) {
  const detail::PsiPair files(key, mine, theirs);
  alone(key, options, [&](const auto& work) { match_on(work, key, identifiers, files, how, verdict); });
}

std::uint64_t count(const PrivateKey& key, const Source& mine, const Source& theirs, const Options& options) {
  const detail::PsiPair files(key, mine, theirs);
  return alone(key, options, [&](const auto& work) { return count_on(work, key, files); });
}

FileInfo inspect(const Source& file, const std::optional<Curve>& curve, const Options& options) {
  detail::Cluster cluster;
  return inspect_on(cluster, file, curve, options);
}

}  // namespace parcurve::psi
