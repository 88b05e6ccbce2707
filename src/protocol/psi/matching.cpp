// The steps that compare two files: match and count.
#include "parcurve/backend/wiped_stack.hpp"
#include "protocol/psi/identifier_digests.hpp"
#include "protocol/psi/index_file.hpp"
#include "protocol/psi/psi.hpp"
#include "support/text.hpp"

namespace parcurve::detail {
namespace {

/// Told, for each of my points in order, whether the other party has it.
using Finding = std::function<void(const Fingerprint& point, bool shared)>;

/// A point's last 128 bits: among a billion rows on each side, a false match has a chance of about 2^-68.
template <class Take>
Sink each_fingerprint(std::size_t point_size, Take take) {
  return [=](ByteView points) {
    for (; !points.empty(); points = points.subspan(point_size)) {
      Fingerprint last{};
      std::ranges::copy(points.first(point_size).last(std::min(point_size, last.size())), last.begin());
      take(last);
    }
  };
}

/// Their points get my key too, and meet mine under both keys.
void find_in_masked(const SharedWork& shared, PsiReader& mine, const PsiFile& theirs, const Finding& tell) {
  const std::size_t size = mine.point_size;
  PsiReader their_points(theirs, size);
  Fingerprints their_set;
  map_points(shared, PsiOperation::remask, their_points,
             each_fingerprint(size, [&](const Fingerprint& point) { their_set.push_back(point); }));
  sort_distinct(shared.cluster, their_set);
  map_points(shared, PsiOperation::validate, mine, each_fingerprint(size, [&](const Fingerprint& point) {
               tell(point, std::binary_search(their_set.begin(), their_set.end(), point));
             }));
}

/// My points lose my key, and meet theirs under their key alone. So there is no work for each of their rows.
void find_in_index(const SharedWork& shared, PsiReader& mine, const PsiFile& theirs, const Finding& tell) {
  IndexReader index(theirs, shared.cluster);
  Fingerprints rows;
  map_points(shared, PsiOperation::unmask, mine,
             [&](ByteView points) { add_index_fingerprints(points, mine.point_size, rows); });
  Fingerprints wanted = rows;
  sort_distinct(shared.cluster, wanted);
  const Fingerprints found = index.present(wanted);
  for (const Fingerprint& point : rows) {
    shared.cluster.pulse();
    tell(point, std::binary_search(found.begin(), found.end(), point));
  }
}

/// Gives my file's input tag.
Bytes find(const SharedWork& shared, const PrivateKey& key, const PsiPair& files, const Finding& tell) {
  PsiReader mine(files.mine, psi_point_size(key.curve()));
  (files.theirs.head.stage == Format::index ? find_in_index : find_in_masked)(shared, mine, files.theirs,
                                                                              tell);
  return mine.input_tag;
}

}  // namespace

PsiPair::PsiPair(const PrivateKey& key, const Source& my_source, const Source& their_source)
    : mine(my_source, {Format::remasked}, &key.curve(), "mine"),
      theirs(their_source, {Format::masked, Format::index}, &key.curve(), "theirs") {
  if (mine.head.owner != key_tag(key.public_key()))
    mine.refuse("it was first masked with another key than this one");
  if (theirs.head.owner != mine.head.remasker)
    theirs.refuse("it was masked with another key than the one that remasked mine");
  const auto require_alike = [&](bool psi::MaskOptions::*setting, const std::string& done) {
    const bool they_did = theirs.head.how.*setting;
    if (they_did == mine.head.how.*setting) return;
    theirs.refuse(
        (they_did ? "it was " + done + ", and mine was not" : "it was not " + done + ", and mine was") +
        "; both parties must choose alike");
  };
  require_alike(&psi::MaskOptions::trim, "trimmed");
  require_alike(&psi::MaskOptions::lower_case, "lower-cased");
  require_alike(&psi::MaskOptions::nfc, "normalised to NFC");
  if (theirs.head.how.columns != mine.head.how.columns) {
    theirs.refuse("its identifiers have " + counted(theirs.head.how.columns, "column") + ", and mine have " +
                  std::to_string(mine.head.how.columns) + "; both parties must choose alike");
  }
}

void PsiPair::require_columns(std::size_t columns) const {
  if (columns == mine.head.how.columns) return;
  mine.refuse("its identifiers have " + counted(mine.head.how.columns, "column") + ", and these have " +
              std::to_string(columns) + "; give the same columns as for masking");
}

std::size_t match_on(const SharedWork& shared, const PrivateKey& key, const psi::Identifiers& identifiers,
                     const PsiPair& files, const std::function<void(bool)>& verdict) {
  const PsiHead& head = files.mine.head;
  if (head.how.shuffle || head.shuffled_by_remasker)
    files.mine.refuse("it was shuffled, so its points cannot be traced to rows; they can only be counted");
  return wiping_stack([&] {
    SecretVector<bool> found;
    const Bytes input_tag = find(shared, key, files, [&](const Fingerprint& /*point*/, bool is_shared) {
      found.push_back(is_shared);
    });
    IdentifierDigests digests(key, identifiers, head.how);
    std::size_t row = 0;
    while (digests.next()) verdict(digests.digest() && ++row <= found.size() && found[row - 1]);
    if (digests.input_tag() != input_tag || row != found.size()) {
      files.mine.refuse(
          "it was made from other identifiers than these; give the same input and input options as for "
          "masking");
    }
    return row;
  });
}

std::uint64_t count_on(const SharedWork& shared, const PrivateKey& key, const PsiPair& files) {
  return wiping_stack([&] {
    Fingerprints found;
    find(shared, key, files, [&](const Fingerprint& point, bool is_shared) {
      if (is_shared) found.push_back(point);
    });
    sort_distinct(shared.cluster, found);
    return found.size();
  });
}

}  // namespace parcurve::detail
